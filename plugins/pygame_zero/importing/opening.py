"""A program's `open`, and the files that it gives."""

import errno
import io
import os
from typing import IO, Any

from launcher import decode

from .. import current
from ..files import Files, Name, os_error


class WrittenFile(io.BytesIO):
    """A file that is open for writing. Each write counts at once, even if it is never closed."""

    def __init__(self, files: Files, name: Name, content: bytes, appends: bool) -> None:
        super().__init__(content)
        self._files, self._data, self._appends = files, files.write(name, content), appends
        self.seek(len(content) if appends else 0)

    def write(self, content: Any) -> int:
        content = bytes(content)
        start = self.seek(0, os.SEEK_END) if self._appends else self.tell()
        self._files.check_room(start + len(content) - len(self._data))
        self._data += bytes(max(0, start - len(self._data)))
        self._data[start : start + len(content)] = content
        return super().write(content)

    def writelines(self, lines: Any) -> None:
        self.write(b"".join(lines))

    def truncate(self, size: int | None = None) -> int:
        size = super().truncate(size)
        del self._data[size:]
        return size


class ReadFile(io.BytesIO):
    """A file that is open for reading only."""

    def writable(self) -> bool:
        return False

    def write(self, content: Any) -> int:
        raise io.UnsupportedOperation("not writable")


def open_file(
    file: Name,
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
) -> IO[Any]:
    """Do what Python's `open` does, among the files of the program that is running."""
    files = current.files
    if not set(mode) <= set("rwxabt+") or sum(map(mode.count, "rwxa")) != 1:
        raise ValueError(f"invalid mode: {mode!r}")
    if "x" in mode and files.exists(file):
        raise os_error(errno.EEXIST, file)
    keeps_content = "r" in mode or ("a" in mode and files.exists(file))
    content = files.read(file) if keeps_content else b""
    if "b" not in mode and encoding is None and not content.isascii():
        content = decode(content).text.encode()  # as whichever system has saved it would read it
    only_reads = "r" in mode and "+" not in mode
    binary = ReadFile(content) if only_reads else WrittenFile(files, file, content, "a" in mode)
    vars(binary)["name"] = os.fspath(file)
    if "b" in mode:
        return binary
    if newline is None and not only_reads and "+" not in mode:
        newline = "\n"  # on every system
    return io.TextIOWrapper(binary, encoding or "utf-8", errors, newline, write_through=True)
