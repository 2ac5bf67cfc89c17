"""Makes the stamps that take some work: those of texts, polygons and pictures."""

import math
from collections.abc import Iterator

from pyglet.extlibs.earcut import earcut
from pyglet.image import Texture, TextureRegion

from launcher.contract.drawing.colors import RGBA
from launcher.contract.drawing.fonts import refuse_font
from launcher.contract.drawing.pictures import Look, forget_pictures
from launcher.contract.drawing.shapes import ANCHORS, MEASURED_SIZE, Font, Polygon, Text
from launcher.ui.toolkit.text_field import EditedText
from launcher.ui.toolkit.text_fitting import baseline, pixels_of, place_letters
from launcher.window import fonts
from launcher.window.shader import CARET, LETTER, LINE, PLAIN, SHARP, SMOOTH, STYLE, TRIANGLE
from launcher.window.textures import Textures

Style = tuple[Texture | None, bytes]  # a stamp without its pose, and the texture that it needs
NO_TEXTURE = (0, 0, 0, 0)
SPARE_SIZE = 50  # in pixels: a letter that a plugin's font lacks is measured at this size


def polygon_stamps(shape: Polygon) -> bytes:
    """Cut a polygon into triangles, and return their stamps."""
    order = earcut([number for point in shape.points for number in point])  # type: ignore[no-untyped-call]
    corners = [shape.points[index] for index in order]
    triangles = zip(corners[::3], corners[1::3], corners[2::3], strict=True)
    stamps = [PLAIN.pack(*a, TRIANGLE, *b, *c, *shape.color) for a, b, c in triangles]
    if shape.color[3] == 255:  # a thin line smooths each side, but would show if it is translucent
        stamps += [PLAIN.pack(*a, LINE, *b, 0, 0, *shape.color) for a, b in shape.edges()]
    return b"".join(stamps)


def text_styles(shape: Text, zoom: float, textures: Textures) -> Iterator[Style]:
    """Lay a text out, and give the style of each letter. None depends on where the text is."""
    if not (wanted_size := pixels_of(shape.size, zoom)):
        return
    if shape.font:
        try:
            yield from _own_font_styles(shape, shape.font, zoom, textures)
        except ValueError as error:  # it was spoilt after it was checked, or fails at this size
            refuse_font(shape.font, str(error))
        return
    width = shape.width * zoom if shape.width else None
    size, lines = fonts.fit(shape.text, wanted_size, shape.bold, width, max(1, shape.lines))
    if isinstance(shape, EditedText):
        box = shape.caret_box(fonts.measure(shape.text[: shape.caret], size, shape.bold), size)
        yield None, STYLE.pack(CARET, *box, *NO_TEXTURE, *shape.caret_color)
    for number, line in enumerate(lines):
        x = -round(fonts.measure(line, size, shape.bold) * ANCHORS[shape.align])
        yield from _usual_font_styles(line, x, -baseline(size, number), size, shape)


def _usual_font_styles(line: str, x: int, y: int, size: int, shape: Text) -> Iterator[Style]:
    """Give the styles of a line that starts so many pixels right of and above its text's place."""
    for glyph, shift in zip(*fonts.font(size, shape.bold).get_glyphs(line), strict=True):
        left, bottom, right, top = glyph.vertices
        dx, dy = x + round(shift.x_offset), y + round(shift.y_offset)
        yield _letter_style(glyph, (left + dx, bottom + dy, right + dx, top + dy), shape.color)
        x += round(glyph.advance + shift.x_advance)


def _own_font_styles(shape: Text, font: Font, zoom: float, textures: Textures) -> Iterator[Style]:
    """Give the styles of a text in a plugin's font. A letter that it lacks has the usual font."""
    from launcher.contract.drawing.font_file import width_of  # Pillow is slow to load

    def any_width(letter: str) -> float:
        if (width := width_of(font, letter)) is not None:
            return width
        return fonts.measure(letter, SPARE_SIZE, shape.bold) * MEASURED_SIZE / SPARE_SIZE

    size, letters = place_letters(shape, zoom, any_width)
    for letter, x, down in letters:
        if width_of(font, letter) is None:
            yield from _usual_font_styles(letter, x, -down, size, shape)
        else:
            region = textures.region_of_letter(font, letter, size, shape.bold)
            left, bottom = x - region.anchor_x, -down - region.anchor_y
            sides = left, bottom, left + region.width, bottom + region.height
            yield _letter_style(region, sides, shape.color)


def _letter_style(region: TextureRegion, sides: tuple[float, ...], color: RGBA) -> Style:
    texture, coordinates = region.owner, region.tex_coords
    # pyglet gives x, y and z for four corners, from 0 to 1. We need two, in pixels.
    first = coordinates[0] * texture.width, coordinates[1] * texture.height
    opposite = coordinates[6] * texture.width, coordinates[7] * texture.height
    return texture, STYLE.pack(LETTER, *sides, *first, *opposite, *color)


def image_style(look: Look, zoom: float, textures: Textures) -> Style:
    """Load a picture into a texture, and return the style that shows it."""
    picture = look.picture
    left, top, width, height = look.part
    scales = abs(look.width) * zoom / width, abs(look.height) * zoom / height
    try:
        region = textures.region_of(picture, *scales)
    except ValueError:
        # The file was spoilt after it was checked. Checked again, it fails at the view's own line.
        forget_pictures()
        return None, bytes(STYLE.size)
    # Find the part's corners in the texture, where the picture may be shrunk and y goes up.
    x1, x2 = _span(left, width, picture.width, region.width)
    y1, y2 = _span(picture.height - top - height, height, picture.height, region.height)
    x1, y1, x2, y2 = region.x + x1, region.y + y1, region.x + x2, region.y + y2
    if look.flip != (look.width < 0):
        x1, x2 = x2, x1
    if look.height < 0:
        y1, y2 = y2, y1
    kind = SMOOTH if look.smooth else SHARP
    numbers = look.width, look.height, look.anchor, 0
    return region.owner, STYLE.pack(kind, *numbers, x1, y1, x2, y2, 255, 255, 255, look.opacity)


def _span(start: float, length: float, side: int, shrunk_side: int) -> tuple[float, float]:
    """Give where a part starts and ends, along one side of a picture that may have been shrunk.

    A shrunk pixel that the part shares with its neighbour on the sheet is left out.
    """
    low, high = start * shrunk_side / side, (start + length) * shrunk_side / side
    if shrunk_side < side and math.ceil(low) < math.floor(high):
        return math.ceil(low), math.floor(high)
    return low, high
