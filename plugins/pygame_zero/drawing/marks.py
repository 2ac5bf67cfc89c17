"""The marks that a program leaves on a surface. They are plain values, and their y goes down.

A surface has no pixels: it is a list of marks, which become the canvas's shapes in the view.
"""

import math
from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from launcher import Canvas, _

from ..errors import ScriptError, needs_pixels
from .colors import RGBA

Point = tuple[float, float]
Sides = tuple[float, float, float, float]  # left, top, right and bottom
SOFT_EDGE = 0.75  # the opacity that stands for a picture's or a letter's half clear pixels
OVERHANG = 1  # in pixels: a shape that is hard to cut may stick out by so much, and stay whole
CUT_STEP = 1 / 64  # in pixels: a picture is cut in such steps, which floats add up exactly


class Motion(NamedTuple):
    """A stretch, then a turn anticlockwise about (0, 0), then a move. A stretch of -1 mirrors."""

    dx: float = 0
    dy: float = 0
    x_scale: float = 1
    y_scale: float = 1
    angle: float = 0

    @property
    def is_even(self) -> bool:
        """Whether it keeps proportions, to within what rounding a size to pixels changes."""
        return math.isclose(abs(self.x_scale), abs(self.y_scale), rel_tol=0.03)

    def of(self, x: float, y: float) -> Point:
        """Give where a point goes."""
        x, y = x * self.x_scale, y * self.y_scale
        if self.angle:
            turn = math.radians(self.angle)
            cos, sin = round(math.cos(turn), 12), round(math.sin(turn), 12)
            x, y = x * cos + y * sin, y * cos - x * sin
        return x + self.dx, y + self.dy


def sides_around(points: "list[Point] | tuple[Point, ...]", margin: float = 0) -> Sides:
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def common_part(first: Sides, second: Sides) -> Sides | None:
    """Give the box that two boxes share, or None if they at most touch."""
    left, top = max(first[0], second[0]), max(first[1], second[1])
    right, bottom = min(first[2], second[2]), min(first[3], second[3])
    return (left, top, right, bottom) if left < right and top < bottom else None


def cannot_reshape() -> ScriptError:
    return needs_pixels(_("Cutting, stretching or turning this drawing"))


class Mark(Struct, frozen=True, gc=False):
    """What all marks have."""

    color: RGBA

    def sides(self) -> Sides:
        """Give the upright box around the mark."""
        raise NotImplementedError

    def moved(self, motion: Motion) -> "Mark":
        raise NotImplementedError

    def paint(self, canvas: Canvas, height: int) -> None:
        """Draw the mark on a canvas of this height, whose y goes up."""
        raise NotImplementedError

    def cover(self) -> float:
        """Give how much it hides of every pixel in its box, from 0 to 1."""
        return 0

    def nearly_covers(self) -> bool:
        """Tell whether it hides all but a few pixels of its box."""
        return False

    def strength(self) -> float:
        """Give how much it hides of the pixels that it touches, from 0 to 1."""
        return self.color[3] / 255

    def is_easy_to_cut(self) -> bool:
        """Tell whether any part of it is a mark too, as a part of a filled rectangle is."""
        return False

    def within(self, box: Sides) -> "Mark | None":
        """Give what is inside a box: all of the mark, a part of it, or None."""
        sides = self.sides()
        if not (inside := common_part(sides, box)):
            return None
        overhang = max(abs(side - edge) for side, edge in zip(sides, inside, strict=True))
        return self if overhang <= (0 if self.is_easy_to_cut() else OVERHANG) else self.cut(inside)

    def cut(self, box: Sides) -> "Mark":
        """Give the part that is in a box, whose edge goes through the mark."""
        raise cannot_reshape()

    def faded(self, opacity: float) -> Self:
        red, green, blue, alpha = self.color
        return replace(self, color=(red, green, blue, round(alpha * opacity)))


class Block(Mark, frozen=True):
    """A rectangle. With an `outline`, only its border."""

    left: float
    top: float
    right: float
    bottom: float
    outline: float = 0
    radius: float = 0

    def sides(self) -> Sides:
        return self.left, self.top, self.right, self.bottom

    def cover(self) -> float:
        return 0 if self.outline or self.radius else self.color[3] / 255

    def moved(self, motion: Motion) -> Mark:
        left, top, right, bottom = self.sides()
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        corners = [motion.of(x, y) for x, y in corners]
        if (self.outline or self.radius) and (motion.angle % 90 or not motion.is_even):
            raise cannot_reshape()
        if motion.angle % 90:
            return Patch(self.color, tuple(corners))
        scale = abs(motion.x_scale)
        return Block(self.color, *sides_around(corners), self.outline * scale, self.radius * scale)

    def is_easy_to_cut(self) -> bool:
        return not (self.outline or self.radius)

    def cut(self, box: Sides) -> Mark:
        if not self.is_easy_to_cut():
            raise cannot_reshape()
        return Block(self.color, *box)

    def paint(self, canvas: Canvas, height: int) -> None:
        size = self.right - self.left, self.bottom - self.top
        y = height - self.bottom
        canvas.rect(self.left, y, *size, self.color, radius=self.radius, outline=self.outline)


class Disc(Mark, frozen=True):
    """A disc. With an `outline`, a ring."""

    x: float
    y: float
    radius: float
    outline: float = 0

    def sides(self) -> Sides:
        x, y, radius = self.x, self.y, self.radius
        return x - radius, y - radius, x + radius, y + radius

    def moved(self, motion: Motion) -> Mark:
        if not motion.is_even:
            raise cannot_reshape()
        scale = abs(motion.x_scale)
        middle = motion.of(self.x, self.y)
        return Disc(self.color, *middle, self.radius * scale, self.outline * scale)

    def paint(self, canvas: Canvas, height: int) -> None:
        canvas.circle(self.x, height - self.y, self.radius, self.color, self.outline)


class Stroke(Mark, frozen=True):
    """A thin line."""

    start: Point
    end: Point
    width: float = 1

    def sides(self) -> Sides:
        return sides_around([self.start, self.end], self.width / 2)

    def moved(self, motion: Motion) -> Mark:
        width = self.width * math.sqrt(abs(motion.x_scale * motion.y_scale))
        return Stroke(self.color, motion.of(*self.start), motion.of(*self.end), width)

    def paint(self, canvas: Canvas, height: int) -> None:
        (x1, y1), (x2, y2) = self.start, self.end
        canvas.line(x1, height - y1, x2, height - y2, self.color, self.width)


class Patch(Mark, frozen=True):
    """A filled polygon whose sides do not cross."""

    points: tuple[Point, ...]

    def sides(self) -> Sides:
        return sides_around(self.points)

    def moved(self, motion: Motion) -> Mark:
        return Patch(self.color, tuple(motion.of(x, y) for x, y in self.points))

    def paint(self, canvas: Canvas, height: int) -> None:
        canvas.polygon([(x, height - y) for x, y in self.points], self.color)


class Cutout(Struct, frozen=True, cache_hash=True):
    """A picture's file, or a part of it."""

    file: str  # from the program's folder
    part: tuple[float, float, float, float]  # left, top, width and height
    cover: float  # the opacity of the file's clearest pixel, from 0 to 1
    is_nearly_opaque: bool
    smooth: bool = False


class Sprite(Mark, frozen=True):
    """A picture whose middle is at (x, y). Of its colour, only the opacity counts."""

    cutout: Cutout
    x: float
    y: float
    width: float
    height: float
    angle: float = 0
    flip: bool = False  # left and right are swapped, before it is turned

    def sides(self) -> Sides:
        width, height = self.width, self.height
        if self.angle:
            width, height = _turned_box(width, height, self.angle)
        return self.x - width / 2, self.y - height / 2, self.x + width / 2, self.y + height / 2

    def cover(self) -> float:
        return 0 if self.angle % 90 else self.cutout.cover * self.color[3] / 255

    def strength(self) -> float:
        cutout = self.cutout
        own = cutout.cover if cutout.cover and not cutout.is_nearly_opaque else SOFT_EDGE
        return own * self.color[3] / 255

    def nearly_covers(self) -> bool:
        return self.cutout.is_nearly_opaque and self.color[3] == 255 and not self.angle % 90

    def moved(self, motion: Motion) -> Mark:
        across, down = abs(motion.x_scale), abs(motion.y_scale)
        if self.angle % 90 and not motion.is_even:
            raise cannot_reshape()
        if self.angle % 180 == 90:
            across, down = down, across
        angle, flip = self.angle, self.flip
        if motion.x_scale < 0:
            angle, flip = -angle, not flip
        if motion.y_scale < 0:
            angle, flip = 180 - angle, not flip
        box = *motion.of(self.x, self.y), self.width * across, self.height * down
        return Sprite(self.color, self.cutout, *box, (angle + motion.angle) % 360, flip)

    def is_easy_to_cut(self) -> bool:
        return not self.angle % 90

    def cut(self, box: Sides) -> Mark:
        if not self.is_easy_to_cut():
            raise cannot_reshape()
        # Turn the box back, so that it lies as the file does, with (0, 0) in the middle.
        back = Motion(angle=-self.angle)
        corners = [back.of(x - self.x, y - self.y) for x, y in (box[:2], box[2:])]
        left, top, right, bottom = sides_around(corners)
        if self.flip:
            left, right = -right, -left
        x, y, width, height = self.cutout.part
        x1, x2 = _span(width, left / self.width + 0.5, right / self.width + 0.5)
        y1, y2 = _span(height, top / self.height + 0.5, bottom / self.height + 0.5)
        cutout = replace(self.cutout, part=(x + x1, y + y1, x2 - x1, y2 - y1))
        middle = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        size = right - left, bottom - top
        return Sprite(self.color, cutout, *middle, *size, self.angle, self.flip)

    def paint(self, canvas: Canvas, height: int) -> None:
        cutout = self.cutout
        canvas.image(
            cutout.file,
            self.x,
            height - self.y,
            self.width,
            self.height,
            self.angle,
            self.flip,
            cutout.part,
            self.color[3],
            center=True,
            smooth=cutout.smooth,
        )


def _turned_box(width: float, height: float, angle: float) -> Point:
    """Give the size of the upright box around a turned one."""
    turn = math.radians(angle)
    cos, sin = abs(round(math.cos(turn), 12)), abs(round(math.sin(turn), 12))
    return width * cos + height * sin, width * sin + height * cos


def _span(length: float, start: float, end: float) -> tuple[float, float]:
    """Give where a part of a length starts and ends, from two shares of it. It is never empty."""
    start, end = (round(length * share / CUT_STEP) * CUT_STEP for share in (start, end))
    start = max(0, min(start, length - CUT_STEP))
    return start, min(length, max(end, start + CUT_STEP))
