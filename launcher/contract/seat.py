"""A seat at a round. Every round has at least one: playing alone is one seat."""

from collections.abc import Iterator
from colorsys import hls_to_rgb
from typing import Any

from msgspec import Struct, field

MOST_SEATS = 40
MOST_PEOPLE_AT_A_WINDOW = 4  # more need a room


def _bright_color(number: int) -> str:
    """Give a hue that is far from the next seat's, and from those with the same mark."""
    hue = (10 + 11 * number) % MOST_SEATS / MOST_SEATS  # the fifth seat is green
    lightness = (0.66, 0.74, 0.82)[number % 3]
    return "#" + bytes(round(255 * part) for part in hls_to_rgb(hue, lightness, 0.85)).hex()


# The first four are Okabe and Ito's colours, which stay apart in each kind of colour blindness.
COLORS = ("#56b4e9", "#e69f00", "#cc79a7", "#f5f0c8", *map(_bright_color, range(4, MOST_SEATS)))
# The corners of the seats' marks, which come round again at every eighth seat.
MARKS: tuple[list[tuple[float, float]], ...] = (
    [],  # a disc
    [(0, 1), (-1, -0.8), (1, -0.8)],  # a triangle
    [(-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)],  # a square
    [(0, 1.1), (-1, 0), (0, -1.1), (1, 0)],  # a diamond
    [(0, -1), (1, 0.8), (-1, 0.8)],  # a triangle, upside down
    [(-1, 1), (-0.4, 0), (-1, -1), (0, -0.4), (1, -1), (0.4, 0), (1, 1), (0, 0.4)],  # a cross
    [(1, 0), (-0.9, 1), (-0.3, 0), (-0.9, -1)],  # an arrowhead
    [(-0.9, 1), (-0.2, 0), (-0.9, -1), (0.9, -1), (0.2, 0), (0.9, 1)],  # an hourglass
)


class SortedSet(set[str]):
    """A set that a loop goes through in alphabetical order.

    The order of a plain set of texts changes at each run, so a replay would go another way.
    """

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(super().__iter__()))


class Mouse(Struct):
    """Where a pointer is on the canvas, and which of its buttons are down."""

    x: float
    y: float
    down: set[str] = field(default_factory=SortedSet)


class Seat(Struct, eq=False):
    """One player's place in a round.

    A seat also serves as its number, as in `paddles[seat]` and `seat == 0`. So it equals the same
    seat in a copy of the round.
    """

    number: int
    name: str  # to show. The rules must not depend on it: players are renamed.
    held: set[str] = field(default_factory=SortedSet)
    score: int = 0
    settings: Any = None  # the game's, with the personal ones of whoever sits here
    _mouse: Mouse | None = None

    @property
    def mouse(self) -> Mouse:
        if self._mouse is None:
            raise ValueError("seat.mouse needs Game(..., mouse=True)")
        return self._mouse

    @property
    def color(self) -> str:
        return COLORS[self.number]

    def __index__(self) -> int:
        return self.number

    def __eq__(self, other: object) -> bool:
        return self.number == (other.number if isinstance(other, Seat) else other)

    def __ne__(self, other: object) -> bool:  # a Struct does not derive it from __eq__
        return not self == other

    def __hash__(self) -> int:
        return self.number
