"""`pygame.Vector2`: a point or a movement in the plane."""

import operator
from collections.abc import Callable, Iterator
from math import acos, atan2, cos, degrees, pi, radians, sin, sqrt
from typing import Any, Self

from launcher import _

from .rect import rounded
from .zrect import read_pair

Operation = Callable[[Any, Any], Any]
QUARTER_TURNS = ((1, 0), (0, 1), (-1, 0), (0, -1))  # their cosines and sines, exactly


def _is_number(value: object) -> bool:
    return isinstance(value, int | float)


def _is_pair(value: Any) -> bool:
    if isinstance(value, Vector2):
        return True
    return isinstance(value, tuple | list) and len(value) == 2 and all(map(_is_number, value))


def _in_place(method: Callable[..., Any]) -> Any:
    """Make the method in `_ip`, which changes the vector, from the one that gives another."""
    return lambda vector, *arguments: vector.update(method(vector, *arguments))


def _assigning(method: Callable[..., Any]) -> Any:
    """Make an operator such as `+=`, which changes the vector, from `+`."""

    def assign(vector: "Vector2", other: Any) -> Any:
        result = method(vector, other)
        if not isinstance(result, Vector2):
            return result
        vector._x, vector._y = result._x, result._y
        return vector

    return assign


class _FromPolar:
    """`Vector2.from_polar((length, angle))` makes a vector; `vector.from_polar(...)` sets one."""

    def __get__(self, vector: "Vector2 | None", cls: type["Vector2"]) -> Callable[[Any], Any]:
        def from_polar(polar: Any) -> "Vector2 | None":
            length, angle = read_pair(polar)
            x, y = length * cos(radians(angle)), length * sin(radians(angle))
            if vector is None:
                return cls(x, y)
            vector.update(x, y)
            return None

        return from_polar


class Vector2:
    """Two floats. Angles are in degrees, from the x axis towards the y axis."""

    epsilon = 1e-6  # closer numbers count as equal
    from_polar = _FromPolar()

    def __init__(self, x: Any = 0, y: Any = None) -> None:
        if y is None:
            x, y = (x, x) if _is_number(x) else read_pair(x)
        self._x: float = x * 1.0  # unlike float(), this refuses a text
        self._y: float = y * 1.0

    def update(self, x: Any = 0, y: Any = None) -> None:
        Vector2.__init__(self, x, y)

    def _another(self, x: float, y: float) -> Self:
        vector = object.__new__(type(self))
        vector._x, vector._y = x, y
        return vector

    def copy(self) -> Self:
        return self._another(self._x, self._y)

    @property
    def x(self) -> float:
        return self._x

    @x.setter
    def x(self, x: float) -> None:
        self._x = x * 1.0

    @property
    def y(self) -> float:
        return self._y

    @y.setter
    def y(self, y: float) -> None:
        self._y = y * 1.0

    xy = property(copy, lambda self, pair: Vector2.update(self, pair))
    yx = property(lambda self: self._another(self._y, self._x))

    def __repr__(self) -> str:
        return f"<Vector2({self._x:g}, {self._y:g})>"

    def __str__(self) -> str:
        return f"[{self._x:g}, {self._y:g}]"

    def __len__(self) -> int:
        return 2

    def __iter__(self) -> Iterator[float]:
        return iter((self._x, self._y))

    def __getitem__(self, index: Any) -> Any:
        return [self._x, self._y][index]

    def __setitem__(self, index: Any, value: Any) -> None:
        pair = [self._x, self._y]
        pair[index] = value
        self.x, self.y = pair

    def __bool__(self) -> bool:
        return bool(self._x or self._y)

    def __eq__(self, other: Any) -> bool:
        if not _is_pair(other):
            return False
        x, y = other
        return bool(abs(self._x - x) < self.epsilon and abs(self._y - y) < self.epsilon)

    def _with_pair(self, operation: Operation, pair: Any) -> Any:
        if not _is_pair(pair):
            return NotImplemented
        x, y = pair
        return self._another(operation(self._x, x), operation(self._y, y))

    def __add__(self, other: Any) -> Any:
        return self._with_pair(operator.add, other)

    def __sub__(self, other: Any) -> Any:
        return self._with_pair(operator.sub, other)

    def __rsub__(self, other: Any) -> Any:
        return (-self)._with_pair(operator.add, other)

    def __mul__(self, other: Any) -> Any:
        """Scale by a number, or give the dot product with a vector."""
        if _is_number(other):
            return self._another(self._x * other, self._y * other)
        return self.dot(other) if _is_pair(other) else NotImplemented

    def __truediv__(self, number: Any) -> Any:
        return self * (1 / number) if _is_number(number) else NotImplemented

    def __floordiv__(self, number: Any) -> Any:
        return self._with_pair(operator.floordiv, (number, number))

    def __neg__(self) -> Self:
        return self._another(-self._x, -self._y)

    def __round__(self, digits: int = 0) -> Self:
        unit = 10.0**digits
        return self._another(rounded(self._x * unit) / unit, rounded(self._y * unit) / unit)

    __pos__, __radd__, __rmul__ = copy, __add__, __mul__
    __iadd__, __isub__, __imul__ = _assigning(__add__), _assigning(__sub__), _assigning(__mul__)
    __itruediv__, __ifloordiv__ = _assigning(__truediv__), _assigning(__floordiv__)

    def elementwise(self) -> "Elementwise":
        return Elementwise(self)

    def dot(self, other: Any) -> float:
        x, y = read_pair(other)
        return float(self._x * x + self._y * y)

    def cross(self, other: Any) -> float:
        x, y = read_pair(other)
        return float(self._x * y - self._y * x)

    def length_squared(self) -> float:
        return self._x * self._x + self._y * self._y

    def length(self) -> float:
        return sqrt(self._x * self._x + self._y * self._y)

    magnitude, magnitude_squared = length, length_squared

    def _length_to_divide_by(self) -> float:
        length = self.length()
        if length == 0:  # a ValueError, because programs catch that
            raise ValueError(_("A vector of length 0 has no direction."))
        return length

    def is_normalized(self) -> bool:
        return abs(self.length_squared() - 1) < self.epsilon

    def normalize(self) -> Self:
        length = self._length_to_divide_by()
        return self._another(self._x / length, self._y / length)

    def scale_to_length(self, length: float) -> None:
        self.update(self * (length / self._length_to_divide_by()))

    def clamp_magnitude(self, *limits: float) -> Self:
        """Keep the length under a maximum, or between a minimum and a maximum."""
        least, most = (0, *limits)[-2:]
        length = self._length_to_divide_by()
        factor = min(max(length, least), most) / length
        return self._another(self._x * factor, self._y * factor)

    def distance_squared_to(self, other: Any) -> float:
        return float((Vector2(other) - self).length_squared())

    def distance_to(self, other: Any) -> float:
        return sqrt(self.distance_squared_to(other))

    def angle_to(self, other: Any) -> float:
        x, y = read_pair(other)
        return (atan2(y, x) - atan2(self._y, self._x)) * 180 / pi

    def as_polar(self) -> tuple[float, float]:
        return self.length(), degrees(atan2(self._y, self._x))

    def rotate(self, angle: float) -> Self:
        return self.rotate_rad(angle * pi / 180)

    def rotate_rad(self, angle: float) -> Self:
        angle %= 2 * pi
        quarters = round(angle / (pi / 2))
        is_exact = abs(angle - quarters * pi / 2) < self.epsilon
        cosine, sine = QUARTER_TURNS[quarters % 4] if is_exact else (cos(angle), sin(angle))
        return self._another(cosine * self._x - sine * self._y, sine * self._x + cosine * self._y)

    def reflect(self, normal: Any) -> Any:
        """Bounce off a wall that faces in the direction `normal`."""
        unit = Vector2(normal).normalize()
        return self - unit * 2 * self.dot(unit)

    def project(self, other: Any) -> Any:
        line = Vector2(other)
        line._length_to_divide_by()
        return line * (self.dot(line) / line.length_squared())

    def move_towards(self, target: Any, distance: float) -> Any:
        way = Vector2(target) - self
        length = way.length()
        if length <= distance or length == 0:
            return self._another(*Vector2(target))
        return self + way * (distance / length)

    def lerp(self, other: Any, share: float) -> Any:
        """Give the point at a share of the straight way to another."""
        if not 0 <= share <= 1:
            raise ValueError(_("The share of the way must be between 0 and 1."))
        return self * (1 - share) + Vector2(other) * share

    def slerp(self, other: Any, share: float) -> Any:
        """Turn and stretch by a share of the way to another. A negative one goes the long way."""
        end = Vector2(other)
        angle = acos(max(-1, min(1, self.normalize().dot(end.normalize()))))
        turn = (angle if share >= 0 else angle - 2 * pi) * (1 if self.cross(end) >= 0 else -1)
        length = self.length() + (end.length() - self.length()) * abs(share)
        return self.normalize().rotate_rad(turn * abs(share)) * length

    normalize_ip, clamp_magnitude_ip = _in_place(normalize), _in_place(clamp_magnitude)
    rotate_ip, reflect_ip = _in_place(rotate), _in_place(reflect)
    rotate_rad_ip = rotate_ip_rad = _in_place(rotate_rad)
    move_towards_ip = _in_place(move_towards)


class Elementwise:
    """A vector whose next operator works on x and on y apart."""

    def __init__(self, vector: Vector2) -> None:
        self.vector = vector

    def __abs__(self) -> Vector2:
        return Vector2(abs(self.vector.x), abs(self.vector.y))

    def _apply(self, operation: Operation, other: Any) -> Iterator[Any]:
        pair = other.vector if isinstance(other, Elementwise) else Vector2(other)
        return map(operation, self.vector, pair)


def _add_arithmetic(name: str, operation: Operation) -> None:
    def forwards(self: Elementwise, other: Any) -> Vector2:
        return Vector2(*self._apply(operation, other))

    def backwards(self: Elementwise, other: Any) -> Vector2:
        return Vector2(*self._apply(lambda right, left: operation(left, right), other))

    setattr(Elementwise, f"__{name}__", forwards)
    setattr(Elementwise, f"__r{name}__", backwards)


def _add_comparison(name: str, operation: Operation) -> None:
    setattr(Elementwise, f"__{name}__", lambda self, other: all(self._apply(operation, other)))


for _name in ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow"):
    _add_arithmetic(_name, getattr(operator, _name))
for _name in ("lt", "le", "eq", "ne", "ge", "gt"):
    _add_comparison(_name, getattr(operator, _name))
