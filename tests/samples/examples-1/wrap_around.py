"""Snake: leaving by one edge leads in by the opposite one."""

from launcher import Extension, hookimpl
from plugins.snake import Cell, Snake


class WrapAround:
    @hookimpl
    def snake_next_cell(self, game: Snake, cell: Cell) -> Cell | None:
        wrapped = cell[0] % game.width, cell[1] % game.height
        return wrapped if wrapped != cell else None


@hookimpl
def borne_extensions() -> list[Extension]:
    about = "Leave by one edge, come back by the other."
    return [Extension("wrap_around", "Wrap-around", "snake", WrapAround, description=about)]
