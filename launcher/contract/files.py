"""Writes a file so that it is never left half written."""

import os
import shutil
from pathlib import Path

from launcher.contract.errors import UserError
from launcher.contract.translation import _


def write_file(path: Path, data: bytes) -> None:
    """Write a file, all or nothing. If that fails, raise a UserError that says why."""
    try:
        replace_file(path, data)
    except OSError as error:
        message = _("{file} cannot be written: {reason}.")
        raise UserError(message.format(file=path, reason=error.strerror)) from None


def replace_file(path: Path, data: bytes) -> None:
    """Write a file, all or nothing. If that fails, raise OSError.

    The data goes to a draft, which then takes the file's place. A symbolic link is followed, and
    the file keeps its permissions.
    """
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            if path.exists():
                path.open("ab").close()  # a read-only file must refuse, not be replaced
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
