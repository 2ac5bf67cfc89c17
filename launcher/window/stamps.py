"""Makes the stamps that take some work: those of polygons and pictures."""

import math

from pyglet.extlibs.earcut import earcut
from pyglet.image import Texture

from launcher.contract.drawing.pictures import ImageLook, forget_pictures
from launcher.contract.drawing.shapes import Polygon
from launcher.window.shader import LINE, PLAIN, SHARP, SMOOTH, STYLE, TRIANGLE
from launcher.window.textures import Textures

Style = tuple[Texture | None, bytes]  # a stamp without its pose, and the texture that it needs


def polygon_stamps(shape: Polygon) -> bytes:
    """Cut a polygon into triangles, and return their stamps."""
    order = earcut([number for point in shape.points for number in point])  # type: ignore[no-untyped-call]
    corners = [shape.points[index] for index in order]
    triangles = zip(corners[::3], corners[1::3], corners[2::3], strict=True)
    stamps = [PLAIN.pack(*a, TRIANGLE, *b, *c, *shape.color) for a, b, c in triangles]
    if shape.color[3] == 255:  # a thin line smooths each side, but would show if it is translucent
        stamps += [PLAIN.pack(*a, LINE, *b, 0, 0, *shape.color) for a, b in shape.edges()]
    return b"".join(stamps)


def image_style(look: ImageLook, zoom: float, textures: Textures) -> Style:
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
