"""From cells to the canvas."""

from launcher import Canvas, Seat

from .ground import SQUARE, Cell
from .model import Snake

Point = tuple[float, float]


class Layout:
    """Where the field's cells are on the canvas, whatever the field's size."""

    def __init__(self, game: Snake, canvas: Canvas) -> None:
        self.size = min(canvas.width / game.width, canvas.height / game.height)  # of a square
        self.zoom = self.size / SQUARE
        self.left = (canvas.width - game.width * self.size) / 2
        self.bottom = (canvas.height - game.height * self.size) / 2
        self._width, self._height = canvas.width, canvas.height

    def square(self, cell: Point) -> tuple[float, float, float, float]:
        """x, y, width and height, as `canvas.rect` takes them."""
        x, y = cell
        return self.left + x * self.size, self.bottom + y * self.size, self.size, self.size

    def center(self, cell: Point) -> Point:
        x, y, size, _size = self.square(cell)
        return x + size / 2, y + size / 2

    def cell_at(self, x: float, y: float) -> Cell:
        return int((x - self.left) // self.size), int((y - self.bottom) // self.size)

    def corner(self, seat: Seat) -> Point:
        """In the arena: the left end of a free line under the seat's name, 130 long and 16 high."""
        return 124 + seat.number % 2 * (
            self._width - 266
        ), 11 if seat.number > 1 else self._height - 32


def progress(game: Snake, canvas: Canvas) -> float:
    """From 0 to 1: how much of its last move the snake is shown to have made."""
    if game.trail is None:
        return 1
    return min(1, canvas.since * game.ticks_per_second) if game.over else canvas.between


def glide(start: Point, end: Point, done: float) -> Point:
    return start[0] + (end[0] - start[0]) * done, start[1] + (end[1] - start[1]) * done
