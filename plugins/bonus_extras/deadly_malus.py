"""A red cross that kills the snake."""

from msgspec import Struct

from launcher import Canvas, Extension, _, hookimpl, palette
from plugins.snake import Item, Playfield, Snake

from .spawner import Interval, Lifetime, Spawner


class Settings(Struct, frozen=True):
    interval: Interval = 7
    lifetime: Lifetime = 15


class DeadlyMalus(Spawner):
    """Places crosses, and kills the snake that meets one."""

    kind = "deadly_malus"
    settings: Settings
    head_start = 1

    def new_item(self) -> Item:
        return Item(self.kind, radius=10, deadly=True)  # one square exactly

    @hookimpl
    def snake_item_eaten(self, game: Snake, item: Item) -> None:
        if item.kind == self.kind:
            game.die(self.kind)


def draw(rules: DeadlyMalus, game: Playfield, canvas: Canvas) -> None:
    for x, y, radius in rules.draw_captions(game, canvas, _("Deadly"), palette.RED):
        draw_cross(canvas, x, y, radius)


def draw_cross(canvas: Canvas, x: float, y: float, radius: float) -> None:
    arm = radius * 0.7
    for slope in (-1, 1):
        canvas.line(x - arm, y - slope * arm, x + arm, y + slope * arm, palette.RED, radius / 2)


EXTENSION = Extension(
    "deadly_malus",
    "Deadly malus",
    game="snake",
    description="A red cross kills the snake that touches it.",
    rules=DeadlyMalus,
    view=draw,
    icon=lambda canvas: draw_cross(canvas, 16, 16, 14),
    upright=True,
    settings=Settings,
    players=(1, 32),
)
