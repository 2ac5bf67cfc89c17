"""A violet star that is worth points."""

import math
from typing import Annotated

from msgspec import Struct

from launcher import Canvas, Extension, _, hookimpl, palette, setting
from plugins.snake import Item, Playfield

from .spawner import Interval, Lifetime, Spawner


class Settings(Struct, frozen=True):
    points: Annotated[int, setting("Points for eating a star", 1, 99)] = 20
    interval: Interval = 9
    lifetime: Lifetime = 6


class ScoreBonus(Spawner):
    """Places stars. Snake counts their points itself."""

    kind = "score_bonus"
    settings: Settings

    def new_item(self) -> Item:
        return Item(self.kind, radius=14, points=self.settings.points)

    @hookimpl
    def snake_item_eaten(self, item: Item) -> None:
        if item.kind == self.kind:
            self.context.sound("bonus")


def draw(rules: ScoreBonus, game: Playfield, canvas: Canvas) -> None:
    text = _("Length {gain}") if len(game.snakes) > 1 else _("Score {gain}")
    caption = text.format(gain=game.worth(rules.settings.points))
    for x, y, radius in rules.draw_captions(game, canvas, caption, palette.VIOLET):
        draw_star(canvas, x, y, radius)


def draw_star(canvas: Canvas, x: float, y: float, radius: float) -> None:
    """Draw five tips, with a corner half as far out between each two."""
    corners = []
    for corner in range(10):
        reach = radius / 2 if corner % 2 else radius
        angle = corner * math.pi / 5
        corners.append((x + reach * math.sin(angle), y + reach * math.cos(angle)))
    canvas.polygon(corners, palette.VIOLET)


EXTENSION = Extension(
    "score_bonus",
    "Score bonus",
    game="snake",
    description="A violet star gives points or, in the arena, length.",
    rules=ScoreBonus,
    view=draw,
    icon=lambda canvas: draw_star(canvas, 16, 15, 16),
    upright=True,
    settings=Settings,
    players=(1, 32),
)
