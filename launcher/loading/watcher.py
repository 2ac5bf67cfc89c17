"""Notices that a plugin's files were saved, so that the plugins can be loaded afresh."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from launcher.contract.drawing.pictures import own_picture
from launcher.contract.origin import own_file
from launcher.contract.translation import catalogue
from launcher.loading.catalog import Catalog
from launcher.loading.importing import forget

SOURCES = (".py", ".po")
MEDIA = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".wav", ".ogg", ".mp3")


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
        own_picture.cache_clear()
        return True

    def _look(self, catalog: Catalog) -> dict[Path, tuple[int, int]]:
        # An editor may save by deleting and writing again: go on watching what has vanished.
        self._paths |= {plugin.path for plugin in catalog.found if plugin.path}
        stamps = {}
        for file in (file for path in self._paths for file in _files_of(path)):
            with suppress(OSError):
                status = file.stat()
                stamps[file] = status.st_mtime_ns, status.st_size
        return stamps


def _files_of(path: Path) -> Iterator[Path]:
    if path.is_dir():
        yield from (file for file in path.rglob("*") if file.suffix.lower() in SOURCES + MEDIA)
        return
    yield from (path, *path.parent.glob("locale/*.po"))
    beside = [*path.parent.glob("*"), *path.parent.glob("*/*")]
    yield from (file for file in beside if file.suffix.lower() in MEDIA)
