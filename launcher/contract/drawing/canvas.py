"""The sheet that a view draws on. It only collects shapes; the window paints them."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from launcher.contract.drawing import palette
from launcher.contract.drawing.colors import RGBA, Color, rgba
from launcher.contract.drawing.pictures import own_picture
from launcher.contract.drawing.shapes import (
    ANCHORS,
    Align,
    Box,
    Circle,
    Image,
    Line,
    Point,
    Polygon,
    Rect,
    Shape,
    Text,
)

FARTHEST = 1e9


class Canvas:
    """(0, 0) is the bottom left corner. Later shapes and higher layers cover the others.

    A shape with an `action` or a `secondary_action` is a button for mouse, keyboard and pad.
    """

    def __init__(self, width: float, height: float, folder: Path | None = None) -> None:
        self._size = width, height
        self.shapes: list[Shape] = []
        self._folder = folder

    @property
    def width(self) -> float:
        return self._size[0]

    @property
    def height(self) -> float:
        return self._size[1]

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
        self.shapes.append(Rect(*style, x, y, width, height, radius, outline))

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        color: Color,
        *,
        outline: float = 0,
        layer: int = 0,
        action: str | None = None,
        secondary_action: str | None = None,
    ) -> None:
        """Around its centre."""
        _check_numbers(x, y, radius, outline)
        style = _style(color, layer, action, secondary_action)
        self.shapes.append(Circle(*style, x, y, radius, outline))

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
        self.shapes.append(Line(*style, (x1, y1), (x2, y2), width))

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
            raise ValueError("a polygon needs three points or more")
        _check_numbers(*(number for corner in corners for number in corner))
        self.shapes.append(Polygon(*_style(color, layer, action, secondary_action), corners))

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
            raise ValueError(f'align is "left", "center" or "right", not {align!r}')
        _check_numbers(x, y, size, width or 0, lines)
        style = _style(color, layer, action, secondary_action)
        self.shapes.append(
            Text(*style, str(text), x, y, size, align, bool(bold), width, int(lines))
        )

    def image(
        self,
        name: str,
        x: float,
        y: float,
        width: float,
        height: float,
        *,
        layer: int = 0,
        action: str | None = None,
        secondary_action: str | None = None,
    ) -> None:
        """A PNG, JPEG, GIF, BMP or WebP in the plugin's folder, from its bottom left corner."""
        _check_numbers(x, y, width, height)
        style = _style("white", layer, action, secondary_action)
        self.shapes.append(
            Image(*style, *own_picture(self._folder, name), Box(x, y, width, height))
        )


def _check_numbers(*numbers: float) -> None:
    """Checked now rather than when painted, so that the error points at the view's own line."""
    for number in numbers:
        # Adding to a float, as the painter will, raises TypeError for a text or a Decimal.
        if not -FARTHEST < 0.0 + number < FARTHEST:
            raise ValueError(f"these numbers cannot be drawn: {numbers}")


@lru_cache(maxsize=1024)
def _style(
    color: Color, layer: int, action: str | None, secondary_action: str | None
) -> tuple[RGBA, int, str | None, str | None]:
    if not isinstance(action, str | None) or not isinstance(secondary_action, str | None):
        raise TypeError('an action is a text, such as "open 3 4"')
    return rgba(color), int(layer), action, secondary_action
