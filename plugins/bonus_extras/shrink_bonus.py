"""A blue diamond that makes the snake shorter."""

from typing import Annotated

from msgspec import Struct

from launcher import Canvas, Extension, _, hookimpl, palette, setting
from plugins.snake import Item, Playfield, Snake

from .spawner import Interval, Lifetime, Spawner

SHORTEST = 3


class Settings(Struct, frozen=True):
    squares: Annotated[int, setting("Squares that the snake loses", 1, 50)] = 5
    interval: Interval = 12
    lifetime: Lifetime = 8


class ShrinkBonus(Spawner):
    """Places diamonds, and cuts the tail of the snake that eats one."""

    kind = "shrink_bonus"
    settings: Settings

    def new_item(self) -> Item:
        return Item(self.kind, radius=14)

    @hookimpl
    def snake_item_eaten(self, game: Snake, item: Item) -> None:
        if item.kind == self.kind:
            length = max(SHORTEST, len(game.body) - self.settings.squares)
            del game.body[length:]
            self.context.sound("bonus")


def draw(rules: ShrinkBonus, game: Playfield, canvas: Canvas) -> None:
    caption = _("Length −{count}").format(count=rules.settings.squares)
    for x, y, radius in rules.draw_captions(game, canvas, caption, palette.BLUE):
        draw_diamond(canvas, x, y, radius)


def draw_diamond(canvas: Canvas, x: float, y: float, radius: float) -> None:
    diamond = [(x, y + radius), (x + radius, y), (x, y - radius), (x - radius, y)]
    canvas.polygon(diamond, palette.BLUE)
    canvas.line(x - radius / 3, y, x + radius / 3, y, palette.BACKGROUND, radius / 4)


EXTENSION = Extension(
    "shrink_bonus",
    "Shrink bonus",
    game="snake",
    description="A blue diamond makes the snake shorter.",
    rules=ShrinkBonus,
    view=draw,
    icon=lambda canvas: draw_diamond(canvas, 16, 16, 15),
    upright=True,
    settings=Settings,
    players=(1, 32),
)
