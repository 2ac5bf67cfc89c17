"""For `play --watch`: notices that a plugin's file was saved, and unloads the plugins."""

import os
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path

from launcher.contract.drawing.fonts import forget_own_fonts
from launcher.contract.drawing.maps.tile_map import forget_maps
from launcher.contract.drawing.pictures import forget_pictures
from launcher.contract.files import own_file
from launcher.contract.translation import load_translations
from launcher.loading.catalog import Catalog
from launcher.loading.modules import forget

SOURCES = (".py", ".po")
# What editors, Python and the launcher write by themselves.
IGNORED = ("*~", "*.swp", "*.tmp", "*.bak", "*.log", "*.lock", "*.sqlite3*", "#*#")


class ChangeDetector:
    """Keeps a stamp of each file of each plugin: the time of its last change, and its size."""

    def __init__(self, catalog: Catalog) -> None:
        self._paths: set[Path] = set()
        self._stamps = self._read_stamps(catalog)

    def unload_if_changed(self, catalog: Catalog) -> bool:
        """If a file has changed, make the next loading read all plugins again, and give True."""
        before, self._stamps = self._stamps, self._read_stamps(catalog)
        if self._stamps == before:
            return False
        for file, _stamp in self._stamps.items() - before.items():
            # Python dates its compiled files to the second, and would miss a quick second save.
            for compiled in (file.parent / "__pycache__").glob(f"{file.stem}.*.pyc"):
                with suppress(OSError):
                    compiled.unlink()
        forget("plugins")  # with their neighbours
        for plugin in catalog.found:  # one that pip has installed has a name of its own
            forget(plugin.module)
        forget_files()
        return True

    def overlook_own_writes(self, catalog: Catalog) -> None:
        """Take the files that are not source code as unchanged.

        Otherwise, a plugin that writes a file as it starts would be started again for ever.
        """
        sources = {file: stamp for file, stamp in self._stamps.items() if _is_code(file)}
        present = self._read_stamps(catalog)
        others = {file: stamp for file, stamp in present.items() if not _is_code(file)}
        self._stamps = sources | others

    def _read_stamps(self, catalog: Catalog) -> dict[Path, tuple[int, int]]:
        # An editor may save by deleting and writing again: go on watching what has vanished.
        self._paths |= {path for plugin in catalog.found for path in plugin.paths}
        stamps = {}
        for file in {file for path in self._paths for file in _files_of(path)}:
            with suppress(OSError):
                status = file.stat()
                stamps[file] = status.st_mtime_ns, status.st_size
        return stamps


def forget_files() -> None:
    """Have the plugins' translations, pictures, maps and fonts read from their files again."""
    load_translations.cache_clear()
    own_file.cache_clear()
    forget_pictures()
    forget_maps()
    forget_own_fonts()


def _is_code(file: Path) -> bool:
    return file.suffix.lower() in SOURCES


def _files_of(path: Path) -> Iterator[Path]:
    """List a plugin's files. One made of a single file has those beside it and one folder down."""
    is_folder = path.is_dir()
    top = path if is_folder else path.parent
    for folder, folders, names in os.walk(top):
        goes_deeper = is_folder or folder == str(top)
        # os.walk only enters the folders that are left in this list.
        folders[:] = [name for name in folders if goes_deeper and not name.startswith((".", "__"))]
        for name in names:
            if not (name.startswith(".") or any(fnmatch(name, pattern) for pattern in IGNORED)):
                yield Path(folder, name)
