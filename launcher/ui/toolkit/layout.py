"""The viewport with the regions that most screens have, and how to cut a box into smaller ones."""

import itertools
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.geometry import Box, Camera
from launcher.contract.drawing.shapes import Shape

MARGIN = 32
REST = None  # in place of a size: an equal share of what the others leave
BAR_HEIGHT = 40


class Viewport(Struct, frozen=True):
    """The size and the kind of the screen that a front end offers.

    From the top down, most screens have a header, a body, a toolbar and a footer. A round has only
    the stage, and the bar under it.
    """

    width: int
    height: int
    kind: Literal["window", "page"]  # a page in a browser can be neither closed nor sized

    @property
    def whole(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @property
    def stage(self) -> Box:
        return rows(self.whole, REST, BAR_HEIGHT)[0]

    @property
    def bar(self) -> Box:
        return rows(self.whole, REST, BAR_HEIGHT)[1]

    @property
    def header(self) -> Box:
        return self._regions()["header"]

    @property
    def body(self) -> Box:
        return self._regions()["body"]

    @property
    def toolbar(self) -> Box:
        return self._regions()["toolbar"]

    @property
    def footer(self) -> Box:
        return self._regions()["footer"]

    def _regions(self) -> dict[str, Box]:
        _margin, header, _gap, body, toolbar, _gap, footer = rows(
            padded(self.whole, MARGIN), 28, 40, 22, REST, 40, 8, BAR_HEIGHT
        )
        return {"header": header, "body": body, "toolbar": toolbar, "footer": footer}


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
