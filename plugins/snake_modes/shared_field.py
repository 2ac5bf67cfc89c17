"""What the arena and the melee share: a field on which several snakes move at once."""

import math
from typing import Annotated, Literal

from launcher import Context, Seat, setting
from plugins.snake import Cell, Item, Playfield

from .contender import POINTS_A_SQUARE, Contender
from .forager import FRUIT

Speed = Annotated[Literal["slow", "normal", "fast"], setting("How fast the snakes go")]


class SharedField(Playfield):
    """A field with a snake for each seat. A mode places them, and fills in `pass_time`."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.longest = self.apples = 0
        self._seconds = 0.0
        self._snakes: list[Contender] = []

    def by_lot(self) -> list[Contender]:
        """Shuffle the living snakes: extensions hear of each in turn, and none is always first."""
        alive = [snake for snake in self.snakes if not snake.over]
        return self.context.random.sample(alive, len(alive))

    def press(self, action: str) -> None:
        self.snakes[self.context.seat].press(action)

    def age_snakes(self, duration: float) -> None:
        """Begin a tick: no snake has moved yet, and those that are out have been so for longer."""
        for snake in self.snakes:
            snake.trail = None
            snake.out_for += duration if snake.over else 0

    def play_move(self, duration: float) -> None:
        """Move the snakes that do not wait, let time pass, and tell the extensions."""
        alive = self.by_lot()
        moving = [snake for snake in alive if not snake.wait]
        self.move(moving)
        for snake in alive:
            if snake not in moving:
                snake.tick()  # which counts its wait down
        self.pass_time(duration)
        for snake in moving:
            if not (snake.over or snake.wait):
                self.context.hook.snake_ticked(game=snake)
        if any(snake.over for snake in alive):
            self.context.sound("hit")
        self.longest = max([self.longest, *(len(snake.body) for snake in alive)])

    def move(self, snakes: list[Contender]) -> None:
        """Move these snakes at once: every crash and meal is worked out before any happens."""
        aims = {snake: snake.aim() for snake in snakes}
        crashes = {snake: cause for snake in snakes if (cause := crash_of(snake, aims))}
        safe = [snake for snake in snakes if snake not in crashes]
        meals = [
            (snake, item) for snake in safe for item in self.items if aims[snake] in item.covers
        ]
        eaten = [item for _snake, item in meals]
        self.items = [item for item in self.items if item not in eaten]
        for snake in safe:
            snake.enter(aims[snake])
        for snake, cause in crashes.items():
            snake.die(cause, aims[snake])
        for snake, item in meals:
            snake.eat(item)
            if item.kind == FRUIT:
                self.apples += 1
                self.context.sound("eat")

    def pass_time(self, duration: float) -> None:
        """Advance the mode's clock, and renew its items."""
        raise NotImplementedError

    def worth(self, points: int) -> str:
        return f"+{math.ceil(points / POINTS_A_SQUARE)}"

    @property
    def snakes(self) -> list[Contender]:
        return self._snakes

    @property
    def seconds(self) -> float:
        return self._seconds

    @property
    def fruits(self) -> list[Item]:
        return [item for item in self.items if item.kind == FRUIT]

    # An extension's view, or its hook about the ground, is promised these names whether it is
    # given a snake or the whole field. The field's own rules use none of them.

    direction = "up"
    growth = meals = wait = 0
    time_pays = True
    trail = last_meal = None

    @property
    def body(self) -> list[Cell]:
        return []

    @property
    def seat(self) -> Seat:
        return self.context.seats[0]

    @property
    def rivals(self) -> list[Contender]:
        return [snake for snake in self.snakes if not snake.over]


def crash_of(snake: Contender, aims: dict[Contender, Cell]) -> str | None:
    """Say what a snake dies of at this move, given the cell that each one aims at.

    Two heads meet in one cell, or by changing places. Only a longer snake lives through it.
    """
    cell, cause = aims[snake], snake.danger(aims[snake])
    for rival, rivals_cell in aims.items():
        change_places = (cell, rivals_cell) == (rival.body[0], snake.body[0])
        if rival is not snake and (change_places or cell == rivals_cell):
            if len(rival.body) >= len(snake.body):
                return cause or "rival"
            if change_places:
                cause = "blocked" if snake.is_blocked(cell) else None
    return cause
