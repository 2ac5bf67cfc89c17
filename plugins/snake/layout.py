"""Where the field's cells are on the canvas, and where a snake is between two of them."""

from launcher import Canvas, Seat

from .ground import SQUARE, Cell
from .model import Playfield, Snake

Point = tuple[float, float]
UPRIGHT_SIZE = (360, 420)  # leaves a band for texts above the field, and one below it


class Layout:
    """Where the field's cells are on the canvas, whatever the field's size."""

    def __init__(self, game: Playfield, canvas: Canvas) -> None:
        self.size = min(canvas.width / game.width, canvas.height / game.height)  # of a square
        self.zoom = self.size / SQUARE
        self.left = (canvas.width - game.width * self.size) / 2
        self.bottom = (canvas.height - game.height * self.size) / 2
        self._width, self._height = canvas.width, canvas.height

    def square(self, cell: Point) -> tuple[float, float, float, float]:
        """Give a cell's x, y, width and height, as `canvas.rect` takes them."""
        x, y = cell
        return self.left + x * self.size, self.bottom + y * self.size, self.size, self.size

    def center(self, cell: Point) -> Point:
        x, y, size, _size = self.square(cell)
        return x + size / 2, y + size / 2

    def cell_at(self, x: float, y: float) -> Cell:
        return int((x - self.left) // self.size), int((y - self.bottom) // self.size)

    def corner(self, seat: Seat) -> Point:
        """Give the left end of a free line under a seat's name in the arena. It is 130 by 16."""
        is_on_right, is_at_bottom = seat.number % 2 == 1, seat.number > 1
        if self._height > self._width:  # the plates are narrower, and have a third line
            return 214 if is_on_right else 34, 13 if is_at_bottom else self._height - 52
        x = self._width - 142 if is_on_right else 124
        y = 11 if is_at_bottom else self._height - 32
        return x, y


def progress(game: Snake, canvas: Canvas) -> float:
    """Say how much of its last move the snake is shown to have made, from 0 to 1."""
    if game.trail is None:
        return 1
    return min(1, canvas.since * game.ticks_per_second) if game.over else canvas.between


def glide(start: Point, end: Point, done: float) -> Point:
    """Give the point that moves from `start` to `end` as `done` goes from 0 to 1."""
    return start[0] + (end[0] - start[0]) * done, start[1] + (end[1] - start[1]) * done
