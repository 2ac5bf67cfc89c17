"""`ZRect`: a rectangle whose numbers may have decimals. It is also an actor's box."""

from collections.abc import Iterable, Iterator, Mapping
from operator import truediv
from typing import Any, Self

from launcher import _, printable

from ..errors import ScriptError

Edges = tuple[Any, Any, Any, Any]  # x, y, width and height
FIELDS = ("x", "y", "w", "h")
POINTS = (
    *("topleft", "midtop", "topright"),
    *("midleft", "center", "midright"),
    *("bottomleft", "midbottom", "bottomright"),
)
PAIRS = (*POINTS, "size")
MEASURES = ("left", "right", "top", "bottom", "centerx", "centery", "width", "height")
NUMBERS = FIELDS + MEASURES


def read_rect(*values: Any) -> Edges:
    """Read a rectangle: four numbers, two pairs, or one object that is or has a rectangle."""
    try:
        if len(values) == 1:
            (value,) = values
            if isinstance(value, ZRect):
                return value.x, value.y, value.w, value.h
            inner = getattr(value, "rect", None)
            if inner is not None:
                return read_rect(inner() if callable(inner) else inner)
            values = tuple(value)
        if len(values) == 2:
            (x, y), (width, height) = values
        else:
            x, y, width, height = values
    except (TypeError, ValueError):
        message = _("A rectangle is (x, y, width, height) or ((x, y), (width, height)).")
        raise ScriptError(message) from None
    return x, y, width, height


def read_pair(*values: Any) -> tuple[Any, Any]:
    """Read two numbers, given apart or as one pair."""
    try:
        x, y = values[0] if len(values) == 1 else values
    except (TypeError, ValueError):
        message = _("Two numbers are needed here, such as (100, 50), not {value}.")
        given = values[0] if len(values) == 1 else values
        raise ScriptError(message.format(value=printable(repr(given)[:60]))) from None
    return x, y


def _pair(first: str, second: str) -> Any:
    """Make an attribute that reads and sets two others at once."""

    def read(rect: "ZRect") -> tuple[Any, Any]:
        return getattr(rect, first), getattr(rect, second)

    def write(rect: "ZRect", pair: Any) -> None:
        one, other = read_pair(pair)
        setattr(rect, first, one)
        setattr(rect, second, other)

    return property(read, write)


def _alias(field: str) -> Any:
    """Make a second name for an attribute."""
    return property(
        lambda rect: getattr(rect, field), lambda rect, value: setattr(rect, field, value)
    )


def _far_edge(start: str, length: str) -> Any:
    """Make the attribute for the right or the bottom. Setting it moves the rectangle."""
    return property(
        lambda rect: getattr(rect, start) + getattr(rect, length),
        lambda rect, value: setattr(rect, start, value - getattr(rect, length)),
    )


def _middle(start: str, length: str) -> Any:
    """Make the attribute for one coordinate of the centre. Setting it moves the rectangle."""
    return property(
        lambda rect: getattr(rect, start) + rect._half(getattr(rect, length)),
        lambda rect, value: setattr(rect, start, value - rect._half(getattr(rect, length))),
    )


class ZRect:
    """A rectangle whose numbers may have decimals. A method in `_ip` changes it in place."""

    x: Any
    y: Any
    w: Any
    h: Any
    left, top, width, height = _alias("x"), _alias("y"), _alias("w"), _alias("h")
    right, bottom = _far_edge("x", "w"), _far_edge("y", "h")
    centerx, centery = _middle("x", "w"), _middle("y", "h")
    topleft, bottomleft = _pair("x", "y"), _pair("x", "bottom")
    topright, bottomright = _pair("right", "y"), _pair("right", "bottom")
    midtop, midbottom = _pair("centerx", "y"), _pair("centerx", "bottom")
    midleft, midright = _pair("x", "centery"), _pair("right", "centery")
    center, size = _pair("centerx", "centery"), _pair("w", "h")

    # What `Rect` does in another way.
    _collides_with_values = True  # those of a dict, and not its keys
    _read_rect = staticmethod(read_rect)
    _read_pair = staticmethod(read_pair)
    _divide = staticmethod(truediv)

    @staticmethod
    def _half(length: Any) -> Any:
        return length / 2

    def __init__(self, *rect: Any) -> None:
        self._place(*self._read_rect(*rect))

    def _place(self, x: Any, y: Any, width: Any, height: Any) -> None:
        vars(self).update(x=x, y=y, w=width, h=height)

    def _another(self, *edges: Any) -> Self:
        """Make a rectangle of this class, whatever arguments a subclass's `__init__` takes."""
        rect = object.__new__(type(self))
        rect._place(*edges)
        return rect

    def __repr__(self) -> str:
        return f"<{type(self).__name__} (x: {self.x}, y: {self.y}, w: {self.w}, h: {self.h})>"

    def __iter__(self) -> Iterator[Any]:
        return iter((self.x, self.y, self.w, self.h))

    def __len__(self) -> int:
        return 4

    def __getitem__(self, index: Any) -> Any:
        return [self.x, self.y, self.w, self.h][index]

    def __setitem__(self, index: Any, value: Any) -> None:
        edges = list(self)
        edges[index] = value
        self._place(*self._read_rect(*edges))

    def __bool__(self) -> bool:
        return bool(self.w and self.h)

    def __eq__(self, other: object) -> bool:
        try:
            return tuple(self) == self._read_rect(other)
        except ScriptError:
            return False  # what is no rectangle is not equal to one

    def __lt__(self, other: Any) -> bool:
        return tuple(self) < self._read_rect(other)

    def __le__(self, other: Any) -> bool:
        return tuple(self) <= self._read_rect(other)

    def __contains__(self, other: Any) -> bool:
        if isinstance(other, int | float):
            return other in tuple(self)
        is_point = len(tuple(other)) == 2 and isinstance(other[0], int | float)
        return self.collidepoint(other) if is_point else self.contains(other)

    def copy(self) -> Self:
        return self._another(*self)

    def move(self, *offset: Any) -> Self:
        dx, dy = self._read_pair(*offset)
        return self._another(self.x + dx, self.y + dy, self.w, self.h)

    def inflate(self, *growth: Any) -> Self:
        """Grow by a width and a height, around the centre."""
        dx, dy = self._read_pair(*growth)
        left, up = self._read_pair(dx / 2, dy / 2)
        return self._another(self.x - left, self.y - up, self.w + dx, self.h + dy)

    def clamp(self, *rect: Any) -> Self:
        """Move inside another rectangle, or to its middle if that one is too small."""
        x, y, width, height = self._read_rect(*rect)
        left = self._clamped(self.x, self.w, x, width)
        top = self._clamped(self.y, self.h, y, height)
        return self._another(left, top, self.w, self.h)

    def _clamped(self, start: Any, length: Any, low: Any, room: Any) -> Any:
        if length >= room:
            return low + self._half(room) - self._half(length)
        if start + length > low + room:
            return low + room - length
        return max(start, low)

    def clip(self, *rect: Any) -> Self:
        """Give the part that lies in another rectangle. It has no size if there is none."""
        x, y, width, height = self._read_rect(*rect)
        left, right = max(self.x, x), min(self.x + self.w, x + width)
        top, bottom = max(self.y, y), min(self.y + self.h, y + height)
        if left >= right or top >= bottom:
            return self._another(self.x, self.y, 0, 0)
        return self._another(left, top, right - left, bottom - top)

    def union(self, *rect: Any) -> Self:
        return self.unionall([self._read_rect(*rect)])

    def unionall(self, rects: Iterable[Any]) -> Self:
        """Give the smallest rectangle that covers this one and the others."""
        left, top, right, bottom = self.x, self.y, self.x + self.w, self.y + self.h
        for x, y, width, height in map(self._read_rect, rects):
            left, right = min(left, x), max(right, x + width)
            top, bottom = min(top, y), max(bottom, y + height)
        return self._another(left, top, right - left, bottom - top)

    def fit(self, *rect: Any) -> Self:
        """Give the largest rectangle of this shape that fits in the middle of another."""
        x, y, room_x, room_y = self._read_rect(*rect)
        ratio = max(self._divide(self.w, room_x), self._divide(self.h, room_y))
        width, height = self._read_pair(self._divide(self.w, ratio), self._divide(self.h, ratio))
        left, top = x + self._half(room_x - width), y + self._half(room_y - height)
        return self._another(left, top, width, height)

    def move_ip(self, *offset: Any) -> None:
        self._place(*ZRect.move(self, *offset))

    def inflate_ip(self, *growth: Any) -> None:
        self._place(*ZRect.inflate(self, *growth))

    def clamp_ip(self, *rect: Any) -> None:
        self._place(*ZRect.clamp(self, *rect))

    def clip_ip(self, *rect: Any) -> None:
        self._place(*ZRect.clip(self, *rect))

    def union_ip(self, *rect: Any) -> None:
        self._place(*ZRect.union(self, *rect))

    def unionall_ip(self, rects: Iterable[Any]) -> None:
        self._place(*ZRect.unionall(self, rects))

    def normalize(self) -> None:
        """Make the width and the height positive, keeping the same area."""
        self._place(self.x + min(self.w, 0), self.y + min(self.h, 0), abs(self.w), abs(self.h))

    def contains(self, *rect: Any) -> bool:
        x, y, width, height = self._read_rect(*rect)
        right, bottom = self.x + self.w, self.y + self.h
        across = self.x <= x < right and x + width <= right
        return bool(across and self.y <= y < bottom and y + height <= bottom)

    def collidepoint(self, *point: Any) -> bool:
        """Say whether a point is inside. The right and bottom edges are outside."""
        x, y = self._read_pair(*point)
        return bool(self.x <= x < self.x + self.w and self.y <= y < self.y + self.h)

    def colliderect(self, *rect: Any) -> bool:
        """Say whether two rectangles overlap. Edges that only touch do not."""
        x, y, width, height = read_rect(*rect)
        across = self.x < x + width and x < self.x + self.w
        return bool(across and self.y < y + height and y < self.y + self.h)

    def collidelist(self, rects: Iterable[Any]) -> int:
        """Give the index of the first rectangle that overlaps this one, or -1."""
        return next((index for index, rect in enumerate(rects) if self.colliderect(rect)), -1)

    def collidelistall(self, rects: Iterable[Any]) -> list[int]:
        return [index for index, rect in enumerate(rects) if self.colliderect(rect)]

    def collidedict(self, rects: Mapping[Any, Any], use_values: Any = None) -> Any:
        return next(iter(self.collidedictall(rects, use_values)), None)

    def collidedictall(self, rects: Mapping[Any, Any], use_values: Any = None) -> list[Any]:
        """List the items of a dict whose keys overlap, or whose values do."""
        if use_values is None:
            use_values = self._collides_with_values
        return [item for item in rects.items() if self.colliderect(item[bool(use_values)])]
