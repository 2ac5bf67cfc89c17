"""The rules of Snake: the field, then the snake that moves on it.

The assignment's numbers are in settings.py, its keys and its pause in __init__.py, and what it
says of the picture in view.py.
"""

import math
from collections import deque
from collections.abc import Sequence, Set

from launcher import Context, Model, Seat, _

from . import ground
from .ground import OPPOSITE, STEPS, Cell, Item
from .settings import Settings

START_LENGTH = 3
DISC = "disc"
QUEUED_TURNS = 2
EARLY_TURN = 0.5  # seconds: any earlier in a countdown, a key was meant for the snake that died
SECOND = 10**9  # time is added up in whole nanoseconds: adding 0.1 ten times does not give 1


class Playfield(Model):
    """The field: its size, its solid cells and its items. The arena is one too."""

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


class Snake(Playfield):
    """A snake on its field. The assignment's rules come first, in its order."""

    body: list[Cell]  # head first
    time_pays = True  # with points and discs; a mode may feed the snake in its own way

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.turns: deque[str] = deque()  # pressed, and not yet taken
        self.last_meal: tuple[Item, float] | None = None  # what, and when
        self.meals = 0
        self.crash: Cell | None = None  # where the snake last died
        self._clock = 0  # nanoseconds
        self.body = []
        self.set_up()

    def set_up(self) -> None:
        """Put the first snake on the field."""
        self.restart()
        self.context.hook.snake_started(game=self)

    def restart(self, wait: float = 0) -> None:
        """Put three squares in the middle, heading up. They move after `wait` seconds."""
        self.direction = "up"
        self.growth = 0  # squares still to gain
        self.trail: Cell | None = None  # where the tail was, if the snake has just moved
        self._countdown = round(wait * SECOND)
        self.turns.clear()
        self.body, ahead = self.start_place()
        self.items = [item for item in self.items if item.covers.isdisjoint(self.body + ahead)]

    def tick(self) -> None:
        """Ten times a second, the snake moves. A paused round gets no tick."""
        duration = math.ceil(SECOND / self.ticks_per_second)
        if self.wait:
            self._countdown -= duration
            return
        self._move()
        if not (self.over or self.wait):
            self._pass_time(duration)
            self.context.hook.snake_ticked(game=self)

    def press(self, action: str) -> None:
        """An arrow turns the snake, but never straight back."""
        before = self.turns[-1] if self.turns else self.direction
        is_turn = action in STEPS and action not in (before, OPPOSITE[before])
        if is_turn and len(self.turns) < QUEUED_TURNS and self.wait <= EARLY_TURN:
            self.turns.append(action)

    def _move(self) -> None:
        cell = self.aim()
        if cause := self.danger(cell):
            self.trail = None
            self.die(cause, cell)
            return
        self.enter(cell)
        for item in [item for item in self.items if cell in item.covers]:
            if item in self.items and not self.over:  # the item before may have killed the snake
                self.items.remove(item)
                self.eat(item)

    def aim(self) -> Cell:
        """Take the next turn, if one was pressed, and give the cell ahead."""
        if self.turns:
            self.direction = self.turns.popleft()
        return self.step(self.body[0], self.direction)

    def enter(self, cell: Cell) -> None:
        """The head advances by a square, and the rest follows. A growing snake keeps its tail."""
        self.trail = self.body[-1]
        self.body.insert(0, cell)
        if self.growth:
            self.growth -= 1
        else:
            self.body.pop()

    def danger(self, cell: Cell) -> str | None:
        """Say what the head would die of in this cell: its own body, the edge or a solid cell."""
        if cell in self.body and (self.growth or cell != self.body[-1]):  # the tail moves away
            return "self"
        return super().danger(cell)

    def die(self, cause: str, cell: Cell | None = None) -> None:
        """End the round, unless an extension saves the snake."""
        self.crash = cell or self.body[0]
        if self.context.hook.snake_dying(game=self, cause=cause):
            self.context.sound("hit")
        else:
            self.end()

    def _pass_time(self, duration: int) -> None:
        """Each second is worth a point, and every five seconds a disc appears."""
        before = self._clock
        self._clock += duration
        now, settings = self.seconds, self.settings
        self.items = [item for item in self.items if item.expires > now]
        if not self.time_pays:
            return
        self.score += self._clock // SECOND - before // SECOND
        interval = round(settings.disc_interval * SECOND)
        for _disc in range(self._clock // interval - before // interval):
            self.place(Item(DISC, settings.disc_radius, settings.disc_points, settings.disc_growth))

    def eat(self, item: Item) -> None:
        """A disc is worth five points, and one more square at each of the next five moves."""
        self.earn(item.points)
        self.meals += 1 if item.growth else 0
        self.growth += item.growth
        self.last_meal = item, self.seconds
        if item.kind == DISC:
            self.context.sound("eat")
        self.context.hook.snake_item_eaten(game=self, item=item)

    # The assignment stops here. The rest is for extensions, modes and bots.

    @property
    def snakes(self) -> Sequence["Snake"]:
        return [self]

    @property
    def seat(self) -> Seat:
        return self.context.seats[0]

    @property
    def rivals(self) -> list["Snake"]:
        """The other snakes that are alive."""
        return [snake for snake in self.snakes if snake is not self and not snake.over]

    def earn(self, points: int) -> None:
        self.score += points

    def stats(self) -> dict[str, object]:
        minutes, seconds = divmod(int(self.seconds), 60)
        time = f"{minutes}:{seconds:02}"
        return {_("Length"): len(self.body), _("Meals"): self.meals, _("Time"): time}

    @property
    def seconds(self) -> float:
        return self._clock / SECOND

    @property
    def wait(self) -> float:
        """Seconds until the snake moves again, after a restart."""
        return max(0, self._countdown) / SECOND

    def start_place(self) -> tuple[list[Cell], list[Cell]]:
        """Give a new snake's cells, and those ahead of it: on clear ground, near the middle."""
        runway = min(math.ceil(self.ticks_per_second), (self.height - 1) // 2)  # a second's travel
        items = self._under_items()
        heads = ground.from_the_middle(self.width, self.height)
        # On a crowded field, settle for a shorter runway, then for ground that items cover.
        for ahead, avoided in [(runway, items), (runway // 2, items), (runway, set()), (0, set())]:
            for x, y in heads:
                column = [(x, y + dy) for dy in range(ahead, -START_LENGTH, -1)]
                if all(
                    self.on_field(cell) and cell not in avoided and not self.is_blocked(cell)
                    for cell in column
                ):
                    return column[ahead:], column[:ahead]
        raise ValueError("the field has no room for a snake")
