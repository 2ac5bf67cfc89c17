"""The files that a program sees: those in its folder, under those that it has written.

What it writes is only in memory. remembering.py keeps that for the player.
"""

import errno
import os
import posixpath
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath

from launcher import _, read_bytes

from .errors import ScriptError

MOST_KILOBYTES = 256  # of all that a program has written, and again of its `storage`
MOST_FILES = 100
Name = str | os.PathLike[str]


class Files:
    """A program's folder, with its changes."""

    def __init__(self, folder: Path, saved: Mapping[str, str | None]) -> None:
        self._folder, self._saved = folder, set(saved)
        # None is a deleted file. A name that ends in "/" is that of a folder.
        self.written: dict[str, bytearray | None] = {
            name: None if text is None else bytearray(text, "latin-1")
            for name, text in saved.items()
        }

    def saved(self) -> dict[str, str | None]:
        """Give the changes as JSON values, in which each byte is a character."""
        return {
            name: None if data is None else data.decode("latin-1")
            for name, data in self.written.items()
        }

    def spelling(self, name: Name) -> str:
        """Give the one name of a file. As on Windows, "Data\\a.txt" may stand for "data/A.txt"."""
        path = posixpath.normpath(os.fspath(name).replace("\\", "/"))
        if path == "." or is_outside(path):
            return path
        parent, last = posixpath.split(path)
        parent = self.spelling(parent)
        known = self._names_in(parent)
        if last not in known:
            last = next((other for other in known if other.lower() == last.lower()), last)
        return last if parent == "." else f"{parent}/{last}"

    def _on_disk(self, path: str) -> Path | None:
        """Give a file or folder of the program's own. No other would be there in a replay."""
        file = self._folder / path
        return file if not is_outside(path) and os.path.exists(file) else None

    def _names_in(self, path: str) -> list[str]:
        folder = self._on_disk(path)
        names = set(os.listdir(folder)) if folder and folder.is_dir() else set()
        for name, data in self.written.items():
            parent, last = posixpath.split(name.rstrip("/"))
            if (parent or ".") == path:
                names = names - {last} if data is None else names | {last}
        return sorted(name for name in names if name != "__pycache__")

    def listdir(self, name: Name = ".") -> list[str]:
        if not self.is_folder(name):
            raise os_error(errno.ENOENT, name)
        return self._names_in(self.spelling(name))

    def is_file(self, name: Name) -> bool:
        path = self.spelling(name)
        if path in self.written:
            return self.written[path] is not None
        file = self._on_disk(path)
        return bool(file and file.is_file())

    def is_folder(self, name: Name) -> bool:
        path = self.spelling(name)
        folder = self._on_disk(path)
        return f"{path}/" in self.written or bool(folder and folder.is_dir())

    def exists(self, name: Name) -> bool:
        return self.is_file(name) or self.is_folder(name)

    def read(self, name: Name) -> bytes:
        if not self.is_file(name):
            raise os_error(errno.EISDIR if self.is_folder(name) else errno.ENOENT, name)
        path = self.spelling(name)
        data = self.written.get(path)
        return read_bytes(self._folder / path) if data is None else bytes(data)

    def write(self, name: Name, content: bytes) -> bytearray:
        """Make or replace a file, and give its bytes, to which more may be written."""
        if self.is_folder(name):
            raise os_error(errno.EISDIR, name)
        return self._put(self.spelling(name), content)

    def _put(self, path: str, content: bytes) -> bytearray:
        if path not in self.written and len(self.written) >= MOST_FILES:
            raise ScriptError(_("A game may write {count} files at most.").format(count=MOST_FILES))
        self.check_room(len(content) - len(self.written.get(path) or b""))
        data = self.written[path] = bytearray(content)
        return data

    def check_room(self, more: int) -> None:
        """Refuse to write so many more bytes, if that would pass the limit."""
        if more + sum(len(data) for data in self.written.values() if data) > MOST_KILOBYTES * 1024:
            raise too_much()

    def remove(self, name: Name) -> None:
        if not self.is_file(name):
            raise os_error(errno.ENOENT, name)
        path = self.spelling(name)
        if self._on_disk(path) or path in self._saved:
            self.written[path] = None
        else:
            del self.written[path]

    def rename(self, old: Name, new: Name) -> None:
        content = self.read(old)
        if self.is_folder(new):  # before the old file is lost
            raise os_error(errno.EISDIR, new)
        self.remove(old)
        self.write(new, content)

    def make_folder(self, name: Name, mode: int = 0, exist_ok: bool = False) -> None:
        if self.is_file(name) or (self.is_folder(name) and not exist_ok):
            raise os_error(errno.EEXIST, name)
        path = self.spelling(name)
        while path.strip("/") and not self.is_folder(path):
            self._put(f"{path}/", b"")
            path = posixpath.dirname(path)


def too_much() -> ScriptError:
    return ScriptError(_("A game may keep {count} KB at most.").format(count=MOST_KILOBYTES))


def is_outside(path: str) -> bool:
    """Whether a path leads out of the program's folder, on any system."""
    return bool(PureWindowsPath(path).anchor) or path.partition("/")[0] == ".."


def os_error(number: int, name: Name) -> OSError:
    """Make the error that Python would raise, such as FileNotFoundError, for a program to catch."""
    return OSError(number, os.strerror(number), os.fspath(name))
