"""The rules of Snake."""

import math
from collections import deque
from collections.abc import Iterable

from launcher import Context, Model

from . import ground
from .body import Body, Cell
from .ground import STEPS
from .item import DISC, Item
from .settings import Settings

OPPOSITE = {"up": "down", "down": "up", "left": "right", "right": "left"}
QUEUED_TURNS = 2
EARLY_TURN = 0.5  # seconds: any earlier in a countdown, a key was meant for the snake that died
SECOND = 10**9  # time is added up in whole nanoseconds: adding 0.1 ten times does not give 1


class Snake(Model):
    ticks_per_second: float

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.settings: Settings = context.settings
        self.ticks_per_second = self.settings.speed
        self.width, self.height = self.settings.width, self.settings.height
        self.items: list[Item] = []
        self.turns: deque[str] = deque()
        self.last_meal: tuple[Item, float] | None = None  # what, and when
        self.crash: Cell | None = None  # where the snake last died
        self.in_the_way: dict[float, dict[Cell, Cell]] = {}  # by radius, then centre: see room_for
        self._clock = 0
        self.body = []
        self.restart()

    @property
    def body(self) -> Body:
        """The cells, head first."""
        return self._body

    @body.setter
    def body(self, cells: Iterable[Cell]) -> None:
        self._body = Body(cells)

    @property
    def seconds(self) -> float:
        """How long the snake has been moving."""
        return self._clock / SECOND

    @property
    def wait(self) -> float:
        """Seconds until the snake moves again, after a restart."""
        return max(0, self._wait) / SECOND

    def restart(self, wait: float = 0) -> None:
        """Put a new snake on clear ground, heading up. It moves after `wait` seconds."""
        self.direction, self.growth, self._wait = "up", 0, round(wait * SECOND)
        self.turns.clear()
        self.body, ahead = ground.start_place(self)
        self.items = [item for item in self.items if item.covers.isdisjoint([*self.body, *ahead])]

    def press(self, action: str) -> None:
        before = self.turns[-1] if self.turns else self.direction
        is_turn = action in STEPS and action not in (before, OPPOSITE[before])
        if is_turn and len(self.turns) < QUEUED_TURNS and self.wait <= EARLY_TURN:
            self.turns.append(action)

    def tick(self) -> None:
        duration = math.ceil(SECOND / self.ticks_per_second)
        if self.wait:
            self._wait -= duration
            return
        self._move()
        if not (self.over or self.wait):
            self._pass_time(duration)
            self.context.hook.snake_ticked(game=self)

    def _move(self) -> None:
        if self.turns:
            self.direction = self.turns.popleft()
        cell = ground.step(self, self.body[0], self.direction)
        if cause := self.danger(cell):
            self.die(cause, cell)
            return
        self.body.insert(0, cell)
        if self.growth:
            self.growth -= 1
        else:
            self.body.pop()
        for item in [item for item in self.items if cell in item.covers]:
            if item in self.items and not self.over:  # the one before may have changed all
                self._eat(item)

    def danger(self, cell: Cell) -> str | None:
        """What the head would die of, if it entered this cell now."""
        if not ground.on_field(self, cell):
            return "edge"
        if cell in self.body and (self.growth or cell != self.body[-1]):
            return "self"
        return "blocked" if ground.is_blocked(self, cell) else None

    def _eat(self, item: Item) -> None:
        self.items.remove(item)
        self.score += item.points
        self.growth += item.growth
        self.last_meal = item, self.seconds
        if item.kind == DISC:
            self.context.sound("eat")
        self.context.hook.snake_item_eaten(game=self, item=item)

    def _pass_time(self, duration: int) -> None:
        before, self._clock = self._clock, self._clock + duration
        self.score += self._clock // SECOND - before // SECOND
        now, settings = self.seconds, self.settings
        self.items = [item for item in self.items if item.expires > now]
        interval = round(settings.disc_interval * SECOND)
        for _disc in range(self._clock // interval - before // interval):
            self.place(Item(DISC, settings.disc_radius, settings.disc_points, settings.disc_growth))

    def place(
        self, item: Item, lifetime: float = math.inf, head_start: float = 0, rows: int | None = None
    ) -> bool:
        """Put an item at random on clear ground, for `lifetime` seconds. False if there is no room.

        The head needs more than `head_start` seconds to reach it, and its centre is in the
        lowest `rows` rows.
        """
        moves = math.ceil(head_start * self.ticks_per_second)
        cell = ground.room_for(self, item.radius, moves, rows or self.height)
        if cell is None:
            return False
        item.put(cell)
        item.expires = self.seconds + lifetime
        self.items.append(item)
        return True

    def die(self, cause: str, cell: Cell | None = None) -> None:
        """End the round, unless an extension saves the snake."""
        self.crash = cell or self.body[0]
        if self.context.hook.snake_dying(game=self, cause=cause):
            self.context.sound("hit")
        else:
            self.end()
