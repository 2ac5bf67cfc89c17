"""Worlds: eat every fruit of a level, as soon as possible."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Struct

from launcher import Context, Extension, Ranking, _, format_number, hookimpl, ngettext, setting
from plugins.snake import OPPOSITE, STEPS, Cell, Item, Snake

from .forager import FRUIT, ONE_SQUARE, Forager
from .plan import APPLE, DOORS, HAZARDS, KEYS, WALL, read_plan

GROWTH = 2
MS_A_POINT = 100  # what a bonus takes off the time
MOVES_A_SECOND = {"slow": 4, "normal": 7, "fast": 10}


class Settings(Struct, frozen=True):
    """What a player may choose in Worlds."""

    speed: Annotated[
        Literal["slow", "normal", "fast"], setting("How fast the snake goes", before="normal")
    ] = "slow"


class Options:
    """The rules of the extension that applies the speed."""

    def __init__(self, context: Context) -> None:
        self.settings: Settings = context.settings

    @hookimpl
    def snake_started(self, game: Snake) -> None:
        game.ticks_per_second = MOVES_A_SECOND[self.settings.speed]


EXTENSION = Extension("snake_worlds", "Worlds", "snake", Options, settings=Settings)


@dataclass
class Hazard:
    """A spiked ball that rolls to and fro."""

    cell: Cell
    before: Cell  # where it was a tick ago
    direction: str


class World(Forager):
    """A snake in one level, with its walls, tunnels, doors and hazards."""

    ranking = Ranking(lowest_wins=True, unit="ms", wins_only=True)

    def __init__(self, context: Context) -> None:
        plan = self.plan = read_plan(str(context.setup), "setup")
        self.walls, self.doors = set(plan.cells(WALL)), plan.cells(DOORS)
        self.tunnels = plan.tunnels
        self.bonus = 0
        super().__init__(context)
        for cell in plan.cells(APPLE + KEYS):
            sign = plan.signs[cell]
            item = (
                Item(FRUIT, ONE_SQUARE, growth=GROWTH) if sign == APPLE else Item(sign, ONE_SQUARE)
            )
            item.put(cell)
            self.items.append(item)

    def field_size(self) -> tuple[int, int]:
        return self.plan.width, self.plan.height

    def start_place(self) -> tuple[list[Cell], list[Cell]]:
        return self.plan.start()[0], []

    def restart(self, wait: float = 0) -> None:
        """Put the snake and the hazards back at their starts. What was eaten stays eaten."""
        super().restart(wait)
        self.direction = self.plan.start()[1]
        self.hazards = [
            Hazard(cell, cell, HAZARDS[sign])
            for cell, sign in self.plan.signs.items()
            if sign in HAZARDS
        ]

    def step(self, cell: Cell, direction: str) -> Cell:
        ahead = super().step(cell, direction)
        return self.tunnels.get(ahead, ahead)

    def is_blocked(self, cell: Cell) -> bool:
        if cell in self.walls or cell in self.doors:
            return True
        return any(hazard.cell == cell for hazard in self.hazards) or super().is_blocked(cell)

    @property
    def warnings(self) -> set[Cell]:
        steps = [(hazard.cell, STEPS[hazard.direction]) for hazard in self.hazards]
        return {(x + dx, y + dy) for (x, y), (dx, dy) in steps}

    def advance(self) -> None:
        if not self.wait:
            for hazard in self.hazards:
                self.roll(hazard)
        super().advance()
        self.unlock()
        self.score = max(0, round(1000 * self.seconds) - MS_A_POINT * self.bonus)
        if not (self.over or self.fruits):
            self.end(won=True)

    def roll(self, hazard: Hazard) -> None:
        """Move a hazard by a square. It turns back at anything, even the snake, which it spares."""
        (x, y), (dx, dy) = hazard.cell, STEPS[hazard.direction]
        hazard.before, ahead = hazard.cell, (x + dx, y + dy)
        is_taken = ahead in self.body or ahead in self.tunnels or self.is_blocked(ahead)
        if self.on_field(ahead) and not is_taken:
            hazard.cell = ahead
        else:
            hazard.direction = OPPOSITE[hazard.direction]

    def unlock(self) -> None:
        """Open each door whose keys have all been taken."""
        left = {item.kind for item in self.items}
        shut = [door for door in self.doors if self.plan.signs[door].lower() in left]
        if shut != self.doors:
            self.doors = shut
            self.context.sound("level")

    def earn(self, points: int) -> None:
        self.bonus += points

    def worth(self, points: int) -> str:
        return f"−{format_number(points * MS_A_POINT / 1000)} s"

    def how_near(self) -> str:
        """Say how near a lost round was to a win."""
        total, left = len(self.plan.cells(APPLE)), len(self.fruits)
        words = ngettext("{left} apple to go, of {total}", "{left} apples to go, of {total}", left)
        if left <= total / 3:
            words = ngettext(
                "So close: {left} apple to go!", "So close: {left} apples to go!", left
            )
        return words.format(left=left, total=total)

    def stats(self) -> dict[str, object]:
        total = len(self.plan.cells(APPLE))
        return {_("Apples"): f"{total - len(self.fruits)} / {total}", _("Length"): len(self.body)}
