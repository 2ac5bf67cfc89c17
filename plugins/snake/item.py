"""Things that lie on the field until they are eaten."""

import math
from dataclasses import dataclass
from functools import cache

from .body import Cell

SQUARE = 20  # pixels
DISC = "disc"


@dataclass(eq=False)
class Item:
    """Round, and centred on a cell. Snake draws its discs; an extension draws its own kinds."""

    kind: str
    radius: float  # pixels
    points: int = 0
    growth: int = 0
    cell: Cell = (0, 0)  # set by Snake.place, like the next two
    covers: frozenset[Cell] = frozenset()
    expires: float = math.inf  # on the game's clock, in seconds

    def put(self, cell: Cell) -> None:
        x, y = self.cell = cell
        self.covers = frozenset((x + dx, y + dy) for dx, dy in footprint(self.radius))


@cache
def footprint(radius: float, touching: bool = False) -> list[Cell]:
    """The squares that a disc centred on (0, 0) overlaps, and if asked those that it touches."""
    reach = range(-math.ceil(radius / SQUARE) - 1, math.ceil(radius / SQUARE) + 2)

    def gap(dx: int, dy: int) -> float:
        return SQUARE * math.hypot(max(0, abs(dx) - 0.5), max(0, abs(dy) - 0.5)) - radius

    return [
        (dx, dy)
        for dx in reach
        for dy in reach
        if gap(dx, dy) < 0 or (touching and not gap(dx, dy))
    ]
