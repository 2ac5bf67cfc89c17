"""Checks that a font's file has all that a browser asks for. This needs no library."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from launcher.contract.translation import _

MOST_MEGABYTES = 20
SIGNATURES = (b"\0\1\0\0", b"true", b"OTTO")  # how a TTF or an OTF starts
HEADER = struct.Struct(">4x H 6x")  # the number of tables
TABLE = struct.Struct(">4s 4x I I")  # a table's name, start and length
# A browser refuses a font that lacks one of these tables, or that has no outlines.
NEEDED_TABLES = ("cmap", "head", "hhea", "hmtx", "maxp", "name", "OS/2", "post")
OUTLINE_TABLES = ("glyf", "CFF ", "CFF2")


def read_font(path: Path) -> bytes:
    """Read a font's file. Raise a ValueError that says why if a browser would not take it."""
    name = path.name
    with path.open("rb") as file:
        if file.read(4) not in SIGNATURES:
            raise ValueError(_("“{file}” is not a TTF or OTF font.").format(file=name))
    if path.stat().st_size > MOST_MEGABYTES * 2**20:
        message = _("The font “{file}” is too large: at most {mb} MB.")
        raise ValueError(message.format(file=name, mb=MOST_MEGABYTES))
    data = path.read_bytes()
    tables = tables_of(data)
    missing = [table for table in NEEDED_TABLES if table not in tables]
    if tables.isdisjoint(OUTLINE_TABLES):
        missing.append(OUTLINE_TABLES[0])
    if missing:
        message = _("The font “{file}” is incomplete: it has no “{table}” table.")
        raise ValueError(message.format(file=name, table=missing[0]))
    return data


def tables_of(data: bytes) -> set[str]:
    """Return the names of a font's tables. Raise OSError if the file ends before one does."""
    (count,) = HEADER.unpack_from(data)
    names = set()
    for number in range(count):
        name, start, length = TABLE.unpack_from(data, HEADER.size + number * TABLE.size)
        if start + length > len(data):
            raise OSError("the file is cut short")
        names.add(name.decode("latin-1"))
    return names


@contextmanager
def naming_damage(path: Path) -> Iterator[None]:
    """Turn an error in reading a font into a ValueError that names its file."""
    try:
        yield
    except (OSError, struct.error) as error:
        reason = getattr(error, "strerror", None) or error  # without the file's whole path
        message = _("The font “{file}” is damaged, or cannot be read: {reason}")
        raise ValueError(message.format(file=path.name, reason=reason)) from None
