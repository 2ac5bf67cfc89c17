"""`Rect`: a rectangle of whole numbers, with pygame's ways of rounding."""

from collections.abc import Callable, Iterable
from math import cos, radians, sin
from struct import Struct
from typing import Any, Self

from launcher import _, printable

from ..errors import ScriptError, with_suggestion
from .zrect import NUMBERS, PAIRS, Edges, ZRect, read_pair, read_rect

SHORT_FLOAT = Struct("f")


def _shortened(number: float) -> float:
    """Keep about 7 digits of a number, as pygame does."""
    return float(SHORT_FLOAT.unpack(SHORT_FLOAT.pack(number))[0])


def turned_size(width: int, height: int, angle: float) -> tuple[int, int]:
    """Give the size of the box around a turned picture, to the pixel as pygame does."""
    angle = _shortened(angle)
    if angle % 90 == 0:
        return (height, width) if angle % 180 else (width, height)
    along, across = abs(cos(radians(angle))), abs(sin(radians(angle)))
    return int(width * along + height * across), int(width * across + height * along)


def _not_a_number(*values: Any) -> ScriptError:
    message = _("A rectangle is made of numbers, not {value}.")
    return ScriptError(message.format(value=printable(", ".join(map(repr, values))[:60])))


def rounded(number: Any) -> int:
    """Round to the nearest whole number, and a half away from zero."""
    if type(number) is int:
        return number
    try:
        whole = int(number)
        return whole + int(2 * (number - whole))
    except (TypeError, ValueError, OverflowError):
        raise _not_a_number(number) from None


class Rect(ZRect):
    """A rectangle of whole numbers. Arguments lose their decimals; attributes are rounded."""

    _collides_with_values = False

    @staticmethod
    def _read_rect(*values: Any) -> Edges:
        x, y, width, height = read_rect(*values)
        try:
            return int(+x), int(+y), int(+width), int(+height)  # the + refuses a text
        except (TypeError, ValueError, OverflowError):
            raise _not_a_number(x, y, width, height) from None

    @staticmethod
    def _read_pair(*values: Any) -> tuple[Any, Any]:
        x, y = read_pair(*values)
        return int(x), int(y)

    @staticmethod
    def _half(length: Any) -> Any:
        return length // 2

    @staticmethod
    def _divide(number: Any, divisor: Any) -> Any:
        return _shortened(number / divisor)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in NUMBERS:
            value = rounded(value)
        elif name not in PAIRS and type(self) is Rect:
            message = _("A Rect has no attribute “{name}”.").format(name=name)
            raise ScriptError(with_suggestion(message, name, NUMBERS + PAIRS))
        object.__setattr__(self, name, value)

    def __repr__(self) -> str:
        return f"<rect({self.x}, {self.y}, {self.w}, {self.h})>"

    def update(self, *rect: Any) -> None:
        self._place(*self._read_rect(*rect))

    def scale_by(self, x: Any, y: Any = None) -> Self:
        """Multiply the width and the height, around the centre."""
        if y is None:
            x, y = (x, x) if isinstance(x, int | float) else x
        width, height = self.w * abs(x), self.h * abs(y)
        left, top = self.centerx - width / 2, self.centery - height / 2
        return self._another(*self._read_rect(left, top, width, height))

    def scale_by_ip(self, x: Any, y: Any = None) -> None:
        self._place(*self.scale_by(x, y))

    def colliderect(self, *rect: Any) -> bool:
        """Say whether two rectangles overlap. One without area overlaps nothing."""
        x, y, width, height = self._read_rect(*rect)
        across = _overlap(self.x, self.x + self.w, x, x + width)
        return across and _overlap(self.y, self.y + self.h, y, y + height)

    def collideobjects(self, objects: Iterable[Any], key: Callable[..., Any] | None = None) -> Any:
        return next(iter(self.collideobjectsall(objects, key)), None)

    def collideobjectsall(
        self, objects: Iterable[Any], key: Callable[..., Any] | None = None
    ) -> list[Any]:
        return [thing for thing in objects if self.colliderect(key(thing) if key else thing)]

    def clipline(self, *line: Any) -> tuple[tuple[int, int], ...]:
        """Give the two ends of the part of a line that is inside, or () if none is."""
        x1, y1, x2, y2 = self._read_rect(*line)
        enters, leaves = 0.0, 1.0  # as shares of the line's length
        axes = (x1, x2 - x1, self.x, self.right - 1), (y1, y2 - y1, self.y, self.bottom - 1)
        for start, change, low, high in axes:
            if high < low or (change == 0 and not low <= start <= high):
                return ()
            if change:
                first, last = sorted([(low - start) / change, (high - start) / change])
                enters, leaves = max(enters, first), min(leaves, last)
        if enters > leaves:
            return ()
        return tuple(
            (round(x1 + (x2 - x1) * share), round(y1 + (y2 - y1) * share))
            for share in (enters, leaves)
        )


def _overlap(start: int, end: int, other_start: int, other_end: int) -> bool:
    """Say whether two stretches of a line share a part, whichever way each runs."""
    if start > end:
        start, end = end, start
    if other_start > other_end:
        other_start, other_end = other_end, other_start
    return start < other_end and other_start < end and start != end and other_start != other_end
