"""The arena's walls, which close in by one square at a time."""

from dataclasses import dataclass
from itertools import product

from plugins.snake import Cell

FIRST_CLOSING, NEXT_CLOSING, WARNING = 30, 5, 2  # seconds


@dataclass
class Ring:
    width: int
    height: int
    thickness: int = 0

    def depth(self, cell: Cell) -> int:
        """How many squares lie between the cell and the nearest edge."""
        x, y = cell
        return min(x, y, self.width - 1 - x, self.height - 1 - y)

    def cells_at(self, depth: int) -> set[Cell]:
        xs, ys = range(depth, self.width - depth), range(depth, self.height - depth)
        return {*product(xs, [*ys[:1], *ys[-1:]]), *product([*xs[:1], *xs[-1:]], ys)}

    @property
    def due(self) -> int:
        """When it next closes in, in seconds of the bout."""
        return FIRST_CLOSING + NEXT_CLOSING * self.thickness

    @property
    def is_shut(self) -> bool:
        return 2 * self.thickness >= min(self.width, self.height)
