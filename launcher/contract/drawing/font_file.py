"""Reads font files with Pillow. That is slow to load, so import this only when needed.

pyglet's own fonts would not do: it finds one by its family's name, which two files may share, and
it never frees one.
"""

import math
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from launcher.contract.drawing.shapes import MEASURED_SIZE, Font
from launcher.contract.translation import _

MOST_MEGABYTES = 20
USUAL_LETTERS = bytes([*range(32, 127), *range(160, 256)]).decode("cp1252") + "œŒ€…’"
SIGNATURES = (b"\0\1\0\0", b"true", b"OTTO")  # how a TTF or an OTF starts
HEADER = struct.Struct(">4x H 6x")  # the number of tables
TABLE = struct.Struct(">4s 4x I I")  # a table's name, start and length
# A browser refuses a font that lacks one of these tables, or that has no outlines.
NEEDED_TABLES = ("cmap", "head", "hhea", "hmtx", "maxp", "name", "OS/2", "post")
OUTLINE_TABLES = ("glyf", "CFF ", "CFF2")
NO_LETTER = "\uffff"  # no font has it, so it gives the font's sign for a missing letter
TRIAL_SIZE = 24  # in pixels
LARGEST_LETTER = 8  # times the font's size: only a damaged font has a wider or taller one
BOLD_STROKE = 1 / 64  # times the font's size: about what a browser adds on each side
NORMAL_WEIGHT = 400


class Letter(NamedTuple):
    """A letter's pixels. `left` and `bottom` are from the point of the baseline where it starts."""

    left: int
    bottom: int
    width: int
    height: int
    pixels: bytes  # for OpenGL: white with an opacity, and the bottom row first


def check_letters(font: Font, letters: str) -> None:
    """Raise a ValueError that says why if the font cannot draw one of these letters."""
    for letter in dict.fromkeys(letters):
        width_of(font, letter)


@lru_cache(maxsize=8192)
def width_of(font: Font, letter: str) -> float | None:
    """Return a letter's width at MEASURED_SIZE, or None if the font lacks it."""
    with _naming_damage(font):
        face = _face(font, MEASURED_SIZE)
        width, image = face.getlength(letter), draw_letter(font, letter, TRIAL_SIZE, False)
        if letter == " " and not any(image.pixels[3::4]):  # that sign may be blank too
            return width
        missing = face.getlength(NO_LETTER), draw_letter(font, NO_LETTER, TRIAL_SIZE, False)
        return None if (width, image) == missing else width


def draw_letter(font: Font, letter: str, size: int, bold: bool) -> Letter:
    """Draw a letter in a font of so many pixels. Raise a ValueError if the font is damaged."""
    stroke = size * BOLD_STROKE if bold else 0
    with _naming_damage(font):
        face = _face(font, size)
        box = face.getbbox(letter, anchor="ls", stroke_width=math.ceil(stroke))
        left, top, right, bottom = map(int, box)  # y goes down
        width, height = max(1, right - left), max(1, bottom - top)
        if max(width, height) > LARGEST_LETTER * size + 2:
            raise OSError("a letter is too large")
        opacity = Image.new("L", (width, height))
        pen = ImageDraw.Draw(opacity)
        pen.text((-left, -top), letter, 255, face, anchor="ls", stroke_width=stroke)
    image = Image.new("RGBA", opacity.size, "white")
    image.putalpha(opacity.transpose(Image.Transpose.FLIP_TOP_BOTTOM))
    return Letter(left, -top - height, width, height, image.tobytes())


@lru_cache(maxsize=6)  # few, since each holds a copy of its file
def _face(font: Font, size: int) -> ImageFont.FreeTypeFont:
    """Open a font at one size.

    FreeType gets bytes, not a path: it would crash if the file were saved again while it is open.
    """
    data = BytesIO(_read(font))
    face = ImageFont.FreeTypeFont(data, size, layout_engine=ImageFont.Layout.BASIC)
    if "fvar" in _tables_of(data.getvalue()):  # a variable font may start at its thinnest
        axes = face.get_variation_axes()
        values = [NORMAL_WEIGHT if axis["name"] == b"Weight" else axis["default"] for axis in axes]
        face.set_variation_by_axes([value or 0 for value in values])
    return face


def _read(font: Font) -> bytes:
    """Read a font's file. Raise a ValueError that says why if a browser would not take it."""
    name = font.path.name
    with font.path.open("rb") as file:
        if file.read(4) not in SIGNATURES:
            raise ValueError(_("“{file}” is not a TTF or OTF font.").format(file=name))
    if font.path.stat().st_size > MOST_MEGABYTES * 2**20:
        message = _("The font “{file}” is too large: at most {mb} MB.")
        raise ValueError(message.format(file=name, mb=MOST_MEGABYTES))
    data = font.path.read_bytes()
    tables = _tables_of(data)
    missing = [table for table in NEEDED_TABLES if table not in tables]
    if tables.isdisjoint(OUTLINE_TABLES):
        missing.append(OUTLINE_TABLES[0])
    if missing:
        message = _("The font “{file}” is incomplete: it has no “{table}” table.")
        raise ValueError(message.format(file=name, table=missing[0]))
    return data


def _tables_of(data: bytes) -> set[str]:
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
def _naming_damage(font: Font) -> Iterator[None]:
    """Turn an error in reading a font into a ValueError that names its file."""
    try:
        yield
    except (OSError, struct.error) as error:
        reason = getattr(error, "strerror", None) or error  # without the file's whole path
        message = _("The font “{file}” is damaged, or cannot be read: {reason}")
        raise ValueError(message.format(file=font.path.name, reason=reason)) from None
