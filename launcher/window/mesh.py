"""Turns a shape into triangles, in pixels."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pyglet.extlibs.earcut import earcut
from pyglet.image import Texture

from launcher.contract.drawing import palette, shapes
from launcher.contract.drawing.colors import RGBA, rgba
from launcher.contract.drawing.pictures import own_picture
from launcher.contract.drawing.shapes import Box, Point, Shape
from launcher.ui.text_field import EditedText
from launcher.window import fonts
from launcher.window.shader import GLYPH, PICTURE, SOLID, VERTEX
from launcher.window.textures import texture_of

Piece = tuple[Texture | None, bytes]  # and its vertices
CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
SMALLEST_TEXT, LARGEST_TEXT = 4, 400  # in pixels
SELECTION = rgba(palette.OUTLINE)
CAPITAL_HEIGHT = 0.72  # times the font size


class Place(NamedTuple):
    """Where a canvas is in the window, and how much it is enlarged."""

    x: float
    y: float
    scale: float

    def point(self, x: float, y: float) -> Point:
        return self.x + x * self.scale, self.y + y * self.scale

    def pixels(self, box: Box) -> tuple[int, int, int, int]:
        """Left, bottom, right and top on whole pixels, so that neighbours leave no seam."""
        left, bottom = map(round, self.point(box.x, box.y))
        right, top = map(round, self.point(box.x + box.width, box.y + box.height))
        return left, bottom, max(right, left + 1), max(top, bottom + 1)

    def thickness(self, outline: float) -> int:
        return max(1, round(outline * self.scale)) if outline else 0


def pieces_of(shape: Shape, place: Place) -> list[Piece]:
    match shape:
        case shapes.Rect() if shape.width and shape.height:
            left, bottom, right, top = place.pixels(shape.box)
            if not (shape.radius or shape.outline):  # no soft edge: fewer pixels to work out
                corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
                return [(None, _quad([(x, y, 0, 0) for x, y in corners], SOLID, shape.color))]
            half = (right - left) / 2, (top - bottom) / 2
            box = (*half, min(shape.radius * place.scale, *half), place.thickness(shape.outline))
            return [_round_box((left + half[0], bottom + half[1]), box, shape.color)]
        case shapes.Circle() if shape.radius > 0:
            radius = shape.radius * place.scale
            box = (radius, radius, radius, place.thickness(shape.outline))
            return [_round_box(place.point(shape.x, shape.y), box, shape.color)]
        case shapes.Line():
            ends = place.point(*shape.start), place.point(*shape.end)
            return [_stroke(*ends, max(1, shape.width * place.scale), shape.color)]
        case shapes.Polygon():
            return list(_polygon(shape, place))
        case EditedText():
            return [_caret(shape, place), *_text(shape, place)]
        case shapes.Text() if shape.size * place.scale >= SMALLEST_TEXT:
            return list(_text(shape, place))
        case shapes.Image():
            return _image(shape, place)
    return []


def _quad(corners: Sequence[Sequence[float]], box: Sequence[float], color: RGBA) -> bytes:
    a, b, c, d = [VERTEX.pack(*corner, *box, *color) for corner in corners]
    return a + b + c + a + c + d


def _round_box(center: Point, box: Sequence[float], color: RGBA, angle: float = 0) -> Piece:
    (x, y), cos, sin = center, math.cos(angle), math.sin(angle)
    # One pixel wider than the box, for its soft edge.
    points = [(across * (box[0] + 1), up * (box[1] + 1)) for across, up in CORNERS]
    corners = [(x + u * cos - v * sin, y + u * sin + v * cos, u, v) for u, v in points]
    return None, _quad(corners, (*box[:2], max(0, box[2]), box[3]), color)


def _stroke(start: Point, end: Point, width: float, color: RGBA) -> Piece:
    (x1, y1), (x2, y2) = start, end
    box = ((math.dist(start, end) + width) / 2, width / 2, width / 2, 0)
    return _round_box(((x1 + x2) / 2, (y1 + y2) / 2), box, color, math.atan2(y2 - y1, x2 - x1))


def _polygon(shape: shapes.Polygon, place: Place) -> Iterator[Piece]:
    points = [place.point(*point) for point in shape.points]
    order = earcut([number for point in points for number in point])  # type: ignore[no-untyped-call]
    yield None, b"".join(VERTEX.pack(*points[i], 0, 0, *SOLID, *shape.color) for i in order)
    if shape.color[3] == 255:  # a hairline smooths the sides, but would show through glass
        for start, end in shape.edges():
            yield _stroke(place.point(*start), place.point(*end), 1, shape.color)


def _textured(
    texture: Texture, sides: Sequence[float], kind: Sequence[float], color: RGBA
) -> Piece:
    left, bottom, right, top = sides
    points, uv = [(left, bottom), (right, bottom), (right, top), (left, top)], texture.tex_coords
    corners = [(*point, *uv[3 * i : 3 * i + 2]) for i, point in enumerate(points)]
    return getattr(texture, "owner", texture), _quad(corners, kind, color)


def _caret(shape: EditedText, place: Place) -> Piece:
    """Or the ground behind the whole text, if that is selected."""
    wanted, room = round(shape.size * place.scale), (shape.width or 0) * place.scale
    size, _lines = fonts.fit(shape.text, max(SMALLEST_TEXT, wanted), shape.bold, room, 1)
    before = fonts.measure(shape.text[: shape.caret], size, shape.bold)
    x, y = place.point(shape.x, shape.y)
    if shape.selected:
        return _round_box((x + before / 2, y), (before / 2 + 3, size * 0.8, 3, 0), SELECTION)
    return _round_box((round(x + before), y), (1, size * 0.7, 0, 0), rgba(palette.TEXT))


def _text(shape: shapes.Text, place: Place) -> Iterator[Piece]:
    wanted = min(round(shape.size * place.scale), LARGEST_TEXT)
    width = shape.width * place.scale if shape.width else None
    size, lines = fonts.fit(shape.text, wanted, shape.bold, width, max(1, shape.lines))
    anchor_x, middle = place.point(shape.x, shape.y)
    for number, line in enumerate(lines):
        x = round(anchor_x - fonts.measure(line, size, shape.bold) * shapes.ANCHORS[shape.align])
        y = round(middle - size * (CAPITAL_HEIGHT / 2 + number * shapes.LINE_HEIGHT))
        for glyph, shift in zip(*fonts.font(size, shape.bold).get_glyphs(line), strict=True):
            left, bottom, right, top = glyph.vertices
            dx, dy = x + round(shift.x_offset), y + round(shift.y_offset)
            sides = left + dx, bottom + dy, right + dx, top + dy
            yield _textured(glyph, sides, GLYPH, shape.color)
            x += round(glyph.advance + shift.x_advance)


def _image(shape: shapes.Image, place: Place) -> list[Piece]:
    left, bottom, right, top = sides = place.pixels(shape.box)
    try:
        texture = texture_of(shape.path, shape.changed, right - left, top - bottom)
    except ValueError:
        # The file was spoilt after it was checked. Checked again, it fails at the view's own line.
        own_picture.cache_clear()
        return []
    return [_textured(texture, sides, PICTURE, shape.color)]
