"""Coordinates, boxes, and the camera that maps a world onto a canvas."""

import math
from collections.abc import Sequence

from msgspec import Struct

from launcher.contract.errors import shortened
from launcher.contract.translation import _

Point = tuple[float, float]
FARTHEST = 1e9  # no coordinate or size that is drawn may reach this


def check_numbers(*numbers: float) -> None:
    """Refuse numbers that cannot be painted, while the error still points at its cause."""
    for number in numbers:
        try:
            is_in_range = -FARTHEST < 0.0 + number < FARTHEST
        except TypeError:  # the painter could not add a text or a Decimal to a float either
            message = _("{value} stands where a number is needed: check the order of the values")
            raise TypeError(message.format(value=shortened(repr(number)))) from None
        if not is_in_range:
            raise ValueError(_("these numbers cannot be drawn: {numbers}").format(numbers=numbers))


class Box(Struct):
    """A rectangle, for collisions and layout. (x, y) is its bottom left corner.

    Its top and right edges are not part of it, so boxes that only touch do not overlap.
    Setting an edge or the centre moves the box, and keeps its size: `hero.bottom = floor.top`.
    """

    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, points: Sequence[Point], margin: float = 0) -> "Box":
        """Make the smallest box that holds these points, with a margin on each side."""
        xs, ys = zip(*points, strict=True)
        left, bottom = min(xs) - margin, min(ys) - margin
        return cls(left, bottom, max(xs) + margin - left, max(ys) + margin - bottom)

    @property
    def left(self) -> float:
        return self.x

    @left.setter
    def left(self, left: float) -> None:
        self.x = left

    @property
    def right(self) -> float:
        return self.x + self.width

    @right.setter
    def right(self, right: float) -> None:
        self.x = _start_before(right, self.width)

    @property
    def bottom(self) -> float:
        return self.y

    @bottom.setter
    def bottom(self, bottom: float) -> None:
        self.y = bottom

    @property
    def top(self) -> float:
        return self.y + self.height

    @top.setter
    def top(self, top: float) -> None:
        self.y = _start_before(top, self.height)

    @property
    def center(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    @center.setter
    def center(self, center: Point) -> None:
        x, y = center
        self.x, self.y = x - self.width / 2, y - self.height / 2

    def contains(self, x: float, y: float) -> bool:
        """Tell whether a point is inside the box."""
        return self.x <= x < self.right and self.y <= y < self.top

    def overlaps(self, other: "Box") -> bool:
        """Tell whether two boxes have some area in common."""
        overlaps_in_x = self.x < other.right and other.x < self.right
        return overlaps_in_x and self.y < other.top and other.y < self.top

    def fit(self, width: float, height: float) -> "Box":
        """Make the largest box of these proportions that fits in this one, centred in it."""
        scale = min(self.width / width, self.height / height)
        x, y = self.center
        return Box(x - width * scale / 2, y - height * scale / 2, width * scale, height * scale)


def _start_before(end: float, length: float) -> float:
    """Return `end - length`, but never so that rounding takes the sum past `end`.

    Otherwise, a box that is put against a wall could overlap it.
    """
    start = end - length
    return math.nextafter(start, -math.inf) if start + length > end else start


class Camera(Struct, frozen=True):
    """Shows an inner space, such as a game's world, on an outer one, such as the canvas.

    The inner (0, 0) is at the outer (x, y), and all is enlarged `zoom` times.
    """

    x: float = 0
    y: float = 0
    zoom: float = 1

    def inner(self, x: float, y: float) -> Point:
        """Convert a point from the outer space to the inner one."""
        return (x - self.x) / self.zoom, (y - self.y) / self.zoom

    def outer(self, box: Box) -> Box:
        """Convert a box from the inner space to the outer one."""
        x, y = self.x + box.x * self.zoom, self.y + box.y * self.zoom
        return Box(x, y, box.width * self.zoom, box.height * self.zoom)

    def within(self, outer: "Camera") -> "Camera":
        """Make the one camera that does the work of this one, and then of `outer`."""
        x, y = outer.x + self.x * outer.zoom, outer.y + self.y * outer.zoom
        return Camera(x, y, self.zoom * outer.zoom)


NO_CAMERA = Camera()
