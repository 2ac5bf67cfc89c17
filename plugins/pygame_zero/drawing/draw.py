"""`pygame.draw`, and the marks that stand for its shapes, on the pixels that pygame fills."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any

from launcher import _

from ..built_ins.rect import Rect
from ..errors import ScriptError, needs_pixels
from .colors import RGBA
from .marks import Block, Disc, Mark, Patch, Point, Stroke, sides_around
from .places import length_of, point_of, sides_of
from .surface import Surface, checked, rect_of

__all__ = ["aaline", "aalines", "arc", "circle", "ellipse", "line", "lines", "polygon", "rect"]

Side = tuple[Point, Point]
CURVE_STEPS = 48  # a whole ellipse has so many sides


def line_mark(color: RGBA, start: Point, end: Point, width: int) -> Mark:
    """Make a line between two pixels. A thick one is widened along x or y, as in pygame."""
    (x1, y1), (x2, y2) = start, end
    before, after = (width - 1) // 2, width // 2 + 1
    if x1 == x2:
        return Block(color, x1 - before, min(y1, y2), x1 + after, max(y1, y2) + 1)
    if y1 == y2:
        return Block(color, min(x1, x2), y1 - before, max(x1, x2) + 1, y1 + after)
    if width == 1:
        return Stroke(color, (x1 + 0.5, y1 + 0.5), (x2 + 0.5, y2 + 0.5))
    if abs(x2 - x1) <= abs(y2 - y1):
        y1, y2 = y1 + 0.5, y2 + 0.5
        corners = (x1 - before, y1), (x1 + after, y1), (x2 + after, y2), (x2 - before, y2)
    else:
        x1, x2 = x1 + 0.5, x2 + 0.5
        corners = (x1, y1 - before), (x1, y1 + after), (x2, y2 + after), (x2, y2 - before)
    return Patch(color, corners)


def rect(
    surface: Surface, color: Any, rect: Any, width: int = 0, border_radius: int = 0, **corners: int
) -> Rect:
    if corners:
        raise needs_pixels(min(corners))
    left, top, right, bottom = sides_of(rect)
    width, radius = length_of(width), max(0, length_of(border_radius))
    block = Block(checked(surface).ink(color), left, top, right, bottom, width, radius)
    return _put(surface, [block] if left < right and top < bottom and width >= 0 else [])


def circle(surface: Surface, color: Any, center: Any, radius: float, width: int = 0) -> Rect:
    radius, width = length_of(radius), length_of(width)
    disc = Disc(checked(surface).ink(color), *_pixel(center), radius, width)
    return _put(surface, [disc] if radius > 0 and width >= 0 else [])


def line(surface: Surface, color: Any, start_pos: Any, end_pos: Any, width: int = 1) -> Rect:
    return lines(surface, color, False, [start_pos, end_pos], width)


def lines(surface: Surface, color: Any, closed: bool, points: Any, width: int = 1) -> Rect:
    ink, pixels, width = checked(surface).ink(color), _pixels(points, 2), length_of(width)
    ends = pairwise(pixels + pixels[:1] if closed else pixels)
    return _put(surface, [line_mark(ink, start, end, width) for start, end in ends if width > 0])


def aaline(surface: Surface, color: Any, start_pos: Any, end_pos: Any, blend: int = 1) -> Rect:
    return line(surface, color, start_pos, end_pos)


def aalines(surface: Surface, color: Any, closed: bool, points: Any, blend: int = 1) -> Rect:
    return lines(surface, color, closed, points)


def polygon(surface: Surface, color: Any, points: Any, width: int = 0) -> Rect:
    pixels = _pixels(points, 3)
    if width:
        return lines(surface, color, True, pixels, width)
    corners = tuple((x + 0.5, y + 0.5) for x, y in pixels)
    ink = checked(surface).ink(color)
    return _put(surface, [Patch(ink, piece) for piece in _simple_pieces(corners)])


def ellipse(surface: Surface, color: Any, rect: Any, width: int = 0) -> Rect:
    left, top, right, bottom = sides_of(rect)
    if right - left == bottom - top > 0 and width >= 0:
        middle = (left + right) / 2, (top + bottom) / 2
        disc = Disc(checked(surface).ink(color), *middle, (right - left) / 2, length_of(width))
        return _put(surface, [disc])
    return arc(surface, color, rect, 0, math.tau, width or int(right - left))


def arc(
    surface: Surface, color: Any, rect: Any, start_angle: float, stop_angle: float, width: int = 1
) -> Rect:
    left, top, right, bottom = sides_of(rect)
    if left >= right or top >= bottom or length_of(width) <= 0:
        return _put(surface, [])
    sweep = stop_angle - start_angle
    sweep = min(sweep, math.tau) if sweep >= 0 else sweep % math.tau
    angles = [start_angle + sweep * step / CURVE_STEPS for step in range(CURVE_STEPS + 1)]

    def curve(inset: float) -> list[Point]:
        across, down = (right - left) / 2 - inset, (bottom - top) / 2 - inset
        x, y = (left + right) / 2, (top + bottom) / 2
        return [(x + across * math.cos(angle), y - down * math.sin(angle)) for angle in angles]

    ink, thickest = checked(surface).ink(color), min(right - left, bottom - top) / 2
    outer, inner = curve(0), curve(min(width, thickest))
    if width >= thickest and sweep == math.tau:
        return _put(surface, [Patch(ink, tuple(outer[1:]))])
    half = CURVE_STEPS // 2  # a whole ring has a hole, which a polygon cannot have
    bands = outer[: half + 1] + inner[half::-1], outer[half:] + inner[: half - 1 : -1]
    return _put(surface, [Patch(ink, tuple(band)) for band in bands])


def _put(surface: Surface, marks: list[Mark]) -> Rect:
    """Draw marks, and give the rectangle around them."""
    surface.put(*marks)
    boxes = [mark.sides() for mark in marks] or [(0, 0, 0, 0)]
    return rect_of(sides_around([corner for box in boxes for corner in (box[:2], box[2:])]))


def _pixel(place: Any) -> Point:
    x, y = point_of(place)
    return int(x), int(y)


def _pixels(points: Iterable[Any], fewest: int) -> list[Point]:
    pixels = [_pixel(point) for point in points]
    if len(pixels) < fewest:
        raise ScriptError(_("This shape needs at least {number} points.").format(number=fewest))
    return pixels


def _simple_pieces(corners: tuple[Point, ...]) -> list[tuple[Point, ...]]:
    """Give a polygon as it is, or in strips if its sides cross, as those of a star may."""
    edges = list(pairwise(corners + corners[:1]))
    pairs = _pairs_that_may_cross(edges)
    crossings = [y for first, second in pairs if (y := _crossing_height(first, second)) is not None]
    if not crossings:
        return [corners]
    pieces: list[tuple[Point, ...]] = []
    for top, bottom in pairwise(sorted({y for _x, y in corners} | set(crossings))):
        middle = (top + bottom) / 2
        sides = [(a, b) for a, b in edges if (a[1] < middle) != (b[1] < middle)]
        sides.sort(key=lambda side: _at_height(side, middle))
        for left, right in zip(sides[::2], sides[1::2], strict=True):
            ends = (left, top), (right, top), (right, bottom), (left, bottom)
            pieces.append(tuple(_at_height(side, y) for side, y in ends))
    return pieces


def _pairs_that_may_cross(sides: list[Side]) -> Iterator[tuple[Side, Side]]:
    """Go from left to right, and pair each side with the earlier ones that reach as far as it."""
    earlier: list[Side] = []
    for left, right in sorted(map(sorted, sides)):
        earlier = [other for other in earlier if other[1][0] >= left[0]]
        yield from ((other, (left, right)) for other in earlier)
        earlier.append((left, right))


def _at_height(side: Side, y: float) -> Point:
    (x1, y1), (x2, y2) = side
    return x1 + (x2 - x1) * (y - y1) / (y2 - y1), y


def _crossing_height(first: Side, second: Side) -> float | None:
    """Give the y at which two sides cross, or None if they do not."""
    ((x1, y1), (x2, y2)), ((x3, y3), (x4, y4)) = first, second
    if not (skew := (x2 - x1) * (y4 - y3) - (y2 - y1) * (x4 - x3)):
        return None
    along_first = ((x3 - x1) * (y4 - y3) - (y3 - y1) * (x4 - x3)) / skew
    along_second = ((x3 - x1) * (y2 - y1) - (y3 - y1) * (x2 - x1)) / skew
    return y1 + along_first * (y2 - y1) if 0 < along_first < 1 and 0 < along_second < 1 else None
