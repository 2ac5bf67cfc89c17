"""Melee: up to 32 snakes eat for two minutes. One that crashes turns to apples, and comes back."""

import math
from collections.abc import Iterator
from itertools import product

from msgspec import Struct

from launcher import Context, Extension, Seat, _, hookimpl
from plugins.snake import STEPS, Cell, Item

from .contender import Contender
from .feast import MOVES_A_SECOND
from .forager import FRUIT, ONE_SQUARE
from .shared_field import SharedField, Speed

PLAYERS = 2, 32
SECONDS, LAST_SECONDS = 120, 10  # of a round, and of its end, which is counted aloud
COUNTDOWN, OUT_SECONDS, COMEBACK_SECONDS = 3, 1, 2
REMAINS_SECONDS = 10  # for which the apples of a crash stay
APPLES_A_SEAT = 2
SEATS_ON_SMALLEST_FIELD = 4
MARGIN = 3  # squares along the edge, where no snake comes back
TRIES = 40  # at a tick, to find clear ground by lot


class MeleeSnake(Contender):
    """A snake of the melee. Each square that it gains is a point, which no crash takes away."""

    safe_distance = 4

    def restart(self, wait: float = 0) -> None:
        """Start at home the first time, and ever after at a place that is drawn by lot."""
        draw, width, height = self.context.random.randrange, self.width, self.height
        self.lots = [
            (draw(MARGIN, width - MARGIN), draw(MARGIN, height - MARGIN)) for _try in range(TRIES)
        ]
        super().restart(wait)

    def places_to_try(self) -> Iterator[Cell]:
        return iter(self.lots) if self.body else super().places_to_try()

    def come_back(self) -> None:
        """Start again. With no clear ground, it stays out."""
        self.over = False
        self.restart(COMEBACK_SECONDS)
        if not self.over:
            self.out_for, self.last_meal = 0, None
            self.context.hook.snake_started(game=self)

    def tick(self) -> None:
        """Count its wait down, but do not set off into a rival who is passing by."""
        is_last_tick = self.wait <= 1 / self.ticks_per_second
        (x, y), (dx, dy) = self.body[0], STEPS[self.turns[0] if self.turns else self.direction]
        ahead = [(x + dx * far, y + dy * far) for far in (1, 2)]
        if not (is_last_tick and "rival" in map(self.danger, ahead)):
            super().tick()

    def eat(self, item: Item) -> None:
        self.seat.score += item.growth
        super().eat(item)

    def earn(self, points: int) -> None:
        before = self.growth
        super().earn(points)
        self.seat.score += self.growth - before


class Melee(SharedField):
    """A field that grows with the number of seats, and that nobody leaves for long."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.clock: float = -COUNTDOWN  # seconds since the start
        self.crashes = 0
        homes = zip(context.seats, self.homes(), strict=True)
        self._snakes = [MeleeSnake(self, seat, home, COUNTDOWN) for seat, home in homes]
        self.serve()
        for snake in self.by_lot():
            context.hook.snake_started(game=snake)
        context.sound("click")

    def field_size(self) -> tuple[int, int]:
        """Give each snake as much ground as one of four has."""
        scale = math.sqrt(max(1, len(self.context.seats) / SEATS_ON_SMALLEST_FIELD))
        return round(self.settings.width * scale), round(self.settings.height * scale)

    def homes(self) -> list[Cell]:
        """Spread places evenly over the field, and draw lots for them."""
        count = len(self.context.seats)
        columns = 2 * math.ceil(math.sqrt(count) / 2)
        rows = math.ceil(count / columns)
        places = []
        for column, row in product(range(columns // 2), range(rows)):
            x = int((column + 0.5) * self.width / columns)
            y = int((row + 0.5) * self.height / rows) + 1  # so that no two start nose to nose
            places += [(x, y), (self.width - 1 - x, self.height - 1 - y)]
        return self.context.random.sample(places, count)

    def tick(self) -> None:
        duration = 1 / self.ticks_per_second
        self.age_snakes(duration)
        self.play_move(duration)
        out = [snake for snake in self.snakes if snake.over]
        for snake in self.context.random.sample(out, len(out)):
            if not snake.out_for:
                self.turn_to_apples(snake)
            elif round(snake.out_for, 6) >= OUT_SECONDS and isinstance(snake, MeleeSnake):
                snake.come_back()
        if self.clock >= SECONDS:
            best = self.leaders[0].score
            winners = [seat for seat in self.context.seats if seat.score == best]
            self.end(winners=winners if len(winners) < len(self.snakes) else [])

    def pass_time(self, duration: float) -> None:
        """Count down to the start and to the end, and renew the apples."""
        before = self.clock
        # In whole nanoseconds, rounded up: twelfths of a second must not add up to less than one.
        self.clock = round(before + math.ceil(duration * 1e9) / 1e9, 9)
        self._seconds = max(0, self.clock)
        second = math.floor(self.clock)
        if second > math.floor(before) and not 0 < second < SECONDS - LAST_SECONDS:
            self.context.sound("click" if second else "bonus")
        self.items = [item for item in self.items if item.expires > self.seconds]
        self.serve()

    def serve(self) -> None:
        """Keep two apples a seat on the field, by lot. `place` is too slow for so many."""
        lasting = [fruit for fruit in self.fruits if fruit.expires == math.inf]
        missing = APPLES_A_SEAT * len(self.snakes) - len(lasting)
        draw = self.context.random.randrange
        self.drop_apples([(draw(self.width), draw(self.height)) for _apple in range(missing)])

    def turn_to_apples(self, snake: Contender) -> None:
        """Leave an apple on every other square of a snake that has crashed."""
        self.crashes += 1
        self.drop_apples(snake.body[1::2], self.seconds + REMAINS_SECONDS)

    def drop_apples(self, cells: list[Cell], expires: float = math.inf) -> None:
        """Put an apple on each of these cells that is clear ground."""
        taken = {cell for item in self.items for cell in item.covers}
        taken.update(*(snake.body for snake in self.rivals))
        for cell in cells:
            if cell not in taken and not self.is_blocked(cell):
                apple = Item(FRUIT, ONE_SQUARE, growth=1, expires=expires)
                apple.put(cell)
                self.items.append(apple)
                taken.add(cell)

    @property
    def leaders(self) -> list[Seat]:
        """All the seats, with the best score first."""
        return sorted(self.context.seats, key=lambda seat: -seat.score)

    def rank_of(self, seat: Seat) -> int:
        """Give a seat's rank, from 1. Equal scores share one."""
        return 1 + sum(other.score > seat.score for other in self.context.seats)

    def stats(self) -> dict[str, object]:
        stats: dict[str, object] = {_("Apples"): self.apples, _("Crashes"): self.crashes}
        return stats | {_("Longest snake"): self.longest}


class Settings(Struct, frozen=True):
    speed: Speed = "slow"


class Options:
    """Applies the speed once, so that another extension may then change the pace."""

    def __init__(self, context: Context) -> None:
        self.settings: Settings = context.settings
        self.is_applied = False

    @hookimpl(tryfirst=True)
    def snake_started(self, game: Contender) -> None:
        if not self.is_applied:
            game.ticks_per_second = MOVES_A_SECOND[self.settings.speed]
            self.is_applied = True


EXTENSION = Extension("snake_melee", "Melee", "snake", Options, settings=Settings, players=PLAYERS)
