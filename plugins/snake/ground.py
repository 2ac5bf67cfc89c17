"""The geometry of the field: which cells an item covers, and where there is room."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from random import Random

Cell = tuple[int, int]

SQUARE = 20  # pixels
STEPS = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}
OPPOSITE = {"up": "down", "down": "up", "left": "right", "right": "left"}


@dataclass(eq=False)
class Item:
    """A round thing to eat. Snake draws its discs, and an extension draws its own kinds."""

    kind: str
    radius: float  # pixels
    points: int = 0
    growth: int = 0
    cell: Cell = (0, 0)  # its centre. `place` sets it, and also `covers` and `expires`.
    covers: frozenset[Cell] = frozenset()
    expires: float = math.inf  # on the game's clock, in seconds
    deadly: bool = False  # tells bots to keep off. The killing is up to its extension.

    def put(self, cell: Cell) -> None:
        x, y = self.cell = cell
        self.covers = frozenset((x + dx, y + dy) for dx, dy in footprint(self.radius))


@cache  # on a crowded field, it is asked for each centre that is tried
def footprint(radius: float, touching: bool = False) -> list[Cell]:
    """List the squares that a disc on (0, 0) overlaps and, if asked, those that it touches."""
    reach = math.ceil(radius / SQUARE) + 1
    cells = []
    for dx in range(-reach, reach + 1):
        for dy in range(-reach, reach + 1):
            distance = SQUARE * math.hypot(max(0, abs(dx) - 0.5), max(0, abs(dy) - 0.5))
            if distance < radius or (touching and distance == radius):
                cells.append((dx, dy))
    return cells


@cache  # on the largest field, listing them for each disc adds seconds to a replay
def centres_on_field(width: int, height: int, radius: float) -> list[Cell]:
    """List the cells on which a disc lies wholly within the field."""
    margin = math.ceil(radius / SQUARE - 0.5)
    return [(x, y) for x in range(margin, width - margin) for y in range(margin, height - margin)]


def from_the_middle(width: int, height: int) -> list[Cell]:
    """List the cells of the field, nearest to its middle first."""
    cells = [(x, y) for x in range(width) for y in range(height)]
    return sorted(cells, key=lambda cell: abs(cell[0] - width // 2) + abs(cell[1] - height // 2))


def within_reach(start: Cell, moves: int, neighbours: Callable[[Cell], set[Cell]]) -> set[Cell]:
    """Give the cells that are at most so many moves from `start`."""
    reached, newest = {start}, {start}
    for _move in range(moves):
        newest = {neighbour for cell in newest for neighbour in neighbours(cell)} - reached
        reached |= newest
    return reached


class RoomFinder:
    """Looks for room for discs of one radius.

    It remembers the cell that was in each centre's way, which is nearly always still taken the
    next time. Without that, a round on a full field takes three times as long to replay.
    """

    def __init__(self, radius: float) -> None:
        self.offsets = footprint(radius, touching=True)
        self.in_the_way: dict[Cell, Cell] = {}

    def clear_centres(
        self, centres: list[Cell], taken: set[Cell], random: Random
    ) -> Iterator[Cell]:
        """Yield the centres where a disc touches nothing, in a random order. It empties `centres`.

        Records depend on every draw, even when there is no room: one fewer, and the next items
        could land elsewhere.
        """
        while centres:  # each is tried once at most, so a full field cannot hang the game
            centre = centres.pop(random.randrange(len(centres)))
            if self.in_the_way.get(centre) in taken:
                continue
            x, y = centre
            for dx, dy in self.offsets:
                if (x + dx, y + dy) in taken:
                    self.in_the_way[centre] = x + dx, y + dy
                    break
            else:
                yield centre
