"""What `os`, `pathlib`, `glob` and `shutil` do with files, done among those of the program.

The program's folder is its current folder, and is called "." on every computer.
"""

import fnmatch
import os
import posixpath
import sys
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import IO, Any, Self

from launcher import _

from .. import current
from ..errors import ScriptError
from ..files import Files, Name
from .opening import open_file


def _of_the_round(method: Callable[..., Any]) -> Callable[..., Any]:
    """Make a function of a method of `Files`."""
    return lambda *arguments, **named: method(current.files, *arguments, **named)


def _whole_path(name: Name, strict: bool = False) -> str:
    path = posixpath.normpath(name)
    return path if path == "." else posixpath.join(".", path)


def _change_folder(name: Name) -> None:
    if posixpath.normpath(name) != ".":
        raise ScriptError(_("A game stays in its own folder: it cannot use os.chdir."))


def _destination(source: Name, target: Name) -> Name:
    """Give the name of a file that is copied or moved. A target may be a folder to put it in."""
    if current.files.is_folder(target):
        return posixpath.join(target, posixpath.basename(source))
    return target


def _copy(source: Name, target: Name) -> None:
    current.files.write(_destination(source, target), current.files.read(source))


def _move(source: Name, target: Name) -> None:
    current.files.rename(source, _destination(source, target))


def _walk(top: Name = ".") -> Iterator[tuple[str, list[str], list[str]]]:
    files = current.files
    names = files.listdir(top) if files.is_folder(top) else []
    folders = [name for name in names if files.is_folder(posixpath.join(top, name))]
    yield str(top), folders, [name for name in names if name not in folders]
    for folder in folders:
        yield from _walk(posixpath.join(top, folder))


def glob(pattern: Name) -> list[str]:
    """List the paths that match a pattern such as "levels/*.txt"."""
    parent, last = posixpath.split(str(pattern).replace("\\", "/"))
    parents = glob(parent) if set(parent) & set("*?[") else [parent]
    return [
        posixpath.join(folder, name)
        for folder in filter(current.files.is_folder, parents)
        for name in current.files.listdir(folder)
        if fnmatch.fnmatchcase(name, last) and not name.startswith(".")
    ]


def open_encoded(
    filename: Name, mode: str = "r", encoding: str | None = None, errors: str | None = None
) -> IO[Any]:
    """Do what `codecs.open` does."""
    return open_file(filename, mode.replace("b", "") if encoding else mode, -1, encoding, errors)


PATH_FUNCTIONS = {
    "exists": _of_the_round(Files.exists),
    "isfile": _of_the_round(Files.is_file),
    "isdir": _of_the_round(Files.is_folder),
    "getsize": lambda name: len(current.files.read(name)),
    "abspath": _whole_path,
    "realpath": _whole_path,
    "expanduser": lambda name: str(name).replace("~", ".", str(name).startswith("~")),
}
OS_FUNCTIONS = {
    **dict.fromkeys(("remove", "unlink"), _of_the_round(Files.remove)),
    **dict.fromkeys(("rename", "replace"), _of_the_round(Files.rename)),
    **dict.fromkeys(("mkdir", "makedirs"), _of_the_round(Files.make_folder)),
    "listdir": _of_the_round(Files.listdir),
    "scandir": lambda name=".": Path(name).iterdir(),
    "stat": lambda name: Path(name).stat(),
    "access": lambda name, mode: current.files.exists(name),
    "walk": _walk,
    "getcwd": lambda: ".",
    "chdir": _change_folder,
    "_exit": sys.exit,
    "sep": "/",
}
SHUTIL_FUNCTIONS = {
    **dict.fromkeys(("copy", "copy2", "copyfile"), _copy),
    "move": _move,
}


class Path(PurePosixPath):
    """`pathlib.Path`."""

    @classmethod
    def cwd(cls) -> Self:
        return cls()

    home = cwd

    def resolve(self, strict: bool = False) -> Self:
        return type(self)(posixpath.normpath(self))

    absolute = resolve

    def exists(self) -> bool:
        return current.files.exists(self)

    def is_file(self) -> bool:
        return current.files.is_file(self)

    def is_dir(self) -> bool:
        return current.files.is_folder(self)

    def stat(self) -> os.stat_result:
        """Give the file's `st_size`. Its other figures are 0."""
        return os.stat_result((0, 0, 0, 0, 0, 0, len(self.read_bytes()), 0, 0, 0))

    def iterdir(self) -> Iterator[Self]:
        return (self / name for name in current.files.listdir(self))

    def glob(self, pattern: str) -> Iterator[Self]:
        return map(type(self), glob(self / pattern))

    def open(self, *arguments: Any, **named: Any) -> IO[Any]:
        return open_file(self, *arguments, **named)

    def read_bytes(self) -> bytes:
        return current.files.read(self)

    def read_text(self, encoding: str | None = None, errors: str | None = None) -> str:
        return str(self.open(encoding=encoding, errors=errors).read())

    def write_bytes(self, data: bytes) -> int:
        return self.open("wb").write(data)

    def write_text(self, data: str, *arguments: Any, **named: Any) -> int:
        return self.open("w", -1, *arguments, **named).write(data)

    def touch(self, exist_ok: bool = True) -> None:
        self.open("ab" if exist_ok else "xb")

    def mkdir(self, mode: int = 0, parents: bool = False, exist_ok: bool = False) -> None:
        current.files.make_folder(self, exist_ok=exist_ok)

    def unlink(self, missing_ok: bool = False) -> None:
        if self.exists() or not missing_ok:
            current.files.remove(self)

    def rename(self, target: Name) -> Self:
        current.files.rename(self, target)
        return type(self)(target)

    replace = rename
