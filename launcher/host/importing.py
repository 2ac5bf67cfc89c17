"""Lists the plugins in folders and entry points, and imports them as `plugins.<name>`."""

import importlib
import importlib.machinery
import importlib.util
import sys
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout, suppress
from pathlib import Path
from types import ModuleType

from launcher.contract.hooks import PROJECT
from launcher.contract.translation import LAUNCHER_FOLDER, _
from launcher.host.blame import PLUGIN_ERRORS, Fault
from launcher.host.catalog import Plugin

BUNDLED = LAUNCHER_FOLDER.parent / "plugins"
NOT_PLUGINS = ("tests", "conftest")


def make_package(folders: Iterable[Path]) -> None:
    """Make `plugins` from our folders, whatever else of that name is on `sys.path`."""
    package = sys.modules.get("plugins")
    if package is None or str(BUNDLED) not in getattr(package, "__path__", ()):
        forget("plugins")
        spec = importlib.machinery.ModuleSpec("plugins", None, is_package=True)
        package = sys.modules["plugins"] = importlib.util.module_from_spec(spec)
    package.__path__ = [str(folder) for folder in folders]
    importlib.invalidate_caches()


def in_folder(folder: Path, source: str) -> Iterator[Plugin]:
    for path in sorted(folder.glob("*")):
        name = path.name.removesuffix(".py")
        if name.startswith((".", "_", "test_")) or name in NOT_PLUGINS:
            continue
        if path.suffix == ".py" or any(path.glob("*.py")):
            yield Plugin(name, source, f"plugins.{name}", path)


def in_entry_points() -> Iterator[Plugin]:
    from importlib.metadata import entry_points

    for entry in sorted(entry_points(group=PROJECT), key=lambda entry: entry.name):
        yield Plugin(entry.name, "installed", entry.value.partition(":")[0].strip())


def alias_installed(found: list[Plugin]) -> None:
    """An extension imports its game as `plugins.<name>`, also if pip has installed that game."""
    in_folders = {plugin.name for plugin in found if plugin.source != "installed"}
    for plugin in found:
        if plugin.name not in in_folders:
            with suppress(*PLUGIN_ERRORS), redirect_stdout(sys.stderr):  # reported in its turn
                sys.modules[f"plugins.{plugin.name}"] = import_plugin(plugin)


def import_plugin(plugin: Plugin) -> ModuleType:
    if plugin.path is None:
        spec = importlib.util.find_spec(plugin.module)
        if spec and spec.origin:
            origin = Path(spec.origin)
            plugin.path = origin.parent if origin.name == "__init__.py" else origin
        return importlib.import_module(plugin.module)
    file = plugin.path / "__init__.py" if plugin.path.is_dir() else plugin.path
    if not file.exists():
        raise Fault(_("Its folder has no __init__.py."))
    if "." in plugin.name:
        raise Fault(_("Its name holds a dot: rename it."))
    if getattr(sys.modules.get(plugin.module), "__file__", str(file)) != str(file):
        forget(plugin.module)  # a namesake from another folder
    return importlib.import_module(plugin.module)


def forget(module: str) -> None:
    """Make the next import read a module and those inside it again."""
    for name in [name for name in sys.modules if f"{name}.".startswith(f"{module}.")]:
        del sys.modules[name]
