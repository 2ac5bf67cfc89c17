"""`pygame.font`: a font at one size, which measures a line and makes its marks."""

import math
import os
from typing import Any

from msgspec.structs import replace

from launcher import Canvas

from .colors import RGBA, rgba
from .images import find_file, program_folder
from .marks import SOFT_EDGE, Block, Mark, Motion, Sides, cannot_reshape, sides_around
from .places import length_of
from .surface import SRCALPHA, Surface
from .typeface import DEFAULT, FONT_ENDINGS, Typeface, own_typeface, system_typeface

__all__ = ["Font", "SysFont", "get_default_font", "get_init", "init", "quit"]

DEFAULT_FILE = "freesansbold.ttf"
MIDDLE = 0.36  # times the size: so far above its baseline is the y that `canvas.text` takes


class Words(Mark, frozen=True):
    """One line of text. Its baseline starts at (x, y)."""

    text: str
    x: float
    y: float
    size: float
    length: float
    file: str | None
    bold: bool
    italic: bool
    angle: float = 0
    outline: float = 0
    outline_color: RGBA = (0, 0, 0, 255)
    gradient: RGBA | None = None

    def sides(self) -> Sides:
        top, bottom = -self.size, 0.3 * self.size  # an estimate
        motion = Motion(self.x, self.y, angle=self.angle)
        corners = [motion.of(x, y) for x in (0, self.length) for y in (top, bottom)]
        return sides_around(corners, self.outline)

    def strength(self) -> float:
        return SOFT_EDGE * self.color[3] / 255

    def moved(self, motion: Motion) -> Mark:
        is_mirrored = motion.x_scale < 0 or motion.y_scale < 0
        if is_mirrored or ((self.angle or self.file) and not motion.is_even):
            raise cannot_reshape()
        x, y = motion.of(self.x, self.y)
        size, length = self.size * motion.y_scale, self.length * motion.x_scale
        angle, outline = self.angle + motion.angle, self.outline * motion.y_scale
        return replace(self, x=x, y=y, size=size, length=length, angle=angle, outline=outline)

    def cut(self, box: Sides) -> Mark:
        """Stay whole if only the room above and below the letters is cut."""
        left, top, right, bottom = self.sides()
        if max(box[0] - left, box[1] - top, right - box[2], bottom - box[3]) > self.size / 2:
            raise cannot_reshape()
        return self

    def faded(self, opacity: float) -> "Words":
        def fade(color: RGBA) -> RGBA:
            return *color[:3], round(color[3] * opacity)

        colors = {"color": fade(self.color), "outline_color": fade(self.outline_color)}
        return replace(self, **colors, gradient=self.gradient and fade(self.gradient))

    def paint(self, canvas: Canvas, height: int) -> None:
        x, y = Motion(self.x, self.y, angle=self.angle).of(0, -MIDDLE * self.size)
        canvas.text(
            self.text,
            x,
            height - y,
            self.size,
            self.color,
            bold=self.bold,
            font=self.file,
            angle=self.angle,
            italic=self.italic,
            outline=self.outline,
            outline_color=self.outline_color,
            gradient=self.gradient,
            stretch=None if self.file else self.length,
        )


class Font:
    """A typeface at a size."""

    def __init__(self, name: Any = None, size: float = 12) -> None:
        self._typeface = _typeface_named(name)
        self._pixels = max(1, int(length_of(size) * self._typeface.shrink))
        self.bold = self.italic = self.underline = False

    def size(self, text: str) -> tuple[int, int]:
        """Give the width and the height of a line."""
        widths = [self._typeface.width_of(letter) * self._pixels for letter in text]
        width = round(sum(widths)) if self._typeface.file else sum(map(round, widths))
        return width, self.get_height()

    def get_height(self) -> int:
        return math.ceil(self._typeface.height * self._pixels)

    def get_linesize(self) -> int:
        return math.ceil(self._typeface.spacing * self._pixels)

    def get_ascent(self) -> int:
        return math.ceil(self._typeface.ascent * self._pixels)

    def get_descent(self) -> int:
        return self.get_ascent() - self.get_height()

    def set_bold(self, value: bool) -> None:
        self.bold = bool(value)

    def set_italic(self, value: bool) -> None:
        self.italic = bool(value)

    def set_underline(self, value: bool) -> None:
        self.underline = bool(value)

    def render(self, text: str, antialias: bool, color: Any, background: Any = None) -> Surface:
        surface = Surface(self.size(text := text or ""), SRCALPHA)
        if background is not None:
            surface.fill(background)
        for mark in self.marks(text, 0, 0, rgba(color)):
            surface.add(mark)
        return surface

    def marks(self, line: str, left: float, top: float, color: RGBA, **effects: Any) -> list[Mark]:
        """Make the marks of a line, given its top left corner."""
        face, length, y = self._typeface, self.size(line)[0], top + self.get_ascent()
        style = face.file, face.bold or self.bold, self.italic
        marks: list[Mark] = []
        if line.strip():
            marks.append(Words(color, line, left, y, self._pixels, length, *style, **effects))
        if self.underline:
            y += round(self._pixels / 10)
            marks.append(Block(color, left, y, left + length, y + max(1, self._pixels // 15)))
        return marks


def SysFont(name: Any, size: float, bold: bool = False, italic: bool = False) -> Font:
    font = Font(system_typeface(name, bold), size)
    font.bold, font.italic = bool(bold), bool(italic)
    return font


def init() -> None:
    """Do nothing: fonts are always ready."""


quit = init


def get_init() -> bool:
    return True


def get_default_font() -> str:
    return DEFAULT_FILE


def _typeface_named(name: Any) -> Typeface:
    if isinstance(name, Typeface):
        return name
    if name is None or name == DEFAULT_FILE:
        return DEFAULT
    folder = program_folder()
    return own_typeface(folder, find_file(folder, "", os.fspath(name), FONT_ENDINGS))
