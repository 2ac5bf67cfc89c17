"""The field that snakes move on: its size, its solid cells and its items."""

import math
from collections.abc import Sequence, Set
from typing import TYPE_CHECKING

from launcher import Context, Model

from . import ground
from .ground import STEPS, Cell, Item
from .settings import Settings

if TYPE_CHECKING:
    from .model import Snake


class Playfield(Model):
    """What a round of one snake and a round of several have in common."""

    ticks_per_second: float

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.settings: Settings = context.settings
        self.ticks_per_second = self.settings.speed
        self.width, self.height = self.field_size()
        self.items: list[Item] = []
        self._room_finders: dict[float, ground.RoomFinder] = {}  # by radius
        context.music("garden")

    def field_size(self) -> tuple[int, int]:
        """Give the width and the height of a new field, in squares."""
        return self.settings.width, self.settings.height

    @property
    def snakes(self) -> Sequence["Snake"]:
        """The snake of each seat."""
        raise NotImplementedError

    @property
    def seconds(self) -> float:
        """How long the snakes have been moving."""
        raise NotImplementedError

    @property
    def warnings(self) -> Set[Cell]:
        """The cells that are about to turn solid."""
        return frozenset()

    def worth(self, points: int) -> str:
        """Say what so many points are worth in this mode, for a caption."""
        return f"+{points}"

    def on_field(self, cell: Cell) -> bool:
        x, y = cell
        return 0 <= x < self.width and 0 <= y < self.height

    def is_blocked(self, cell: Cell) -> bool:
        return bool(self.context.hook.snake_blocked(game=self, cell=cell))

    def danger(self, cell: Cell) -> str | None:
        """Say what any snake would die of in this cell, or give None."""
        if not self.on_field(cell):
            return "edge"
        return "blocked" if self.is_blocked(cell) else None

    def step(self, cell: Cell, direction: str) -> Cell:
        """Give the next cell in this direction, or the one that an extension leads to instead."""
        dx, dy = STEPS[direction]
        ahead = cell[0] + dx, cell[1] + dy
        return self.context.hook.snake_next_cell(game=self, cell=ahead) or ahead

    def place(
        self, item: Item, lifetime: float = math.inf, head_start: float = 0, rows: int | None = None
    ) -> bool:
        """Put an item at random, off the snakes and the other items. False if there is no room.

        It stays for `lifetime` seconds, a head needs more than `head_start` seconds to reach
        it, and its centre is in the lowest `rows` rows.
        """
        moves = math.ceil(head_start * self.ticks_per_second)
        taken = self._under_items()
        for snake in self.snakes:
            if not snake.over or snake is self:
                near_head = ground.within_reach(snake.body[0], moves, self._neighbours)
                taken.update(snake.body, near_head)
        rows = rows or self.height
        centres = ground.centres_on_field(self.width, self.height, item.radius)
        centres = [cell for cell in centres if cell not in taken and cell[1] < rows]
        finder = self._room_finders.setdefault(item.radius, ground.RoomFinder(item.radius))
        for x, y in finder.clear_centres(centres, taken, self.context.random):
            covered = [(x + dx, y + dy) for dx, dy in ground.footprint(item.radius)]
            if not any(self.is_blocked(cell) for cell in covered):
                item.put((x, y))
                item.expires = self.seconds + lifetime
                self.items.append(item)
                return True
        return False

    def _neighbours(self, cell: Cell) -> set[Cell]:
        around = [self.step(cell, direction) for direction in STEPS]
        return {neighbour for neighbour in around if self.on_field(neighbour)}

    def _under_items(self) -> set[Cell]:
        return {cell for item in self.items for cell in item.covers}
