"""Lists the plugins in folders and entry points, and imports them as `plugins.<name>`."""

import importlib
import importlib.machinery
import importlib.util
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout, suppress
from itertools import chain
from pathlib import Path
from types import ModuleType

from launcher.contract.hooks import PROJECT
from launcher.contract.translation import LAUNCHER_FOLDER, Phrase
from launcher.loading.catalog import Failure, Plugin
from launcher.loading.guard import PluginFailed, guard
from launcher.loading.hangs import Hangs
from launcher.rounds.plugin_mistakes import PluginMistake

BUNDLED = LAUNCHER_FOLDER.parent / "plugins"
HAND_IN = "hand-in"  # the source of a plugin that takes the place of its namesakes
HOOK = r"(?m)^[^#\n]*(borne_|hookimpl)"  # in the code, and not in a comment
NOT_PLUGINS = ("tests", "conftest")
ARCHIVES = (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".xz", ".bz2")


def make_package(folders: Iterable[Path]) -> None:
    """Make the package `plugins` from these folders, whatever has that name on `sys.path`."""
    package = sys.modules.get("plugins")
    if package is None or str(BUNDLED) not in getattr(package, "__path__", ()):
        forget("plugins")
        spec = importlib.machinery.ModuleSpec("plugins", None, is_package=True)
        package = sys.modules["plugins"] = importlib.util.module_from_spec(spec)
    package.__path__ = [str(folder) for folder in folders]
    importlib.invalidate_caches()


def in_folder(folder: Path, source: str) -> Iterator[Plugin]:
    """List the plugins in a folder: its Python files, and its folders that hold some."""
    for path in _candidates(folder):
        if _is_python(path):
            name = path.name.removesuffix(".py")
            yield Plugin(name, source, f"plugins.{name}", path)


def in_hand_in(folder: Path) -> list[Plugin]:
    """List the plugins of a hand-in. If some of its files name a hook, the rest are helpers."""
    found, with_a_hook = [], []
    for plugin in in_folder(folder, HAND_IN):
        path = plugin.path
        if path and (path.is_file() or (path / "__init__.py").exists()):
            found.append(plugin)
            if names_a_hook(path):
                with_a_hook.append(plugin)
    return with_a_hook or found


def names_a_hook(path: Path, pattern: str = HOOK) -> bool:
    """Whether the pattern is in this Python file, or in one of those in this folder."""
    files = path.rglob("*.py") if path.is_dir() else [path]
    return any(re.search(pattern.encode(), file.read_bytes()) for file in files if file.is_file())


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


def modules_in(folder: Path) -> set[str]:
    """Give the names of the modules that can be imported from a folder."""
    return {path.name.removesuffix(".py") for path in folder.glob("*") if _is_python(path)}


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
    if sys.platform == "emscripten":  # pip has installed nothing in a page
        return
    from importlib.metadata import entry_points

    for entry in sorted(entry_points(group=PROJECT), key=lambda entry: entry.name):
        yield Plugin(entry.name, "installed", entry.value.partition(":")[0].strip())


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
    file = path / "__init__.py" if path.is_dir() else path
    if not file.exists():
        raise PluginMistake(Phrase("Its folder has no __init__.py."))
    if "." in plugin.name:
        raise PluginMistake(Phrase("Its name holds a dot: rename it."))
    imported_from = getattr(sys.modules.get(plugin.module), "__file__", str(file))
    if imported_from != str(file):  # a namesake from another folder was imported earlier
        forget(plugin.module)


def forget(module: str) -> None:
    """Make the next import read a module and those inside it again."""
    for name in list(sys.modules):
        if name == module or name.startswith(f"{module}."):
            del sys.modules[name]
