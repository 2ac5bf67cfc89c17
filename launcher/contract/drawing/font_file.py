"""Reads font files with Pillow. That is slow to load, so import this only when needed.

pyglet's own fonts would not do: it finds one by its family's name, which two files may share, and
it never frees one.
"""

import math
from functools import lru_cache
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from launcher.contract.drawing.font_tables import naming_damage, read_font, tables_of
from launcher.contract.drawing.shapes import MEASURED_SIZE, Font

USUAL_LETTERS = bytes([*range(32, 127), *range(160, 256)]).decode("cp1252") + "œŒ€…’"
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
    with naming_damage(font.path):
        face = _face(font, MEASURED_SIZE)
        width, image = face.getlength(letter), draw_letter(font, letter, TRIAL_SIZE, False)
        if letter == " " and not any(image.pixels[3::4]):  # that sign may be blank too
            return width
        missing = face.getlength(NO_LETTER), draw_letter(font, NO_LETTER, TRIAL_SIZE, False)
        return None if (width, image) == missing else width


def draw_letter(font: Font, letter: str, size: int, bold: bool) -> Letter:
    """Draw a letter in a font of so many pixels. Raise a ValueError if the font is damaged."""
    stroke = size * BOLD_STROKE if bold else 0
    with naming_damage(font.path):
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
    data = BytesIO(read_font(font.path))
    face = ImageFont.FreeTypeFont(data, size, layout_engine=ImageFont.Layout.BASIC)
    if "fvar" in tables_of(data.getvalue()):  # a variable font may start at its thinnest
        axes = face.get_variation_axes()
        values = [NORMAL_WEIGHT if axis["name"] == b"Weight" else axis["default"] for axis in axes]
        face.set_variation_by_axes([value or 0 for value in values])
    return face
