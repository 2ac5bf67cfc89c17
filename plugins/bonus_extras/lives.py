"""The snake has several lives. In the arena, each has them anew for each bout."""

from typing import Annotated

from msgspec import Struct

from launcher import Canvas, Context, Extension, hookimpl, palette, setting
from plugins.snake import Layout, Playfield, Snake

HEART = [(0, -9), (9, 0), (10, 4), (8, 8), (4, 9), (0, 5), (-4, 9), (-8, 8), (-10, 4), (-9, 0)]


class Settings(Struct, frozen=True):
    count: Annotated[int, setting("Lives at the start", 1, 9, label="Lives")] = 3
    wait: Annotated[float, setting("Seconds before a new snake moves", 0.5, 5)] = 2


class Lives:
    """Counts each seat's hearts, and spends one to save its snake."""

    def __init__(self, context: Context) -> None:
        self.settings: Settings = context.settings
        self.hearts: list[int] = [self.settings.count for _seat in context.seats]

    @property
    def left(self) -> int:
        """The lives that a lone player has left."""
        return self.hearts[0]

    @hookimpl
    def snake_started(self, game: Snake) -> None:
        self.hearts[game.seat] = self.settings.count

    @hookimpl(trylast=True)  # any other way to survive is tried before a life is spent
    def snake_dying(self, game: Snake) -> bool:
        self.hearts[game.seat] -= 1
        if self.hearts[game.seat]:
            game.restart(self.settings.wait)
        return self.hearts[game.seat] > 0


def draw(rules: Lives, game: Playfield, canvas: Canvas) -> None:
    count = rules.settings.count
    if len(game.snakes) == 1:
        draw_hearts(canvas, 22, canvas.height - 17, 1, rules.left, count)
        return
    layout = Layout(game, canvas)
    for snake in layout.with_plates:
        x, y = layout.corner(snake.seat)
        draw_hearts(canvas, x + 6, y, 0.56, 0 if snake.over else rules.hearts[snake.seat], count)


def draw_hearts(canvas: Canvas, start: float, y: float, zoom: float, left: int, count: int) -> None:
    for life in range(count):
        x = start + 26 * zoom * life
        color, size = (palette.RED, zoom) if life < left else (palette.OUTLINE, 0.6 * zoom)
        canvas.polygon([(x + size * dx, y + size * dy) for dx, dy in HEART], color)


def draw_icon(canvas: Canvas) -> None:
    draw_hearts(canvas, 16, 16, zoom=1.4, left=1, count=1)


EXTENSION = Extension(
    "lives",
    "Lives",
    game="snake",
    description="A crash costs a heart, and you keep your score.",
    rules=Lives,
    view=draw,
    icon=draw_icon,
    upright=True,
    settings=Settings,
    players=(1, 32),
)
