"""The sheet that a view draws on. It only collects shapes; the window paints them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from launcher.contract.drawing import palette
from launcher.contract.drawing.colors import RGBA, Color, rgba
from launcher.contract.drawing.geometry import NO_CAMERA, Camera, Point
from launcher.contract.drawing.moment import Moment
from launcher.contract.drawing.pictures import Part, look_of
from launcher.contract.drawing.shapes import (
    ANCHORS,
    Align,
    Circle,
    Image,
    Line,
    Polygon,
    Rect,
    Shape,
    Text,
)
from launcher.contract.seat import COLORS, Seat
from launcher.contract.translation import _

FARTHEST = 1e9
WHITE = rgba("white")
MARKS = (  # the corners of each seat's, but for the first: a disc
    [(0, 1), (-1, -0.8), (1, -0.8)],
    [(-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)],
    [(0, 1.1), (-1, 0), (0, -1.1), (1, 0)],
)


class Canvas:
    """(0, 0) is the bottom left corner. Later shapes and higher layers cover the others.

    A shape with an `action` or a `secondary_action` is a button for mouse, keyboard and pad.
    """

    def __init__(
        self, width: float, height: float, folder: Path | None = None, moment: Moment | None = None
    ) -> None:
        self._size = width, height
        self.shapes: list[Shape] = []
        self._folder = str(folder or "")
        self._moment = moment or Moment()
        self._camera = NO_CAMERA
        self._color: Color = WHITE  # the last circle's, as it was given
        self._fill = WHITE

    @property
    def width(self) -> float:
        return self._size[0]

    @property
    def height(self) -> float:
        return self._size[1]

    @property
    def between(self) -> float:
        """From 0 to 1: how far time has gone from the last tick to the next."""
        self._moment.read.add("between")
        return self._moment.between

    @property
    def since(self) -> float:
        """Seconds since the last input or the end of the round, up to 3."""
        self._moment.read.add("since")
        return self._moment.since

    @property
    def animations(self) -> bool:
        """Whether to draw effects that go by ticks. `between` and `since` see to the others."""
        return self._moment.animations

    @property
    def mouse(self) -> Point | None:
        """Where the pointer is, if it is on the canvas. Under a camera, in its world."""
        return self._moment.mouse and self._camera.inner(*self._moment.mouse)

    @contextmanager
    def camera(self, x: float, y: float, zoom: float = 1) -> Iterator[None]:
        """What is drawn inside is in the world's coordinates, with this point in the middle."""
        _check_numbers(x, y, zoom)
        if zoom <= 0:
            raise ValueError(_("zoom must be above 0, not {zoom}").format(zoom=zoom))
        outer = self._camera
        self._camera = Camera(self.width / 2 - x * zoom, self.height / 2 - y * zoom, zoom)
        try:
            yield
        finally:
            self._camera = outer

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Canvas) and self.shapes == other.shapes

    def rect(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        color: Color,
        *,
        radius: float = 0,
        outline: float = 0,
        layer: int = 0,
        action: str | None = None,
        secondary_action: str | None = None,
    ) -> None:
        """From its bottom left corner. `radius` rounds it; `outline` draws only its border."""
        _check_numbers(x, y, width, height, radius, outline)
        style = _style(color, layer, action, secondary_action)
        self.shapes.append(Rect(self._camera, *style, x, y, width, height, radius, outline))

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        color: Color,
        outline: float = 0,
        layer: int = 0,
        action: str | None = None,
        secondary_action: str | None = None,
    ) -> None:
        """Around its centre."""
        if not 0.0 + abs(x) + abs(y) + abs(radius) + abs(outline) < FARTHEST:  # see `image`
            _check_numbers(x, y, radius, outline)
        if layer or action or secondary_action:
            _fill, layer, action, secondary_action = _style(color, layer, action, secondary_action)
        if color is not self._color:
            self._fill, self._color = _style(color, 0, None, None)[0], color
        self.shapes.append(
            Circle(self._camera, self._fill, layer, action, secondary_action, x, y, radius, outline)
        )

    def line(
        self,
        x1: float,
        y1: float,
        x2: float,
        y2: float,
        color: Color,
        width: float = 1,
        *,
        layer: int = 0,
        action: str | None = None,
        secondary_action: str | None = None,
    ) -> None:
        """A stroke with round ends."""
        _check_numbers(x1, y1, x2, y2, width)
        style = _style(color, layer, action, secondary_action)
        self.shapes.append(Line(self._camera, *style, (x1, y1), (x2, y2), width))

    def polygon(
        self,
        points: Iterable[Point],
        color: Color,
        *,
        layer: int = 0,
        action: str | None = None,
        secondary_action: str | None = None,
    ) -> None:
        """Filled. It may be concave, but its sides must not cross."""
        corners = tuple((x, y) for x, y in points)
        if len(corners) < 3:
            raise ValueError(_("a polygon needs three points or more"))
        _check_numbers(*(number for corner in corners for number in corner))
        style = _style(color, layer, action, secondary_action)
        self.shapes.append(Polygon(self._camera, *style, corners))

    def mark(
        self,
        seat: Seat | int,
        x: float,
        y: float,
        radius: float,
        color: Color | None = None,
        layer: int = 0,
    ) -> None:
        """The shape that tells a seat from the others, by default in its colour."""
        color = color or COLORS[seat]
        if seat == 0:
            self.circle(x, y, radius, color, layer=layer)
        else:
            corners = [(x + dx * radius, y + dy * radius) for dx, dy in MARKS[int(seat) - 1]]
            self.polygon(corners, color, layer=layer)

    def text(
        self,
        text: object,
        x: float,
        y: float,
        size: float = 16,
        color: Color = palette.TEXT,
        *,
        align: Align = "left",
        bold: bool = False,
        width: float | None = None,
        lines: int = 1,
        layer: int = 0,
        action: str | None = None,
        secondary_action: str | None = None,
    ) -> None:
        """`y` is the middle of the first line, and `size` the font's height in canvas units.

        Given a `width`, the text wraps over at most `lines` lines and shrinks until it fits.
        """
        if align not in ANCHORS:
            message = _('align is "left", "center" or "right", not {align}')
            raise ValueError(message.format(align=repr(align)))
        _check_numbers(x, y, size, width or 0, lines)
        style = _style(color, layer, action, secondary_action)
        self.shapes.append(
            Text(self._camera, *style, str(text), x, y, size, align, bool(bold), width, int(lines))
        )

    def image(
        self,
        name: str,
        x: float,
        y: float,
        width: float | None = None,
        height: float | None = None,
        angle: float = 0,
        flip: bool = False,
        part: Part | None = None,
        opacity: float = 255,
        center: bool = False,
        smooth: bool | None = None,
        layer: int = 0,
        action: str | None = None,
        secondary_action: str | None = None,
    ) -> None:
        """A picture from the plugin's folder, from its bottom left corner unless `center`.

        `angle` is in degrees, anticlockwise. `part` is (left, top, width, height) in the file.
        """
        # Sprites and circles come by the thousand, so the usual case makes no call to a check.
        if not 0.0 + abs(x) + abs(y) + abs(angle) < FARTHEST:
            _check_numbers(x, y, angle)
        if layer or action or secondary_action:
            _fill, layer, action, secondary_action = _style(WHITE, layer, action, secondary_action)
        part = part and tuple(part)  # type: ignore[assignment]  # a list will do
        look = look_of(self._folder, name, width, height, flip, part, opacity, center, smooth)
        self.shapes.append(
            Image(self._camera, WHITE, layer, action, secondary_action, look, x, y, angle)
        )


def _check_numbers(*numbers: float) -> None:
    """Checked now rather than when painted, so that the error points at the view's own line."""
    for number in numbers:
        # Adding to a float, as the painter will, raises TypeError for a text or a Decimal.
        if not -FARTHEST < 0.0 + number < FARTHEST:
            raise ValueError(_("these numbers cannot be drawn: {numbers}").format(numbers=numbers))


@lru_cache(maxsize=1024)
def _style(
    color: Color, layer: int, action: str | None, secondary_action: str | None
) -> tuple[RGBA, int, str | None, str | None]:
    if not isinstance(action, str | None) or not isinstance(secondary_action, str | None):
        raise TypeError(_('an action is a text, such as "open 3 4"'))
    return rgba(color), int(layer), action, secondary_action
