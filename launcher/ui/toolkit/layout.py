"""The viewport with the regions that most screens have, and how to cut a box into smaller ones."""

import itertools
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.geometry import Box, Camera
from launcher.contract.drawing.shapes import Shape

REST = None  # in place of a size: an equal share of what the others leave
BAR_HEIGHT = 40
FINGER = 44  # the least side of a button on a touch screen
DESK = 960, 640  # a larger screen shows this room, magnified
SMALLEST_DESK = 900, 600  # less than this is laid out as a phone is
LARGEST_UPRIGHT = 540, 960  # a larger screen that stands upright shows this room, magnified
SMALLEST_PHONE = 360, 640  # upright or sideways
Kind = Literal["window", "page"]  # a page in a browser can be neither closed nor sized
KeyboardLayout = Literal["qwerty", "azerty"]


class Viewport(Struct, frozen=True):
    """The size and the kind of the screen that a front end offers.

    It is narrow (an upright phone), short (a phone on its side) or neither, but never both.
    From the top down, most screens have a header, a body, a toolbar and a footer. A round has only
    the stage, and the bar under it.
    """

    width: int
    height: int
    kind: Kind
    touch: bool = False
    keyboard: KeyboardLayout | None = None  # None while it is not known

    @classmethod
    def of(cls, width: float, height: float, kind: Kind, touch: bool = False) -> "Viewport":
        """Give the viewport that fills a screen of this size, in CSS pixels or a window's points.

        A large screen is magnified. One that is too small is shrunk, unless fingers must hit it.
        """
        width, height = max(1, width), max(1, height)
        zoom = max(1, *(min(width / across, height / up) for across, up in (DESK, LARGEST_UPRIGHT)))
        short, long = sorted([width, height])
        shrunk = min(short / SMALLEST_PHONE[0], long / SMALLEST_PHONE[1])
        if shrunk < 1 and not touch:
            zoom = shrunk
        return cls(round(width / zoom), round(height / zoom), kind, touch)

    @property
    def is_small(self) -> bool:
        """Whether it is narrow or short."""
        return self.width < SMALLEST_DESK[0] or self.height < SMALLEST_DESK[1]

    @property
    def is_narrow(self) -> bool:
        return self.is_small and self.width <= self.height

    @property
    def is_short(self) -> bool:
        return self.is_small and self.width > self.height

    @property
    def is_finger_sized(self) -> bool:
        """Whether buttons and texts keep a phone's least sizes: if it is touched, or small."""
        return self.touch or self.is_small

    @property
    def margin(self) -> int:
        return 12 if self.is_small else 32

    @property
    def target(self) -> int:
        """The least side of a button."""
        return FINGER if self.is_finger_sized else 32

    @property
    def row_height(self) -> int:
        """The height of an ordinary row of buttons."""
        return max(40, self.target)

    @property
    def whole(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @property
    def stage(self) -> Box:
        """Where a round is drawn. On a touch screen, it has no keys to list, and takes the bar."""
        return self.whole if self.touch else rows(self.whole, REST, self.bar.height)[0]

    @property
    def bar(self) -> Box:
        return rows(self.whole, REST, self.row_height)[1]

    @property
    def header(self) -> Box:
        return self._regions()[0]

    @property
    def body(self) -> Box:
        return self._regions()[1]

    @property
    def toolbar(self) -> Box:
        return self._regions()[2]

    @property
    def footer(self) -> Box:
        return self._regions()[3]

    @property
    def below_header(self) -> Box:
        """The body, the toolbar and the footer together, for a screen that has only a body."""
        body = self.body
        return Box(body.x, self.margin, body.width, body.top - self.margin)

    def _regions(self) -> list[Box]:
        line = self.row_height
        if self.is_short:
            heights = 12, line, 6, REST, 6, line, 0, BAR_HEIGHT
        elif self.is_narrow:
            heights = 24, line, 12, REST, 8, line, 0, 60  # the footer has three lines
        else:
            heights = 28, line, 22, REST, 8 if self.touch else 0, line, 8, BAR_HEIGHT
        return rows(padded(self.whole, self.margin), *heights)[1::2]  # less the gaps


def rows(box: Box, *heights: float | None, gap: float = 0) -> list[Box]:
    """Cut a box into rows of these heights, from the top down."""
    top = box.y + box.height
    return [
        Box(box.x, top - start - height, box.width, height)
        for start, height in _shares(box.height, heights, gap)
    ]


def columns(box: Box, *widths: float | None, gap: float = 0) -> list[Box]:
    """Cut a box into columns of these widths, from the left."""
    return [
        Box(box.x + start, box.y, width, box.height)
        for start, width in _shares(box.width, widths, gap)
    ]


def _shares(room: float, sizes: tuple[float | None, ...], gap: float) -> list[tuple[float, float]]:
    """Give the start and the size of each row or column."""
    left_over = room - gap * (len(sizes) - 1) - sum(size for size in sizes if size is not None)
    start, shares = 0.0, []
    for size in sizes:
        size = left_over / sizes.count(REST) if size is None else size
        shares.append((start, size))
        start += size + gap
    return shares


def stacked(box: Box, height: float, gap: float = 0) -> Iterator[Box]:
    """Yield rows of one height from the top down, for as long as the caller takes them."""
    for number in itertools.count():
        yield Box(box.x, box.y + box.height - height - number * (height + gap), box.width, height)


def grid(box: Box, across: int, height: float, gap: float) -> Iterator[Box]:
    """Yield cells in reading order, for as long as the caller takes them."""
    for row in stacked(box, height, gap):
        yield from columns(row, *[REST] * across, gap=gap)


def count_across(box: Box, narrowest: float) -> int:
    """Count the cells of at least this width that fit across a box. There is always one."""
    return max(1, int(box.width // narrowest))


def weighted_columns(box: Box, weights: list[float], gap: float) -> list[Box]:
    """Cut a box into columns whose widths are in proportion to these weights."""
    room = box.width - gap * (len(weights) - 1)
    return columns(box, *[room * weight / sum(weights) for weight in weights], gap=gap)


def padded(box: Box, across: float, up: float = 0) -> Box:
    """Give what is left of a box inside a margin at its sides, and one above and below."""
    return Box(box.x + across, box.y + up, box.width - 2 * across, box.height - 2 * up)


def centred(box: Box, width: float, height: float) -> Box:
    """Give a box of this size in the middle of another."""
    return padded(box, (box.width - width) / 2, (box.height - height) / 2)


class Inset(Shape, frozen=True):
    """A shape that holds a whole canvas. Its camera leads from that to what is around it."""

    frame: Canvas

    @classmethod
    def of(cls, frame: Canvas, room: Box) -> "Inset":
        """Make the frame as large as it fits, in the middle of the room."""
        area = room.fit(frame.width, frame.height)
        camera = Camera(area.x, area.y, area.width / frame.width)
        return cls(camera, (0, 0, 0, 0), 0, None, None, frame)

    @property
    def box(self) -> Box:
        return Box(0, 0, self.frame.width, self.frame.height)
