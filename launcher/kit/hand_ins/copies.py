"""Makes a copy of each hand-in that can be loaded as a plugin folder."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from launcher.contract.errors import UserError, shortened
from launcher.contract.translation import _
from launcher.kit.hand_ins.hand_in import HandIn
from launcher.kit.hand_ins.pupils import Files, pupils_in, unused_beside
from launcher.kit.hand_ins.unpacker import Unpacker, entries_of
from launcher.loading.catalog import Catalog, Plugin
from launcher.loading.importing import in_hand_in, misplaced, names_a_hook


def means_path(word: str, plugins: Collection[Plugin]) -> bool:
    """Whether a word is a path, or the name of something in these plugins."""
    path = Path(word)
    if not (word and os.path.exists(word)):
        if not plugins and (path.suffix or path.name != word):
            raise UserError(_("There is no file or folder “{name}”.").format(name=word))
        return False
    if not plugins:
        return True
    plugin_paths = [plugin.path.resolve() for plugin in plugins if plugin.path]
    holds_that_plugin = any(inner.is_relative_to(path.resolve()) for inner in plugin_paths)
    if not holds_that_plugin and any(file.suffix in (".py", ".zip") for file in path.rglob("*")):
        message = _(
            "“{name}” is both a name and a folder. For the folder, write {path}; "
            "for the name, run this from elsewhere."
        )
        raise UserError(message.format(name=word, path=os.path.join(os.curdir, word)))
    return False


@contextmanager
def hand_ins_at(path: Path, catalog: Catalog) -> Iterator[list[HandIn]]:
    """Copy each hand-in that is at a path. The copies last until the block ends."""
    games = {catalog.plugin_of(game).name for game in catalog.games.values()}
    with TemporaryDirectory(prefix="borne-", ignore_cleanup_errors=True) as temporary:
        scratch = Path(temporary).resolve()
        yield _copy_all(Path(os.path.abspath(path)), scratch, games)


def _copy_all(path: Path, scratch: Path, games: Collection[str]) -> list[HandIn]:
    try:
        pupils = pupils_in(path, scratch, games)
    except UserError as error:  # a zip that is refused as a whole
        return [HandIn(path.stem, scratch / "0" / "plugin", problem=str(error))]
    return [
        _copy_one(label, files, scratch / str(number), games)
        for number, (label, files) in enumerate(pupils.items())
    ]


def _copy_one(label: str, files: Files, folder: Path, games: Collection[str]) -> HandIn:
    hand_in = HandIn(label, folder / (_importable(label) or "plugin"))
    unpacker = Unpacker()
    try:
        hand_in.root.mkdir(parents=True)
        for name, source in files.items():
            unpacker.copy(source, hand_in.root / name)
        plugins = _plugins_under(hand_in.root)
        hand_in.unused = unused_beside(plugins, games)
        for plugin in plugins:
            _make_loadable(hand_in, plugin, games)
        hand_in.problem = "" if hand_in.folders else _why_no_plugin(hand_in)
    except UserError as error:
        hand_in.problem = str(error)
    except OSError as error:
        file = Path(error.filename or label).name
        hand_in.problem = _("{file} cannot be read: {reason}.").format(
            file=file, reason=error.strerror or error
        )
    return hand_in


def _plugins_under(root: Path) -> list[Path]:
    """Find the least deep sources that name a hook, or else the least deep of all."""
    level = [root.parent]  # the folders at one depth
    sources: list[Path] = []  # loading these will say what they lack
    while level:
        found = [plugin.path for folder in level for plugin in in_hand_in(folder) if plugin.path]
        if plugins := [path for path in found if names_a_hook(path)]:
            return plugins
        sources = sources or found
        level = [path for folder in level for path in entries_of(folder) if path.is_dir()]
    return sources


def _importable(name: str) -> str:
    return name.removesuffix(".zip").replace(".", "_").lstrip("_")


def _make_loadable(hand_in: HandIn, plugin: Path, games: Collection[str]) -> None:
    """Rename a plugin that cannot be imported, or that would hide the game that it imports."""
    name, ending = (plugin.name, "") if plugin.is_dir() else (plugin.stem, ".py")
    hides_a_game = name.lower() in map(str.lower, games) and not names_a_hook(plugin, "borne_games")
    new_name = _importable(name) + ("_" if hides_a_game else "")
    new = plugin.with_name(new_name + ending)
    if new != plugin and not new.exists():
        hand_in.renamed[plugin.rename(new)] = plugin
    if plugin.parent not in hand_in.folders:
        hand_in.folders.append(plugin.parent)


def _why_no_plugin(hand_in: HandIn) -> str:
    for folder, _folders, _files in sorted(os.walk(hand_in.root)):
        for failure in misplaced(Path(folder)):
            return hand_in.shown(failure.place_and_reason)
    names = ", ".join(sorted(path.name for path in hand_in.root.rglob("*") if path.is_file()))
    if not names:
        return _("It is empty.")
    return _("It holds no plugin, only: {files}").format(files=shortened(names))
