"""Keeps a file that a player has brought, such as a level, for a mode's `add_level`."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from launcher.contract.errors import UserError, printable
from launcher.contract.files import not_written, replace_file
from launcher.contract.translation import _

LONGEST_STEM = 40
WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def keep_file(
    folder: Path,
    name: str,
    data: bytes,
    reads: Callable[[Path], object],
    suffixes: Sequence[str] = (".txt",),
) -> Path:
    """Write a file in a folder, unless `reads(path)` raises UserError. Give its path.

    The name is made safe for any system, ends in one of `suffixes`, and replaces no other file.
    """
    words = re.findall(r"[\w'-]+", unicodedata.normalize("NFC", Path(name).stem))
    stem = " ".join(words)[:LONGEST_STEM].strip() or _("Untitled")
    suffix = Path(name).suffix.lower()
    file = folder / (stem + (suffix if suffix in suffixes else suffixes[0]))
    try:
        file = _free_path(file, data)
        _try_reading(file.name, data, reads, shown_name=printable(name))
        if not file.exists():
            folder.mkdir(parents=True, exist_ok=True)
            replace_file(file, data)
    except OSError as error:
        raise not_written(file, error) from None
    return file


def _free_path(wanted: Path, data: bytes) -> Path:
    """Add a number to a file's name until it is free, or is that of a file with the same data."""
    taken = {path.stem.casefold(): path for path in wanted.parent.glob("*")}
    path, numbers = wanted, count(2)
    while (other := taken.get(path.stem.casefold())) or WINDOWS_DEVICE.fullmatch(path.stem):
        if other and other.suffix == path.suffix and other.read_bytes() == data:
            return other
        path = wanted.with_stem(f"{wanted.stem} {next(numbers)}")
    return path


def _try_reading(name: str, data: bytes, reads: Callable[[Path], object], shown_name: str) -> None:
    """Give `reads` a temporary copy. Its error names the file as the player knows it."""
    with TemporaryDirectory() as folder:
        copy = Path(folder, name)
        copy.write_bytes(data)
        try:
            reads(copy)
        except UserError as error:
            message = str(error).replace(str(copy), name)
            raise UserError(message.replace(name, shown_name, 1)) from None
