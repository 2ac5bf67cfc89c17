"""Arena: two to four snakes, who all move at once."""

import math
from dataclasses import dataclass
from itertools import product
from typing import Annotated, Literal

from msgspec import Struct

from launcher import Context, Extension, Seat, _, hookimpl, setting
from plugins.snake import Cell, Item

from .contender import Contender
from .feast import MOVES_A_SECOND
from .forager import FRUIT, ONE_SQUARE
from .shared_field import SharedField, Speed

BOUTS_TO_WIN = 3
MOST_DRAWS = 5  # of bouts: without a limit, snakes that nobody steers would draw for ever
COUNTDOWN, REST = 3, 2  # seconds before a bout, and after it
SHORT_PAUSE = 1  # second, in place of either
GROWTH = 2
HEAD_START = 0.25  # seconds: no fruit falls into a mouth
FIRST_CLOSING, NEXT_CLOSING, WARNING = 30, 5, 2  # seconds


@dataclass
class Ring:
    """The arena's walls, which close in by one square at a time."""

    width: int
    height: int
    thickness: int = 0

    def depth(self, cell: Cell) -> int:
        """Count the squares that lie between the cell and the nearest edge."""
        x, y = cell
        return min(x, y, self.width - 1 - x, self.height - 1 - y)

    def cells_at(self, depth: int) -> set[Cell]:
        """Give the cells that are so many squares from the nearest edge."""
        columns, rows = range(depth, self.width - depth), range(depth, self.height - depth)
        if not (columns and rows):
            return set()
        bottom_and_top = product(columns, [rows[0], rows[-1]])
        sides = product([columns[0], columns[-1]], rows)
        return {*bottom_and_top, *sides}

    @property
    def due(self) -> int:
        """When it next closes in, in seconds of the bout."""
        return FIRST_CLOSING + NEXT_CLOSING * self.thickness

    @property
    def is_shut(self) -> bool:
        return 2 * self.thickness >= min(self.width, self.height)


class Arena(SharedField):
    """A field that several snakes share, bout after bout."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.results: list[Seat | None] = []  # who took each bout
        self.has_short_pauses = False
        self.begin_bout()

    def begin_bout(self) -> None:
        self.items = []
        self.ring = Ring(self.width, self.height)
        self.bout = len(self.results) + 1
        self.bout_seconds: float = -self.countdown
        self.rest = 0.0  # seconds until the next bout
        homes = zip(self.context.seats, self.homes(), strict=True)
        self._snakes = [Contender(self, seat, home, self.countdown) for seat, home in homes]
        self.serve()
        for snake in self.by_lot():
            self.context.hook.snake_started(game=snake)
        self.context.sound("click")

    def homes(self) -> list[Cell]:
        """Give each seat a corner to start in. Three cannot mirror one another, so lots decide."""
        left, right, top, bottom = 4, self.width - 5, self.height - 4, 3
        corners = [(left, top), (right, top), (left, bottom), (right, bottom)]
        count = len(self.context.seats)
        if count == 3:
            return self.context.random.sample(corners, count)
        return corners if count == 4 else [corners[0], corners[3]]

    def tick(self) -> None:
        duration = 1 / self.ticks_per_second
        self.age_snakes(duration)
        if self.rest:
            self.rest = max(0, self.rest - duration)
            if not self.rest:
                self.begin_bout_or_end()
            return
        self.play_move(duration)
        self.judge_bout()

    def pass_time(self, duration: float) -> None:
        """Count down to the start of the bout, then close the walls in and renew the items."""
        before, was_warned = self.bout_seconds, self.is_warning
        self.bout_seconds += duration
        if before < 0:
            if math.floor(self.bout_seconds) > math.floor(before):
                self.context.sound("click" if self.bout_seconds < 0 else "bonus")
            return
        self._seconds += duration
        if self.is_warning and not was_warned:
            self.context.sound("error")
        if self.bout_seconds >= self.ring.due:
            self.items = [item for item in self.items if item.cell not in self.warnings]
            self.ring.thickness += 1
            self.context.sound("drop")
        self.items = [item for item in self.items if item.expires > self.seconds]
        if not self.is_warning:
            self.serve()

    def serve(self) -> None:
        """Keep one more fruit on the field than there are seats, if there is room."""
        for _fruit in range(len(self.snakes) + 1 - len(self.fruits)):
            if not self.place(Item(FRUIT, ONE_SQUARE, growth=GROWTH), head_start=HEAD_START):
                return

    def judge_bout(self) -> None:
        """End the bout if one snake at most is left, or if the walls have met."""
        alive = [snake.seat for snake in self.snakes if not snake.over]
        if len(alive) <= 1 or self.ring.is_shut:
            self.results.append(alive[0] if len(alive) == 1 else None)
            self.rest = self.full_rest
            if len(alive) == 1:
                alive[0].score += 1
                self.context.sound("level")

    def begin_bout_or_end(self) -> None:
        seats = self.context.seats
        best = max(seat.score for seat in seats)
        if best < BOUTS_TO_WIN and self.results.count(None) < MOST_DRAWS:
            self.begin_bout()
        else:
            leaders = [seat for seat in seats if seat.score == best]
            self.end(winners=leaders if len(leaders) == 1 else [])

    def is_blocked(self, cell: Cell) -> bool:
        return 0 <= self.ring.depth(cell) < self.ring.thickness or super().is_blocked(cell)

    @property
    def countdown(self) -> int:
        """The seconds before a bout. Players need them all to find a corner that is new."""
        has_same_homes = self.bout > 1 and len(self.context.seats) != 3
        return SHORT_PAUSE if self.has_short_pauses and has_same_homes else COUNTDOWN

    @property
    def full_rest(self) -> int:
        """The seconds after a bout."""
        return SHORT_PAUSE if self.has_short_pauses else REST

    @property
    def is_warning(self) -> bool:
        return self.bout_seconds >= self.ring.due - WARNING

    @property
    def warnings(self) -> set[Cell]:
        return self.ring.cells_at(self.ring.thickness) if self.is_warning else set()

    def stats(self) -> dict[str, object]:
        stats: dict[str, object] = {_("Bouts"): len(self.results), _("Apples"): self.apples}
        minutes, seconds = divmod(int(self.seconds), 60)
        return stats | {_("Longest snake"): self.longest, _("Time"): f"{minutes}:{seconds:02}"}


class Settings(Struct, frozen=True):
    """A round that was recorded without these has 8 moves a second, and long pauses."""

    speed: Speed = "slow"
    pauses: Annotated[Literal["short", "long"], setting("The time between two bouts")] = "short"


class Options:
    """Applies the settings once a bout, so that another extension may then change the pace."""

    def __init__(self, context: Context) -> None:
        self.settings: Settings = context.settings
        self.bout = 0  # the last one to which they were applied

    @hookimpl(tryfirst=True)
    def snake_started(self, game: Contender) -> None:
        if isinstance(game.arena, Arena) and game.arena.bout != self.bout:
            game.arena.ticks_per_second = MOVES_A_SECOND[self.settings.speed]
            game.arena.has_short_pauses = self.settings.pauses == "short"
            self.bout = game.arena.bout


EXTENSION = Extension("snake_arena", "Arena", "snake", Options, settings=Settings, players=(2, 4))
