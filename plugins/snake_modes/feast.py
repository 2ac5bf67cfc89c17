"""Feast: one fruit at a time, until the snake fills the field."""

from itertools import product
from typing import Annotated, Literal

from msgspec import Struct

from launcher import Context, _, hookimpl, setting
from plugins.snake import Cell, Item, Snake

from .forager import FRUIT, ONE_SQUARE, Forager

MOVES_A_SECOND = {"slow": 5, "normal": 8, "fast": 12}


class Settings(Struct, frozen=True):
    """What a player may choose in Feast."""

    speed: Annotated[Literal["slow", "normal", "fast"], setting("How fast the snake goes")] = (
        "normal"
    )
    edges: Annotated[Literal["solid", "open"], setting("An open edge leads to the other side")] = (
        "solid"
    )


class Options:
    """The rules of the extension that applies Feast's own settings."""

    def __init__(self, context: Context) -> None:
        self.settings: Settings = context.settings

    @hookimpl
    def snake_started(self, game: Snake) -> None:
        game.ticks_per_second = MOVES_A_SECOND[self.settings.speed]

    @hookimpl
    def snake_next_cell(self, game: Snake, cell: Cell) -> Cell | None:
        if self.settings.edges == "open" and not game.on_field(cell):
            return cell[0] % game.width, cell[1] % game.height
        return None


class Feast(Forager):
    """A snake that always has one fruit to go for."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.serve()

    def advance(self) -> None:
        super().advance()
        if not (self.over or self.fruits):
            self.serve()

    def serve(self) -> None:
        """Bring the next fruit. If a bonus has the last free square, a later tick will."""
        if not self.place(Item(FRUIT, ONE_SQUARE, points=1, growth=1)):
            free = set(product(range(self.width), range(self.height))) - set(self.body)
            if all(self.is_blocked(cell) for cell in free):
                self.end(won=True)

    @property
    def filled(self) -> float:
        """The share of the field that the snake covers, from 0 to 1."""
        return len(self.body) / (self.width * self.height)

    def stats(self) -> dict[str, object]:
        share = _("{count}%").format(count=int(100 * self.filled))
        return super().stats() | {_("Field filled"): share}


def preview(context: Context) -> Feast:
    """Arrange a round in full swing, for the menu."""
    game = Feast(context)
    game.body, game.direction, game.started = [(3, 3)], "right", True
    path = [("right", 8), ("up", 2), ("left", 6), ("up", 1), ("right", 3), ("up", 3), ("right", 5)]
    for direction, squares in path:
        for _square in range(squares):
            game.body.insert(0, game.step(game.body[0], direction))
    game.score = len(game.body) - 3
    game.fruits[0].put((15, 9))
    return game
