"""Notices that a plugin's files were saved, so that the plugins can be loaded afresh."""

import os
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path

from launcher.contract.drawing.pictures import forget_pictures
from launcher.contract.origin import own_file
from launcher.contract.translation import catalogue
from launcher.loading.catalog import Catalog
from launcher.loading.importing import forget

SOURCES = (".py", ".po")
# What editors, Python and the launcher write by themselves.
IGNORED = ("*~", "*.swp", "*.tmp", "*.bak", "*.log", "*.lock", "*.sqlite3*", "#*#")


class Watcher:
    def __init__(self, catalog: Catalog) -> None:
        self._paths: set[Path] = set()
        self._stamps = self._look(catalog)

    def unload_if_changed(self, catalog: Catalog) -> bool:
        """Whether a file has. The next loading then reads them all again."""
        before, self._stamps = self._stamps, self._look(catalog)
        if self._stamps == before:
            return False
        for file, _stamp in self._stamps.items() - before.items():
            # Python dates its compiled files to the second, and would miss a quick second save.
            for compiled in (file.parent / "__pycache__").glob(f"{file.stem}.*.pyc"):
                with suppress(OSError):
                    compiled.unlink()
        for plugin in catalog.found:
            forget(plugin.module)
        catalogue.cache_clear()
        own_file.cache_clear()
        forget_pictures()
        return True

    def overlook_own_writes(self, catalog: Catalog) -> None:
        """Or a plugin that writes a file as it starts would be started again for ever."""
        sources = {file: stamp for file, stamp in self._stamps.items() if file.suffix in SOURCES}
        others = self._look(catalog).items()
        self._stamps = sources | {
            file: stamp for file, stamp in others if file.suffix not in SOURCES
        }

    def _look(self, catalog: Catalog) -> dict[Path, tuple[int, int]]:
        # An editor may save by deleting and writing again: go on watching what has vanished.
        self._paths |= {plugin.path for plugin in catalog.found if plugin.path}
        stamps = {}
        for file in {file for path in self._paths for file in _files_of(path)}:
            with suppress(OSError):
                status = file.stat()
                stamps[file] = status.st_mtime_ns, status.st_size
        return stamps


def _files_of(path: Path) -> Iterator[Path]:
    """A plugin made of one file has those beside it, and those one folder down."""
    is_folder = path.is_dir()
    top = path if is_folder else path.parent
    for folder, folders, names in os.walk(top):
        goes_deeper = is_folder or folder == str(top)
        folders[:] = [one for one in folders if goes_deeper and not one.startswith((".", "__"))]
        for name in names:
            if not (name.startswith(".") or any(fnmatch(name, one) for one in IGNORED)):
                yield Path(folder, name)
