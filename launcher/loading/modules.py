"""Makes the package `plugins`, and answers the `import` statements in a plugin's code.

Python keeps one module of each name, but two plugins may each have an outils.py. So a plugin's
files all become modules of `plugins`, under names that differ, and its `import outils` is turned
into an import of the right one.
"""

import builtins
import importlib
import importlib.util
import os
import sys
import zlib
from collections.abc import Mapping, Sequence
from functools import partial
from importlib.machinery import ModuleSpec, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from launcher.contract.paths import FOLDER_VARIABLE
from launcher.contract.translation import LAUNCHER_FOLDER
from launcher.loading.catalog import Catalog, Plugin
from launcher.loading.neighbours import module_in, name_of, neighbour

BUNDLED = LAUNCHER_FOLDER.parent / "plugins"


def make_package(catalog: Catalog) -> None:
    """Make `plugins` hold what a catalog has found, whatever has that name on `sys.path`."""
    package = sys.modules.get("plugins")
    if package is None or str(BUNDLED) not in getattr(package, "__path__", ()):
        forget("plugins")
        spec = ModuleSpec("plugins", None, is_package=True)
        package = sys.modules["plugins"] = importlib.util.module_from_spec(spec)
    package.__path__ = [str(folder) for folder in catalog.folders]
    FINDER.use(catalog)
    if FINDER not in sys.meta_path:
        sys.meta_path.insert(0, FINDER)
    importlib.invalidate_caches()


def forget(module: str) -> None:
    """Make the next import read a module and those inside it again."""
    for name in list(sys.modules):
        if name == module or name.startswith(f"{module}."):
            del sys.modules[name]


def comes_from_elsewhere(module: str, path: Path) -> bool:
    """Whether a module of this name has been imported, and not from this file or folder."""
    imported = sys.modules.get(module)
    folders = getattr(imported, "__path__", None)
    return bool(imported) and list(folders or [getattr(imported, "__file__", "")]) != [str(path)]


class Finder:
    """Tells Python where the modules of `plugins` are. Python finds the bundled ones by itself."""

    def __init__(self) -> None:
        self.plugins: dict[str, Plugin] = {}  # by the name of their module
        self._paths: dict[str, Path] = {}  # the file or folder of each module that has a name

    def use(self, catalog: Catalog) -> None:
        """Find this catalog's plugins from now on."""
        # Of two plugins with one name, the first is loaded.
        self.plugins = {f"plugins.{plugin.name}": plugin for plugin in reversed(catalog.found)}
        self._paths = {
            name: plugin.path
            for name, plugin in self.plugins.items()
            if plugin.path and plugin.source != "installed"
        }

    def name_in(self, package: str, path: Path) -> str:
        """Give the name by which to import a file or a folder that lies in this package."""
        for name, known in self._paths.items():
            if known == path and name.rpartition(".")[0] == package:
                return name
        name = f"{package}.{name_of(path).replace('.', '_')}"
        spare_name = f"{name}-{zlib.crc32(os.fsencode(path)):x}"
        is_taken = name in self.plugins or name in self._paths or comes_from_elsewhere(name, path)
        if is_taken or spare_name in sys.modules:
            name = spare_name
        self._paths[name] = path
        return name

    def find_spec(
        self, name: str, folders: Sequence[str] | None, _target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Python calls this for each module that it has not imported yet."""
        if not name.startswith("plugins."):
            return None
        plugin = self.plugins.get(".".join(name.split(".")[:2]))
        if plugin and plugin.source in ("bundled", "installed"):
            return None
        found = (module_in(Path(folder), name.rpartition(".")[2]) for folder in folders or ())
        path = self._paths.get(name) or next(filter(None, found), None)
        if path is None:
            return None
        top = [path, *path.parents][name.count(".") - 1]  # what lies in the plugin folder
        file = path / "__init__.py" if path.is_dir() else path
        if not file.exists():
            spec = ModuleSpec(name, None, is_package=True)
            spec.submodule_search_locations = [str(path)]
            return spec
        # A folder of helpers shares the pictures and translations of the plugins beside it.
        has_own_folder = top.is_dir() and (plugin is not None or (top / "locale").is_dir())
        loader = Loader(name, file, top.parent, top if has_own_folder else top.parent)
        inside = [str(path)] if path.is_dir() else None
        return importlib.util.spec_from_file_location(
            name, file, loader=loader, submodule_search_locations=inside
        )


FINDER = Finder()


class Loader(SourceFileLoader):
    """Runs one file of a plugin, and answers its `import` statements."""

    def __init__(self, name: str, file: Path, home: Path, folder: Path) -> None:
        """`home` is the folder that the plugin lies in, and `folder` is that of its pictures."""
        super().__init__(name, str(file))
        self._file, self._home, self._folder = file, home, folder
        self._real_names: dict[tuple[str, bool], str] = {}  # an import may be run at each tick

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
        vars(module)[FOLDER_VARIABLE] = self._folder
        super().exec_module(module)

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        """Do what Python's `__import__` does, with the real names of the plugin's modules."""
        if level and globals:
            name = importlib.util.resolve_name("." * level + name, globals["__package__"])
        module = builtins.__import__(self._real_name(name, level > 0), fromlist=fromlist or ())
        if not fromlist:  # `import a.b` gives `a`
            name = name.partition(".")[0]
            module = sys.modules[self._real_name(name)]
        if name == "plugins":
            return self._package(level > 0)
        return self._importlib() if module is importlib else module

    def _importlib(self) -> ModuleType:
        """Make what this file gets for `importlib`: its `import_module` finds neighbours too."""

        def import_module(name: str, package: str | None = None) -> ModuleType:
            real_name = name if name.startswith(".") else self._real_name(name)
            return importlib.import_module(real_name, package)

        library = ModuleType("importlib")
        vars(library)["import_module"] = import_module
        vars(library)["__getattr__"] = partial(getattr, importlib)
        return library

    def _package(self, is_relative: bool) -> ModuleType:
        """Make what this file gets for `plugins`."""

        def member(name: str) -> object:
            if name.startswith("__"):  # Python looks for attributes such as __file__
                raise AttributeError(name)
            return importlib.import_module(self._real_name(f"plugins.{name}", is_relative))

        package = ModuleType("plugins")
        vars(package)["__getattr__"] = member
        return package

    def _real_name(self, name: str, is_relative: bool = False) -> str:
        """Give the name under which Python keeps the module that this file calls `name`."""
        if name == "plugins":
            return name
        if (name, is_relative) not in self._real_names:
            top, dot, inner = name.removeprefix("plugins.").partition(".")
            if name.startswith("plugins."):
                real_top = self._in_plugins(top, is_relative)
            else:
                real_top = self._beside(top)
            self._real_names[name, is_relative] = real_top + dot + inner
        return self._real_names[name, is_relative]

    def _beside(self, name: str) -> str:
        """Give the real name for `import name`."""
        path = neighbour(self._file, self._home, name)
        if path is None:
            return name
        depth = len(path.relative_to(self._home).parts)
        return FINDER.name_in(".".join(self.name.split(".")[:depth]), path)

    def _in_plugins(self, name: str, is_relative: bool) -> str:
        """Give the real name for `plugins.name`: a plugin comes first, unless a dot was written."""
        plugins = FINDER.plugins
        if is_relative and name == self.name.split(".")[1]:  # it is this very package
            return f"plugins.{name}"
        endings = {plugin.path.parent: plugin.ending for plugin in plugins.values() if plugin.path}
        # In a page, a pupil's own plugin comes before another of that name.
        candidates = (f"plugins.{name}{endings.get(self._home, '')}", f"plugins.{name}")
        known = [module for module in candidates if module in plugins]
        path = module_in(self._home, name)
        if path and (is_relative or not known):
            return FINDER.name_in("plugins", path)
        return known[0] if known else f"plugins.{name}"
