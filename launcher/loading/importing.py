"""Lists the plugins in folders and entry points, and imports them as `plugins.<name>`."""

import importlib
import importlib.util
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout, suppress
from itertools import chain
from pathlib import Path
from types import ModuleType, SimpleNamespace

from launcher.contract.hooks import PROJECT
from launcher.contract.translation import Phrase
from launcher.loading.catalog import Failure, Plugin
from launcher.loading.guard import PluginFailed, guard
from launcher.loading.hangs import Hangs
from launcher.loading.modules import FINDER, comes_from_elsewhere, forget
from launcher.loading.neighbours import is_source, name_of, neighbours_of, sources_in
from launcher.rounds.plugin_mistakes import PluginMistake

# The sources of the plugins that take the place of their namesakes
HAND_IN = "hand-in"
GIVEN = "path"  # one that is given by its own path, and not by that of the folder it lies in
PLUGIN_HOOK = r"(?m)^[^#\n]*borne_"  # one that registers something
HOOK = r"(?m)^[^#\n]*(borne_|hookimpl)"  # in the code, and not in a comment
NOT_PLUGINS = ("tests", "conftest")
ARCHIVES = (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".xz", ".bz2")


def in_folder(folder: Path, source: str) -> list[Plugin]:
    """List the plugins in a folder: its Python files, and its folders that hold some.

    One that registers nothing is left out if another imports it: it is that one's helper.
    """
    paths = filter(_is_python, _candidates(folder))
    found = [_plugin(path.name.removesuffix(".py"), source, path) for path in paths]
    return _without_helpers(found)


def _without_helpers(found: list[Plugin]) -> list[Plugin]:
    helpers = {path for plugin in found for path in plugin.neighbours}
    plugins = [plugin for plugin in found if plugin.path not in helpers]
    used = {path for plugin in plugins for path in plugin.neighbours}
    # Files that only import each other are nobody's helpers.
    return [plugin for plugin in found if plugin.path not in used]


def in_hand_in(folder: Path) -> list[Plugin]:
    """List the plugins of a hand-in. If some of its files name a hook, the rest are helpers.

    If none does, each may be a script, and so may a folder with no __init__.py.
    """
    found, with_a_hook, plain_folders = [], [], []
    for path in filter(_is_python, _candidates(folder)):
        if path.is_file() or (path / "__init__.py").exists():
            found.append(_plugin(path.name.removesuffix(".py"), HAND_IN, path))
            if names_a_hook(path):
                with_a_hook.append(found[-1])
        elif not is_plugin(path):
            plain_folders.append(_plugin(path.name, HAND_IN, path))
    if not with_a_hook:
        return _without_helpers(found + plain_folders)
    helpers = {path for plugin in with_a_hook for path in plugin.neighbours}
    return [plugin for plugin in with_a_hook if plugin.path not in helpers] or with_a_hook


def at_path(path: Path, others: Sequence[Plugin]) -> Plugin:
    """Make the plugin of a file or a folder, whatever its name.

    It takes the name of one of the `others`, unless that one is bundled or given too, or has a
    game that it may add to.
    """
    name = name_of(path).replace(".", "_")
    for other in others:
        if other.name.lower() == name.lower() and other.path != path:
            has_a_game = other.path is None or _may_name(other.path, "borne_games")
            may_add_to_it = has_a_game and not _may_name(path, "borne_games")
            if other.source in ("bundled", GIVEN) or may_add_to_it:
                name += "_"
    return _plugin(name, GIVEN, path)


def _plugin(name: str, source: str, path: Path) -> Plugin:
    imported = [] if source == "bundled" else neighbours_of(path)
    helpers = [module for module in imported if not is_plugin(module)]
    return Plugin(name, source, f"plugins.{name}", path, neighbours=helpers)


def is_plugin(path: Path) -> bool:
    """Whether a file or a folder is a plugin: its code names a hook such as borne_games.

    Nothing is run to find out.
    """
    return _may_name(path, PLUGIN_HOOK)


def may_be_a_script(plugin: Plugin) -> bool:
    """Whether what was found names no hook, so that another plugin may answer for it."""
    if plugin.path is None or plugin.source in ("bundled", "installed"):
        return False
    return not is_plugin(plugin.path)


def _may_name(path: Path, pattern: str) -> bool:
    try:
        return names_a_hook(path, pattern)
    except OSError:  # importing it will say why it cannot be read
        return True


def names_a_hook(path: Path, pattern: str = HOOK) -> bool:
    """Whether the pattern is in this Python file, or in one of those in this folder."""
    # UTF-16 has a zero beside each letter. Importing such a file will say how to save it.
    sources = (file.read_bytes().replace(b"\0", b"") for file in sources_in(path))
    return any(re.search(pattern.encode(), source) for source in sources)


def misplaced(folder: Path) -> Iterator[Failure]:
    """List what was surely meant to be a plugin, but cannot be loaded as it lies."""
    for path in _candidates(folder):
        name, _dot, ending = path.name.partition(".")
        if _is_python(path):
            continue
        deep_files = chain(path.glob("[!._]*/*.py"), path.glob("[!._]*/*/*.py"))
        if inner := next(deep_files, None):
            reason = Phrase("Its files lie too deep: move {inner} up into {folder}.")
            yield Failure(path.name, reason.format(inner=inner.parent, folder=folder), str(path))
        elif (folder / name).is_dir() or (folder / f"{name}.py").exists():
            continue  # it has been unpacked or renamed, and this is what was left
        elif path.suffix.lower() in ARCHIVES:
            yield Failure(name, Phrase("It is an archive: unpack it into this folder."), str(path))
        elif ending.lower() in ("py", "pyw", "py.txt"):
            reason = Phrase("Its name must end in .py: rename it to {name}.py.").format(name=name)
            yield Failure(name, reason, str(path))


def _is_python(path: Path) -> bool:
    return path.suffix == ".py" or any(path.glob("*.py"))


def _candidates(folder: Path) -> Iterator[Path]:
    """List what a folder holds, without hidden files, private helpers and tests."""
    for path in sorted(folder.glob("*")):
        name = path.name.removesuffix(".py")
        if not name.startswith((".", "_", "test_")) and name not in NOT_PLUGINS:
            yield path


def in_entry_points() -> Iterator[Plugin]:
    """List the plugins that pip has installed."""
    if sys.platform == "emscripten" or not _any_is_installed():  # a page has no pip
        return
    from importlib.metadata import entry_points  # slow, and most users have no such plugin

    for entry in sorted(entry_points(group=PROJECT), key=lambda entry: entry.name):
        yield Plugin(entry.name, "installed", entry.value.partition(":")[0].strip())


def _any_is_installed() -> bool:
    """Whether pip has installed a package whose entry points have a section for Borne."""
    files = (file for folder in sys.path for file in Path(folder).glob("*-info/entry_points.txt"))
    readable = (file for file in files if os.access(file, os.R_OK))
    return any(f"[{PROJECT}]".encode() in file.read_bytes() for file in readable)


def alias_installed(found: list[Plugin], hangs: Hangs) -> None:
    """Let an extension import its game as `plugins.<name>`, even if pip installed that game."""
    in_folders = {plugin.name for plugin in found if plugin.source != "installed"}
    for plugin in found:
        if plugin.name not in in_folders:
            # One that fails here fails again when its turn comes, and is listed then.
            with (
                suppress(PluginFailed),
                redirect_stdout(sys.stderr),
                guard([plugin], blame_all=True),
            ):
                sys.modules[f"plugins.{plugin.name}"] = import_plugin(plugin, hangs)


def import_plugin(plugin: Plugin, hangs: Hangs) -> ModuleType:
    """Import a plugin. Only now does an installed one learn its path."""
    if plugin.path:
        _prepare_import(plugin, plugin.path)
    elif (spec := importlib.util.find_spec(plugin.module)) and spec.origin:
        origin = Path(spec.origin)
        plugin.path = origin.parent if origin.name == "__init__.py" else origin
    with hangs.startup_task(plugin, "import"):
        return importlib.import_module(plugin.module)


def _prepare_import(plugin: Plugin, path: Path) -> None:
    """Make sure that importing the plugin's module will read the file at this path."""
    if "." in plugin.name:
        raise PluginMistake(Phrase("Its name holds a dot: rename it."))
    if comes_from_elsewhere(plugin.module, path):  # a namesake was imported earlier
        forget(plugin.module)


def hook_holders(module: ModuleType) -> list[object]:
    """Give what holds a plugin's hooks: its module or, if that has none, its files that do.

    So a folder needs no __init__.py.
    """
    if not hasattr(module, "__path__") or any(name.startswith("borne_") for name in dir(module)):
        return [module]
    holders: list[object] = []
    hooks: list[object] = []
    for file in sorted(Path(module.__path__[0]).iterdir()):
        is_test = file.stem in NOT_PLUGINS or file.name.startswith("test_")
        is_skipped = is_test or file.name.startswith((".", "__init__."))
        if is_source(file) and not is_skipped and os.path.isfile(file) and is_plugin(file):
            members = vars(importlib.import_module(FINDER.name_in(module.__name__, file)))
            # After `from jeu import *`, two files have the same hook. It counts once.
            own = {
                name: member
                for name, member in members.items()
                if not any(member is hook for hook in hooks) and not name.startswith("__")
            }
            hooks += [member for name, member in own.items() if name.startswith("borne_")]
            holders.append(SimpleNamespace(**own))
    return holders or [module]
