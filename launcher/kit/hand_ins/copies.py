"""Makes a copy of each hand-in that can be loaded as a plugin folder."""

import os
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from launcher.contract.errors import UserError, shortened
from launcher.contract.translation import _
from launcher.host.terminal import complain
from launcher.kit.hand_ins.hand_in import HandIn
from launcher.kit.hand_ins.pupils import Files, pupils_in
from launcher.kit.hand_ins.sources import (
    is_module,
    is_plugin_module,
    is_script,
    is_test,
    plugins_with_games,
    used_by,
)
from launcher.loading.catalog import Catalog, Plugin
from launcher.loading.importing import NOT_PLUGINS, in_hand_in, misplaced, names_a_hook
from launcher.storage.unpacker import Unpacker, entries_of, reason_for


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
    """Copy each hand-in that is at a path. The copies last until the block ends.

    Each file of a class that is no hand-in of its own is named on standard error.
    """
    with TemporaryDirectory(prefix="borne-", ignore_cleanup_errors=True) as temporary:
        scratch = Path(temporary).resolve()
        yield _copy_all(Path(os.path.abspath(path)), scratch, catalog)


def _copy_all(path: Path, scratch: Path, catalog: Catalog) -> list[HandIn]:
    try:
        pupils = pupils_in(path, scratch, catalog, complain)
    except (UserError, OSError) as error:  # it is refused as a whole
        return [HandIn(path.stem, scratch / "0" / "plugin", problem=reason_for(error, path.name))]
    return [
        _copy_one(label, files, scratch / str(number), catalog, is_alone=len(pupils) == 1)
        for number, (label, files) in enumerate(pupils.items())
    ]


def _copy_one(label: str, files: Files, folder: Path, catalog: Catalog, is_alone: bool) -> HandIn:
    hand_in = HandIn(label, folder / _importable(label))
    unpacker = Unpacker()
    try:
        hand_in.root.mkdir(parents=True)
        for name, source in files.items():
            unpacker.copy(source, hand_in.root / name)
        # Alone, a folder is one script, as for `play`. In a class, its name is only the pupil's.
        top = hand_in.root.parent if is_alone and "" in files else hand_in.root
        plugins = (
            _plugins_under(hand_in.root)
            or _least_deep(top, lambda path: is_script(path, catalog))
            or _least_deep(hand_in.root.parent, is_module)  # loading these will say what they lack
        )
        used = {file for plugin in plugins for file in [plugin, *used_by(plugin, catalog)]}
        hand_in.unused = list(_unused(hand_in.root, used)) if plugins else []
        for plugin in plugins:
            _make_loadable(hand_in, plugin, catalog)
        hand_in.problem = "" if hand_in.folders else _why_no_plugin(hand_in)
    except (UserError, OSError) as error:
        hand_in.problem = reason_for(error, label)
    return hand_in


def _plugins_under(root: Path) -> list[Path]:
    """Find the least deep sources that name a hook."""
    for folders in _levels_under(root.parent):
        entries = [path for folder in folders for path in entries_of(folder) if not is_test(path)]
        # Loading skips names such as test_Eva.py and _bot.py: they count where there is no other.
        for paths in (_loaded_from(folders), entries):
            if plugins := list(filter(is_plugin_module, paths)):
                return plugins
    return []


def _least_deep(top: Path, fits: Callable[[Path], bool]) -> list[Path]:
    """Find the least deep sources in a folder that fit."""
    found = (list(filter(fits, _loaded_from(folders))) for folders in _levels_under(top))
    return next(filter(None, found), [])


def _levels_under(top: Path) -> Iterator[list[Path]]:
    """Give a folder, then the folders in it, then those in these, and so on."""
    folders = [top]
    while folders:
        yield folders
        entries = [path for folder in folders for path in entries_of(folder)]
        folders = [path for path in entries if path.is_dir() and not is_test(path)]


def _loaded_from(folders: list[Path]) -> list[Path]:
    return [plugin.path for folder in folders for plugin in in_hand_in(folder) if plugin.path]


def _unused(path: Path, used: Collection[Path]) -> Iterator[Path]:
    """List the files and folders at a path of which nothing is used."""
    if any(path in file.parents for file in used):
        for entry in entries_of(path):
            yield from _unused(entry, used)
    elif path not in used:
        yield path


def _importable(name: str) -> str:
    """Give a name that Python can import, and that loading does not skip."""
    name = name.removesuffix(".zip").replace(".", "_").lstrip("_") or "plugin"
    return f"my_{name}" if name.startswith("test_") or name in NOT_PLUGINS else name


def _make_loadable(hand_in: HandIn, plugin: Path, catalog: Catalog) -> None:
    """Rename a plugin that cannot be imported, or that would hide the game that it imports."""
    name, ending = (plugin.name, "") if plugin.is_dir() else (plugin.stem, ".py")
    is_namesake = name.lower() in map(str.lower, plugins_with_games(catalog))
    has_a_game = names_a_hook(plugin, "borne_games") or is_script(plugin, catalog)
    new_name = _importable(name) + ("_" if is_namesake and not has_a_game else "")
    new = plugin.with_name(new_name + ending)
    # On Windows and macOS, jeu.py seems to exist where there is only jeu.PY.
    if new.name != plugin.name and (not new.exists() or new.samefile(plugin)):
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
