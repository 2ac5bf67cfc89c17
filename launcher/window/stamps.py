"""Makes the stamps that take some work: those of texts, polygons and pictures."""

from collections.abc import Iterator

from pyglet.extlibs.earcut import earcut
from pyglet.image import Texture

from launcher.contract.drawing.pictures import Look, forget_pictures
from launcher.contract.drawing.shapes import ANCHORS, LINE_HEIGHT, Polygon, Text
from launcher.ui.toolkit.text_field import EditedText
from launcher.ui.toolkit.text_fitting import pixels_of
from launcher.window import fonts
from launcher.window.shader import CARET, LETTER, LINE, PLAIN, SHARP, SMOOTH, STYLE, TRIANGLE
from launcher.window.textures import Textures

Style = tuple[Texture | None, bytes]  # a stamp without its pose, and the texture that it needs
CAPITAL_HEIGHT = 0.72  # times the font size
NO_TEXTURE = (0, 0, 0, 0)


def polygon_stamps(shape: Polygon) -> bytes:
    """Cut a polygon into triangles, and return their stamps."""
    order = earcut([number for point in shape.points for number in point])  # type: ignore[no-untyped-call]
    corners = [shape.points[index] for index in order]
    triangles = zip(corners[::3], corners[1::3], corners[2::3], strict=True)
    stamps = [PLAIN.pack(*a, TRIANGLE, *b, *c, *shape.color) for a, b, c in triangles]
    if shape.color[3] == 255:  # a thin line smooths each side, but would show if it is translucent
        stamps += [PLAIN.pack(*a, LINE, *b, 0, 0, *shape.color) for a, b in shape.edges()]
    return b"".join(stamps)


def text_styles(shape: Text, zoom: float) -> Iterator[Style]:
    """Lay a text out, and give the style of each letter. None depends on where the text is."""
    if not (wanted_size := pixels_of(shape.size, zoom)):
        return
    width = shape.width * zoom if shape.width else None
    size, lines = fonts.fit(shape.text, wanted_size, shape.bold, width, max(1, shape.lines))
    if isinstance(shape, EditedText):
        box = shape.caret_box(fonts.measure(shape.text[: shape.caret], size, shape.bold), size)
        yield None, STYLE.pack(CARET, *box, *NO_TEXTURE, *shape.caret_color)
    for number, line in enumerate(lines):
        x = -round(fonts.measure(line, size, shape.bold) * ANCHORS[shape.align])
        y = -round(size * (CAPITAL_HEIGHT / 2 + number * LINE_HEIGHT))
        for glyph, shift in zip(*fonts.font(size, shape.bold).get_glyphs(line), strict=True):
            left, bottom, right, top = glyph.vertices
            dx, dy = x + round(shift.x_offset), y + round(shift.y_offset)
            sides = left + dx, bottom + dy, right + dx, top + dy
            texture, coordinates = glyph.owner, glyph.tex_coords
            # pyglet gives x, y and z for four corners, from 0 to 1. We need two, in pixels.
            first = coordinates[0] * texture.width, coordinates[1] * texture.height
            opposite = coordinates[6] * texture.width, coordinates[7] * texture.height
            yield texture, STYLE.pack(LETTER, *sides, *first, *opposite, *shape.color)
            x += round(glyph.advance + shift.x_advance)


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
    x_ratio, y_ratio = region.width / picture.width, region.height / picture.height
    x1, x2 = region.x + left * x_ratio, region.x + (left + width) * x_ratio
    y2 = region.y + region.height - top * y_ratio
    y1 = y2 - height * y_ratio
    if look.flip != (look.width < 0):
        x1, x2 = x2, x1
    if look.height < 0:
        y1, y2 = y2, y1
    kind = SMOOTH if look.smooth else SHARP
    numbers = look.width, look.height, look.anchor, 0
    return region.owner, STYLE.pack(kind, *numbers, x1, y1, x2, y2, 255, 255, 255, look.opacity)
