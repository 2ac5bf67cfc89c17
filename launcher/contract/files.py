"""Finds a plugin's own files, and writes a file so that it is never left half written."""

import os
import shutil
from functools import lru_cache
from pathlib import Path
from unicodedata import normalize

from launcher.contract.errors import UserError, shortened
from launcher.contract.translation import _


@lru_cache(maxsize=256)
def own_file(folder: str | Path, name: str) -> Path:
    """Find a file in a plugin's folder. Raise ValueError if it is missing, or lies outside."""
    is_relative = not Path(name).anchor
    if folder and is_relative:
        path = _as_on_disk(Path(folder), name).resolve()
        if path.is_relative_to(Path(folder).resolve()) and path.is_file():
            return path
    message = _("there is no file {name} in the plugin's folder")
    raise ValueError(message.format(name=shortened(repr(name), 200)))


def _as_on_disk(folder: Path, name: str) -> Path:
    """Join a folder and a name, with its accents as the disk has them: macOS may split é in two."""
    path = folder
    for part in Path(name).parts:
        spellings = part, normalize("NFC", part), normalize("NFD", part)
        path /= next((spelling for spelling in spellings if os.path.exists(path / spelling)), part)
    return path


def write_file(path: Path, data: bytes) -> None:
    """Write a file, all or nothing. If that fails, raise a UserError that says why."""
    try:
        replace_file(path, data)
    except OSError as error:
        raise not_written(path, error) from None


def not_written(path: Path, error: OSError) -> UserError:
    """Make the error that says why a file cannot be written."""
    message = _("{file} cannot be written: {reason}.")
    return UserError(message.format(file=path, reason=error.strerror or error))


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
