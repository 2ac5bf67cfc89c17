"""Lays a text out, and makes the stamps of its letters. None depends on where the text is."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from pyglet.image import TextureRegion

from launcher.contract.drawing.colors import RGBA
from launcher.contract.drawing.fonts import refuse_font
from launcher.contract.drawing.shapes import (
    ANCHORS,
    GRADIENT_HEIGHT,
    MEASURED_SIZE,
    SLANT,
    Font,
    Text,
    TextEffects,
)
from launcher.ui.toolkit.text_field import EditedText
from launcher.ui.toolkit.text_fitting import (
    baseline,
    first_line,
    least_pixels,
    pixels_of,
    place_letters,
    widening,
)
from launcher.window import fonts
from launcher.window.shader import CARET, LETTER, STYLE
from launcher.window.stamps import Style
from launcher.window.textures import Textures

NO_TEXTURE = (0, 0, 0, 0)
SPARE_SIZE = 50  # in pixels: a letter that a plugin's font lacks is measured at this size
MOST_OUTLINE_COPIES = 24
GRADIENT_BANDS = 12


class Letter(NamedTuple):
    """A letter's pixels, and where they go: in pixels from its text's x and y."""

    region: TextureRegion
    left: float
    bottom: float
    right: float
    top: float
    baseline: int

    def style(self, color: RGBA, slant: float = 0, low: float = 0, high: float = 1) -> Style:
        """Give the style of the letter, or of the band between two shares of its height."""
        texture, corners = self.region.owner, self.region.tex_coords
        # pyglet gives x, y and z for four corners, from 0 to 1. We need two, in pixels.
        x1, y1 = corners[0] * texture.width, corners[1] * texture.height
        x2, y2 = corners[6] * texture.width, corners[7] * texture.height
        source = x1, y1 + (y2 - y1) * low, x2, y1 + (y2 - y1) * high
        height = self.top - self.bottom
        bottom, top = self.bottom + height * low, self.bottom + height * high
        lean = slant * ((bottom + top) / 2 - self.baseline)
        sides = self.left + lean, bottom, self.right + lean, top
        return texture, STYLE.pack(LETTER + slant, *sides, *source, *color)

    def moved(self, dx: float, dy: float) -> "Letter":
        sides = self.left + dx, self.bottom + dy, self.right + dx, self.top + dy
        return Letter(self.region, *sides, self.baseline + round(dy))


def text_styles(shape: Text, zoom: float, textures: Textures) -> Iterator[Style]:
    """Give the styles that paint a text."""
    if not (size := pixels_of(shape.size, zoom)):
        return
    letters: list[Letter] = []
    if shape.font:
        try:
            letters, wider = _own_font_letters(shape, shape.font, zoom, textures)
        except ValueError as error:  # it was spoilt after it was checked, or fails at this size
            refuse_font(shape.font, str(error))
            return
    else:
        width = shape.width * zoom if shape.width else None
        most, least = max(1, shape.lines), least_pixels(shape, zoom)
        size, lines = fonts.fit(shape.text, size, shape.bold, width, most, least)
        if isinstance(shape, EditedText):
            box = shape.caret_box(fonts.measure(shape.text[: shape.caret], size, shape.bold), size)
            yield None, STYLE.pack(CARET, *box, *NO_TEXTURE, *shape.caret_color)
        for number, line in enumerate(lines):
            x = -round(fonts.measure(line, size, shape.bold) * ANCHORS[shape.align])
            y = -baseline(size, first_line(shape, len(lines)) + number)
            letters += _usual_font_letters(line, x, y, size, shape.bold)
        wider = widening(shape, zoom, lambda line: fonts.measure(line, size, shape.bold))
    if shape.effects:
        letters = [old._replace(left=old.left * wider, right=old.right * wider) for old in letters]
        yield from _styles_with_effects(letters, shape, shape.effects, zoom)
    else:
        yield from (letter.style(shape.color) for letter in letters)


def _usual_font_letters(line: str, x: int, y: int, size: int, bold: bool) -> Iterator[Letter]:
    """Place a line that starts so many pixels right of and above its text's place."""
    for glyph, shift in zip(*fonts.font(size, bold).get_glyphs(line), strict=True):
        left, bottom, right, top = glyph.vertices
        dx, dy = x + round(shift.x_offset), y + round(shift.y_offset)
        yield Letter(glyph, left + dx, bottom + dy, right + dx, top + dy, y)
        x += round(glyph.advance + shift.x_advance)


def _own_font_letters(
    shape: Text, font: Font, zoom: float, textures: Textures
) -> tuple[list[Letter], float]:
    """Place a text in a plugin's font, and give its widening. The usual font fills its gaps."""
    from launcher.contract.drawing.font_file import width_of  # Pillow is slow to load

    def any_width(letter: str) -> float:
        if (width := width_of(font, letter)) is not None:
            return width
        return fonts.measure(letter, SPARE_SIZE, shape.bold) * MEASURED_SIZE / SPARE_SIZE

    size, places = place_letters(shape, zoom, any_width)
    letters: list[Letter] = []
    for letter, x, down in places:
        if width_of(font, letter) is None:
            letters += _usual_font_letters(letter, x, -down, size, shape.bold)
        else:
            region = textures.region_of_letter(font, letter, size, shape.bold)
            left, bottom = x - region.anchor_x, -down - region.anchor_y
            sides = left, bottom, left + region.width, bottom + region.height
            letters.append(Letter(region, *sides, -down))
    scale = size / MEASURED_SIZE
    return letters, widening(shape, zoom, lambda line: sum(map(any_width, line)) * scale)


def _styles_with_effects(
    letters: list[Letter], shape: Text, effects: TextEffects, zoom: float
) -> Iterator[Style]:
    slant = SLANT if effects.italic else 0
    if radius := effects.outline * zoom:  # an outline is made of copies, in a ring
        copies = min(MOST_OUTLINE_COPIES, 4 * math.ceil(1 + radius / 2))
        red, green, blue, opacity = effects.outline_color
        # About a third of the copies cover each pixel: together, they must have that opacity.
        color = red, green, blue, round(255 * (1 - (1 - opacity / 255) ** (3 / copies)))
        for number in range(copies):
            angle = math.tau * number / copies
            dx, dy = radius * math.cos(angle), radius * math.sin(angle)
            yield from (letter.moved(dx, dy).style(color, slant) for letter in letters)
    height = shape.size * zoom * GRADIENT_HEIGHT
    for letter in letters:
        if effects.gradient:
            yield from _gradient_styles(letter, shape.color, effects.gradient, height, slant)
        else:
            yield letter.style(shape.color, slant)


def _gradient_styles(
    letter: Letter, head: RGBA, foot: RGBA, height: float, slant: float
) -> Iterator[Style]:
    """Cut a letter into bands, whose colour changes from its baseline up to this height."""
    bottom, top = letter.bottom, letter.top
    steps = range(GRADIENT_BANDS + 1)
    rows = {letter.baseline + round(height * step / GRADIENT_BANDS) for step in steps}
    for low, high in pairwise(sorted({bottom, top} | {row for row in rows if bottom < row < top})):
        share = min(1, max(0, ((low + high) / 2 - letter.baseline) / height))
        pairs = zip(foot, head, strict=True)
        red, green, blue, opacity = (round(first + (last - first) * share) for first, last in pairs)
        band = (low - bottom) / (top - bottom), (high - bottom) / (top - bottom)
        yield letter.style((red, green, blue, opacity), slant, *band)
