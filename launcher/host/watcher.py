"""Notices that a plugin's files were saved, and loads the plugins afresh."""

from contextlib import suppress
from pathlib import Path

from launcher.contract.origin import own_file, own_picture
from launcher.contract.translation import catalogue
from launcher.host.importing import forget
from launcher.host.session import Session

WATCHED = (".py", ".po")
MEDIA = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".wav", ".ogg", ".mp3")


class Watcher:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._stamps = self._look()

    def reload_if_changed(self) -> bool:
        before, self._stamps = self._stamps, self._look()
        if self._stamps == before:
            return False
        for file, _stamp in self._stamps.items() - before.items():
            # Python dates its compiled files to the second, and would miss a quick second save.
            for compiled in (file.parent / "__pycache__").glob(f"{file.stem}.*.pyc"):
                with suppress(OSError):
                    compiled.unlink()
        for plugin in self.session.catalog.found:
            forget(plugin.module)
        catalogue.cache_clear()
        own_file.cache_clear()
        own_picture.cache_clear()
        # An editor may save by deleting and writing again: go on watching what has vanished.
        known = self.session.catalog.found
        self.session.load_plugins()
        paths = {plugin.path for plugin in self.session.catalog.found}
        self.session.catalog.found += [plugin for plugin in known if plugin.path not in paths]
        return True

    def _look(self) -> dict[Path, tuple[int, int]]:
        stamps = {}
        for path in filter(None, (plugin.path for plugin in self.session.catalog.found)):
            files = path.rglob("*") if path.is_dir() else [path, *path.parent.glob("locale/*")]
            beside = [] if path.is_dir() else [*path.parent.glob("*"), *path.parent.glob("*/*")]
            for file in [*files, *(one for one in beside if one.suffix.lower() in MEDIA)]:
                if file.suffix.lower() in WATCHED + MEDIA:
                    with suppress(OSError):
                        status = file.stat()
                        stamps[file] = status.st_mtime_ns, status.st_size
        return stamps
