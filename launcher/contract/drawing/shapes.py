"""The shapes that a canvas collects. They are plain values: equal shapes are painted alike."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from msgspec import Struct

from launcher.contract.drawing.colors import RGBA
from launcher.contract.drawing.geometry import Box, Camera, Point
from launcher.contract.drawing.pictures import ImageLook

Align = Literal["left", "center", "right"]

ANCHORS = {"left": 0, "center": 0.5, "right": 1}  # the share of a text that is left of its x
LINE_HEIGHT = 1.35  # times the text's size
LETTER_WIDTH = 0.6  # times the text's size: an estimate, since only the window knows the font
SLANT = 0.2  # how far italics lean, for each unit of height
GRADIENT_HEIGHT = 0.4  # times the text's size: so far above the baseline, a gradient starts
# A letter of a plugin's font is measured once, at this size in pixels, and its width is then
# scaled. So the window and a page agree on a text's width, to about a thousandth of the size
# for each letter.
MEASURED_SIZE = 1000


class Shape(Struct, frozen=True, cache_hash=True, gc=False):
    """What all shapes have. Their coordinates are in the world of their `camera`."""

    camera: Camera
    color: RGBA
    layer: int
    action: str | None
    secondary_action: str | None

    @property
    def box(self) -> Box:
        """The upright box around the shape, in its world."""
        raise NotImplementedError

    def contains(self, x: float, y: float) -> bool:
        """Tell whether a point of the shape's world is on the shape."""
        return self.box.contains(x, y)

    @property
    def box_on_canvas(self) -> Box:
        return self.camera.outer(self.box)

    def is_under(self, x: float, y: float) -> bool:
        """Tell whether a point of the canvas, such as the pointer, is on the shape."""
        return self.contains(*self.camera.inner(x, y))


class Rect(Shape, frozen=True):
    """What `Canvas.rect` draws."""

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
    """What `Canvas.circle` draws."""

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
    """What `Canvas.line` draws."""

    start: Point
    end: Point
    width: float

    @property
    def box(self) -> Box:
        return Box.around([self.start, self.end], self.width / 2)

    def contains(self, x: float, y: float) -> bool:
        (x1, y1), (x2, y2) = self.start, self.end
        dx, dy = x2 - x1, y2 - y1
        # Find the line's nearest point. `share` is how far along the line that is, from 0 to 1.
        share = ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy) if dx or dy else 0
        share = min(1, max(0, share))
        return math.dist((x, y), (x1 + share * dx, y1 + share * dy)) <= self.width / 2


class Polygon(Shape, frozen=True):
    """What `Canvas.polygon` draws."""

    points: tuple[Point, ...]

    @property
    def box(self) -> Box:
        return Box.around(self.points)

    def edges(self) -> Iterator[tuple[Point, Point]]:
        """Go through the sides, each as its two ends."""
        return zip(self.points, self.points[1:] + self.points[:1], strict=True)

    def contains(self, x: float, y: float) -> bool:
        # From a point inside, a ray to the right crosses an odd number of sides.
        crossings = 0
        for (x1, y1), (x2, y2) in self.edges():
            if (y1 > y) != (y2 > y):  # this side passes the ray's height
                crossing_x = x1 + (y - y1) * (x2 - x1) / (y2 - y1)
                if x < crossing_x:
                    crossings += 1
        return crossings % 2 == 1


class Font(Struct, frozen=True, cache_hash=True):
    """A plugin's font file, which has been checked."""

    path: Path
    changed: int  # the file's date, so that a font that is saved again counts as a new one


class TextEffects(Struct, frozen=True):
    """What is done to a text's letters once they are laid out. `Canvas.text` explains each."""

    angle: float
    italic: bool
    outline: float
    outline_color: RGBA
    gradient: RGBA | None
    stretch: float | None


class Text(Shape, frozen=True):
    """What `Canvas.text` draws. Its box is an estimate, and is not turned."""

    text: str
    x: float
    y: float
    size: float
    align: Align
    bold: bool
    width: float | None
    lines: int
    font: Font | None  # None for the usual one
    effects: TextEffects | None

    @property
    def box(self) -> Box:
        width = min(len(self.text) * self.size * LETTER_WIDTH, self.width or math.inf)
        if self.effects and self.effects.stretch:
            width = self.effects.stretch
        line_height = self.size * LINE_HEIGHT
        height = line_height * self.lines
        left = self.x - width * ANCHORS[self.align]
        top = self.y + line_height / 2
        return Box(left, top - height, width, height)


class Image(Shape, frozen=True):
    """What `Canvas.image` draws."""

    look: ImageLook
    x: float
    y: float
    angle: float

    @property
    def box(self) -> Box:
        """The box of the image before it is turned."""
        look = self.look
        x, y = self.x - look.anchor * look.width, self.y - look.anchor * look.height
        return Box.around([(x, y), (x + look.width, y + look.height)])

    def contains(self, x: float, y: float) -> bool:
        # Turn the point back by the image's angle, and see whether it is in the upright box.
        middle_x, middle_y = self.box.center
        dx, dy = x - middle_x, y - middle_y
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        return self.box.contains(middle_x + dx * cos + dy * sin, middle_y - dx * sin + dy * cos)
