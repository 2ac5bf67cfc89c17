"""Where the field's cells are on the canvas, whatever the field's size."""

from launcher import Canvas

from .body import Cell
from .item import SQUARE
from .model import Snake


class Layout:
    def __init__(self, game: Snake, canvas: Canvas) -> None:
        self.size = min(canvas.width / game.width, canvas.height / game.height)  # of a square
        self.zoom = self.size / SQUARE
        self.left = (canvas.width - game.width * self.size) / 2
        self.bottom = (canvas.height - game.height * self.size) / 2

    def square(self, cell: Cell) -> tuple[float, float, float, float]:
        """x, y, width and height, as `canvas.rect` takes them."""
        return (
            self.left + cell[0] * self.size,
            self.bottom + cell[1] * self.size,
            self.size,
            self.size,
        )

    def center(self, cell: Cell) -> tuple[float, float]:
        x, y, size, _size = self.square(cell)
        return x + size / 2, y + size / 2
