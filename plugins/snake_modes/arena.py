"""Arena: two to four snakes, who all move at once."""

import math

from launcher import Context, Seat, _
from plugins.snake import Cell, Item, Snake

from .contender import COUNTDOWN, POINTS_A_SQUARE, Contender
from .forager import FRUIT, ONE_SQUARE
from .ring import WARNING, Ring

BOUTS_TO_WIN = 3
MOST_DRAWS = 5  # of bouts: without a limit, snakes that nobody steers would draw for ever
REST = 2  # seconds after a bout
GROWTH = 2
HEAD_START = 0.25  # seconds: no fruit falls into a mouth


class Arena(Snake):
    """The field, with its items and walls. It has no body: those are in `snakes`."""

    def __init__(self, context: Context) -> None:
        self.results: list[Seat | None] = []  # who took each bout
        self.longest = self.apples = 0
        self._seconds = 0.0
        self._snakes: list[Contender] = []
        super().__init__(context)

    def set_up(self) -> None:
        """Begin a bout."""
        self.restart()
        self.items = []
        self.ring = Ring(self.width, self.height)
        self.bout = len(self.results) + 1
        self.bout_seconds: float = -COUNTDOWN
        self.rest = 0.0  # seconds until the next bout
        homes = zip(self.context.seats, self.homes(), strict=True)
        self._snakes = [Contender(self, seat, home) for seat, home in homes]
        self.serve()
        for snake in self.by_lot():
            self.context.hook.snake_started(game=snake)
        self.context.sound("click")

    def homes(self) -> list[Cell]:
        """They mirror one another. Three cannot, so they are drawn by lot."""
        left, right, top, bottom = 4, self.width - 5, self.height - 4, 3
        corners = [(left, top), (right, top), (left, bottom), (right, bottom)]
        count = len(self.context.seats)
        if count == 3:
            return self.context.random.sample(corners, count)
        return corners if count == 4 else [corners[0], corners[3]]

    def by_lot(self) -> list[Contender]:
        """The living snakes. Extensions hear of one at a time, and no seat may always be first."""
        alive = [snake for snake in self.snakes if not snake.over]
        return self.context.random.sample(alive, len(alive))

    def press(self, action: str) -> None:
        self.snakes[self.context.seat].press(action)

    def tick(self) -> None:
        duration = 1 / self.ticks_per_second
        for snake in self.snakes:
            snake.trail = None
            snake.out_for += duration if snake.over else 0
        if self.rest:
            self.rest = max(0, self.rest - duration)
            if not self.rest:
                self.go_on()
            return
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
        self.longest = max(self.longest, *(len(snake.body) for snake in alive))
        self.judge_bout()

    def move(self, snakes: list[Contender]) -> None:
        """Every crash and every meal is worked out before any of them happens."""
        aims = {snake: snake.aim() for snake in snakes}
        crashes = {snake: cause for snake in snakes if (cause := crash_of(snake, aims))}
        safe = [snake for snake in snakes if snake not in crashes]
        meals = [(one, item) for one in safe for item in self.items if aims[one] in item.covers]
        self.items = [item for item in self.items if all(item is not meal for _one, meal in meals)]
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
        """One fruit more than there are seats, if there is room."""
        for _fruit in range(len(self.snakes) + 1 - len(self.fruits)):
            if not self.place(Item(FRUIT, ONE_SQUARE, growth=GROWTH), head_start=HEAD_START):
                return

    def judge_bout(self) -> None:
        alive = [snake.seat for snake in self.snakes if not snake.over]
        if len(alive) <= 1 or self.ring.is_shut:
            self.results.append(alive[0] if len(alive) == 1 else None)
            self.rest = REST
            if len(alive) == 1:
                alive[0].score += 1
                self.context.sound("level")

    def go_on(self) -> None:
        seats = self.context.seats
        best = max(seat.score for seat in seats)
        if best < BOUTS_TO_WIN and self.results.count(None) < MOST_DRAWS:
            self.set_up()
        else:
            leaders = [seat for seat in seats if seat.score == best]
            self.end(winners=leaders if len(leaders) == 1 else [])

    def start_place(self) -> tuple[list[Cell], list[Cell]]:
        return [], []

    def is_blocked(self, cell: Cell) -> bool:
        return 0 <= self.ring.depth(cell) < self.ring.thickness or super().is_blocked(cell)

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


def crash_of(snake: Contender, aims: dict[Contender, Cell]) -> str | None:
    """Two heads meet in one cell, or by changing places. Only a longer snake lives through it."""
    cell, cause = aims[snake], snake.danger(aims[snake])
    for rival, rivals_cell in aims.items():
        change_places = (cell, rivals_cell) == (rival.body[0], snake.body[0])
        if rival is not snake and (change_places or cell == rivals_cell):
            if len(rival.body) >= len(snake.body):
                return cause or "rival"
            if change_places:
                cause = "blocked" if snake.is_blocked(cell) else None
    return cause
