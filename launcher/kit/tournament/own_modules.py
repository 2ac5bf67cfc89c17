"""Lets hand-ins whose modules have the same names play in one process."""

import sys
from collections.abc import Collection
from pathlib import Path
from types import ModuleType


class OwnModules:
    """Inside a `with` block, `plugins.<name>` is the module in this folder, if it has one."""

    def __init__(self, folder: Path, shared: Collection[str]) -> None:
        """The plugins named in `shared` stay everyone's."""
        self._folder, self._common = folder, sys.modules["plugins"]
        paths = [file.relative_to(folder).with_suffix("") for file in folder.rglob("*.py")]
        self._names = {"plugins"} | {
            ".".join(["plugins", *one.parts])
            for path in paths
            if path.parts[0] not in shared
            for one in (path, *path.parents)
        }
        self._aside = {"plugins": self._new_package()}

    def _new_package(self) -> ModuleType:
        package = ModuleType("plugins")
        for name, value in vars(self._common).items():
            if f"plugins.{name}" not in self._names:
                setattr(package, name, value)
        package.__path__ = [str(self._folder), *self._common.__path__]
        return package

    def forget(self) -> None:
        """Inside the block: make the next import read them again."""
        for name in self._names:
            sys.modules.pop(name, None)
        sys.modules["plugins"] = self._new_package()

    def _swap(self, *_error: object) -> None:
        leaving = {name: sys.modules.pop(name) for name in self._names if name in sys.modules}
        sys.modules.update(self._aside)
        self._aside = leaving

    __enter__ = __exit__ = _swap
