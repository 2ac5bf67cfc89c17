"""One snake of the arena or the melee. To an extension or a bot, it is a `Snake` like any other."""

import math
from collections.abc import Iterator, Sequence, Set
from itertools import product

from launcher import Seat
from plugins.snake import OPPOSITE, STEPS, Cell, Item, Playfield, Snake

POINTS_A_SQUARE = 5
LENGTH, RUNWAY = 3, 3  # of a new snake, and of the clear ground ahead of it


class Contender(Snake):
    """A snake with its own body, whose items, walls and time are the arena's."""

    safe_distance = 2  # squares around a rival's head, where it does not start again

    def __init__(self, arena: Playfield, seat: Seat, home: Cell, countdown: float) -> None:
        self.arena, self._seat, self.home = arena, seat, home
        self._first_wait = countdown
        self.out_for = 0.0  # seconds since it left the bout
        super().__init__(arena.context)

    def field_size(self) -> tuple[int, int]:
        return self.arena.width, self.arena.height

    def set_up(self) -> None:
        self.restart(self._first_wait)

    def restart(self, wait: float = 0) -> None:
        """Start again, facing the middle. With no room left for that, the snake is out."""
        body, _ahead = self.start_place()
        if not body:
            self.end()
            return
        super().restart(wait)
        self.direction = "right" if self.body[0][0] > self.body[1][0] else "left"

    def start_place(self) -> tuple[list[Cell], list[Cell]]:
        """Find the first place that is clear ground, and not under a rival's nose."""
        taken = set(self.warnings).union(*(item.covers for item in self.items))
        if self.body:  # at the start of a bout, the arena still lists the snakes of the last one
            for rival in self.rivals:
                x, y = rival.body[0]
                columns = range(x - self.safe_distance, x + self.safe_distance + 1)
                rows = range(y - self.safe_distance, y + self.safe_distance + 1)
                taken.update(rival.body, product(columns, rows))
        for x, y in self.places_to_try():
            dx = 1 if x < self.width / 2 else -1
            row = [(x + dx * far, y) for far in range(RUNWAY, -LENGTH, -1)]
            if taken.isdisjoint(row) and all(
                self.on_field(cell) and not self.is_blocked(cell) for cell in row
            ):
                return row[RUNWAY:], row[:RUNWAY]
        return [], []

    def places_to_try(self) -> Iterator[Cell]:
        """Yield the cells for a new head, nearest to its home first."""
        yield self.home  # it is nearly always clear, and a large field is slow to sort
        yield from sorted(product(range(self.width), range(self.height)), key=self._from_home)

    def _from_home(self, cell: Cell) -> tuple[float, float, float]:
        """Rank a cell by its distance from home, then from the middle: no corner has an edge."""
        from_middle = abs(2 * cell[0] + 1 - self.width), abs(2 * cell[1] + 1 - self.height)
        return math.dist(cell, self.home), *from_middle

    def lay_along(self, tail: Cell, path: list[tuple[str, int]]) -> None:
        """Arrange the snake for a picture: from its tail, so many squares in each direction."""
        self.restart()
        self.body = [tail]
        for direction, squares in path:
            self.direction = direction
            for _square in range(squares):
                self.body.insert(0, self.step(self.body[0], self.direction))

    def press(self, action: str) -> None:
        """Turn the snake. While it waits, the last arrow says how it will set off."""
        if not self.wait:
            super().press(action)
        elif action in STEPS and action != OPPOSITE[self.direction]:
            self.turns.clear()
            if action != self.direction:
                self.turns.append(action)

    def danger(self, cell: Cell) -> str | None:
        for rival in self.snakes:
            if cell in rival.body and rival is not self and not rival.over:
                keeps_tail = rival.growth or rival.wait
                if keeps_tail or cell != rival.body[-1]:
                    return "rival"
        return super().danger(cell)

    def earn(self, points: int) -> None:
        """Pay points in length, since only bouts score."""
        self.growth += max(0, math.ceil(points / POINTS_A_SQUARE))

    def worth(self, points: int) -> str:
        return self.arena.worth(points)

    def is_blocked(self, cell: Cell) -> bool:
        return self.arena.is_blocked(cell)

    @property
    def seat(self) -> Seat:
        return self._seat

    @property
    def snakes(self) -> Sequence[Snake]:
        return self.arena.snakes

    @property
    def warnings(self) -> Set[Cell]:
        return self.arena.warnings

    @property
    def seconds(self) -> float:
        return self.arena.seconds

    @property
    def ticks_per_second(self) -> float:
        return self.arena.ticks_per_second

    @ticks_per_second.setter
    def ticks_per_second(self, pace: float) -> None:
        self.arena.ticks_per_second = pace

    @property
    def items(self) -> list[Item]:
        return self.arena.items

    @items.setter
    def items(self, items: list[Item]) -> None:
        self.arena.items = items
