"""The snake has several lives."""

from typing import Annotated

from msgspec import Struct

from launcher import Canvas, Context, Extension, hookimpl, palette, setting
from plugins.snake import Snake

HEART = [(0, -9), (9, 0), (10, 4), (8, 8), (4, 9), (0, 5), (-4, 9), (-8, 8), (-10, 4), (-9, 0)]


class Settings(Struct, frozen=True):
    count: Annotated[int, setting("Lives at the start", 1, 9, label="Lives")] = 3
    wait: Annotated[float, setting("Seconds before a new snake moves", 0.5, 5)] = 2


class Lives:
    def __init__(self, context: Context) -> None:
        self.settings: Settings = context.settings
        self.left: int = self.settings.count

    @hookimpl(trylast=True)  # any other way to survive is tried before a life is spent
    def snake_dying(self, game: Snake) -> bool:
        self.left -= 1
        if self.left:
            game.restart(self.settings.wait)
        return self.left > 0


def draw(rules: Lives, game: Snake, canvas: Canvas) -> None:
    for life in range(rules.settings.count):
        x, y = 22 + 26 * life, canvas.height - 17
        color, size = (palette.RED, 1) if life < rules.left else (palette.OUTLINE, 0.6)
        canvas.polygon([(x + size * dx, y + size * dy) for dx, dy in HEART], color)


EXTENSION = Extension(
    "lives",
    "Lives",
    game="snake",
    description="A crash costs a heart, and you keep your score.",
    rules=Lives,
    view=draw,
    settings=Settings,
)
