"""Reading the files that people also edit."""

import os
import stat
from pathlib import Path

from launcher.contract.encoding import decode
from launcher.contract.errors import UserError
from launcher.contract.paths import unquoted
from launcher.contract.translation import _, format_number

KB = 1024
MB = 1024 * KB


def read_bytes(path: str | Path, limit: int = 16 * MB) -> bytes:
    """Read a file. Raises UserError if it is missing, unreadable or larger than `limit` bytes."""
    try:
        path = os.path.expanduser(unquoted(path) if isinstance(path, str) else path)
        if not stat.S_ISREG(os.stat(path).st_mode):  # a pipe or a device could block for ever
            raise UserError(_("{file} is not a file.").format(file=path))
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except (FileNotFoundError, ValueError):
        raise UserError(_("{file} does not exist.").format(file=path)) from None
    except OSError as error:
        message = _("{file} cannot be read: {reason}.")
        raise UserError(message.format(file=path, reason=error.strerror)) from None
    if len(data) > limit:
        size = _size_in_words(limit)
        raise UserError(_("{file} is too large: the limit is {size}.").format(file=path, size=size))
    return data


def _size_in_words(size: int) -> str:
    wording, unit = (_("{count} MB"), MB) if size >= MB else (_("{count} KB"), KB)
    return wording.format(count=format_number(round(size / unit, 3)))


def read_text(path: str | Path, limit: int = 16 * MB) -> str:
    """Read a file in UTF-8, UTF-16 or Windows-1252, with "\\n" for every kind of line end.

    Raises UserError if it is missing, unreadable, binary or larger than `limit` bytes.
    """
    text = decode(read_bytes(path, limit)).text
    if "\0" in text:
        raise UserError(_("{file} is binary, not a text file.").format(file=path))
    return text.replace("\r\n", "\n").replace("\r", "\n")
