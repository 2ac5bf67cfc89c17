"""Snake: two walls across the field. The snake and the items are placed clear of them."""

from launcher import Canvas, Extension, hookimpl, palette
from plugins.snake import Cell, Layout, Snake


def is_wall(game: Snake, cell: Cell) -> bool:
    x, y = cell
    on_column = x in (game.width // 4, game.width - 1 - game.width // 4)
    return on_column and game.height // 4 <= y < game.height - game.height // 4


class Walls:
    @hookimpl
    def snake_blocked(self, game: Snake, cell: Cell) -> bool:
        return is_wall(game, cell)


def draw(rules: Walls, game: Snake, canvas: Canvas) -> None:
    layout = Layout(game, canvas)
    for x in range(game.width):
        for y in range(game.height):
            if is_wall(game, (x, y)):
                canvas.rect(*layout.square((x, y)), palette.MUTED)


@hookimpl
def borne_extensions() -> list[Extension]:
    about = "Two walls to go round."
    return [Extension("walls", "Walls", "snake", Walls, draw, description=about, upright=True)]
