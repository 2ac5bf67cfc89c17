"""What a canvas collects. Shapes are plain values: equal shapes are painted alike."""

import math
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from launcher.contract.drawing.colors import RGBA
from launcher.contract.drawing.geometry import Box, Camera, Point
from launcher.contract.drawing.pictures import Look

Align = Literal["left", "center", "right"]

ANCHORS = {"left": 0, "center": 0.5, "right": 1}  # the share of a text that is left of its x
LINE_HEIGHT = 1.35  # times the text's size
LETTER_WIDTH = 0.6  # times the text's size: an estimate, since only the window knows the font


class Shape(Struct, frozen=True, cache_hash=True, gc=False):
    """Its numbers, `box` and `contains` are in its camera's world."""

    camera: Camera
    color: RGBA
    layer: int
    action: str | None
    secondary_action: str | None

    @property
    def box(self) -> Box:
        raise NotImplementedError

    def contains(self, x: float, y: float) -> bool:
        return self.box.contains(x, y)

    @property
    def box_on_canvas(self) -> Box:
        return self.camera.outer(self.box)

    def is_under(self, x: float, y: float) -> bool:
        """A point of the canvas."""
        return self.contains(*self.camera.inner(x, y))


class Rect(Shape, frozen=True):
    x: float
    y: float
    width: float
    height: float
    radius: float
    outline: float

    @property
    def box(self) -> Box:
        return Box.around([(self.x, self.y), (self.x + self.width, self.y + self.height)])


class Circle(Shape, frozen=True):
    x: float
    y: float
    radius: float
    outline: float

    @property
    def box(self) -> Box:
        return Box.around([(self.x, self.y)], self.radius)

    def contains(self, x: float, y: float) -> bool:
        return math.hypot(x - self.x, y - self.y) <= self.radius


class Line(Shape, frozen=True):
    start: Point
    end: Point
    width: float

    @property
    def box(self) -> Box:
        return Box.around([self.start, self.end], self.width / 2)

    def contains(self, x: float, y: float) -> bool:
        (x1, y1), (x2, y2) = self.start, self.end
        dx, dy = x2 - x1, y2 - y1
        # How far along the line its nearest point is, from 0 to 1.
        share = ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy) if dx or dy else 0
        share = min(1, max(0, share))
        return math.dist((x, y), (x1 + share * dx, y1 + share * dy)) <= self.width / 2


class Polygon(Shape, frozen=True):
    points: tuple[Point, ...]

    @property
    def box(self) -> Box:
        return Box.around(self.points)

    def edges(self) -> Iterator[tuple[Point, Point]]:
        return zip(self.points, self.points[1:] + self.points[:1], strict=True)

    def contains(self, x: float, y: float) -> bool:
        crossings = sum(
            (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
            for (x1, y1), (x2, y2) in self.edges()
        )
        return crossings % 2 == 1


class Text(Shape, frozen=True):
    text: str
    x: float
    y: float
    size: float
    align: Align
    bold: bool
    width: float | None
    lines: int

    @property
    def box(self) -> Box:
        width = min(len(self.text) * self.size * LETTER_WIDTH, self.width or math.inf)
        line = self.size * LINE_HEIGHT
        left = self.x - width * ANCHORS[self.align]
        return Box(left, self.y + line / 2 - line * self.lines, width, line * self.lines)


class Image(Shape, frozen=True):
    look: Look
    x: float
    y: float
    angle: float

    @property
    def box(self) -> Box:
        """Before it is turned."""
        look = self.look
        x, y = self.x - look.anchor * look.width, self.y - look.anchor * look.height
        return Box.around([(x, y), (x + look.width, y + look.height)])

    def contains(self, x: float, y: float) -> bool:
        middle_x, middle_y = self.box.center
        dx, dy = x - middle_x, y - middle_y
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        return self.box.contains(middle_x + dx * cos + dy * sin, middle_y - dx * sin + dy * cos)
