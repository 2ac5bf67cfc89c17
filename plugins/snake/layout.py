"""Where the field's cells are on the canvas, and where a snake is between two of them."""

from collections.abc import Sequence

from launcher import Canvas, Seat

from .ground import SQUARE, Cell
from .model import Playfield, Snake

Point = tuple[float, float]
UPRIGHT_SIZE = (360, 420)  # leaves a band for texts above the field, and one below it
MOST_PLATES = 4  # one in each corner. More snakes than that are a crowd.
BAND = 30  # the height of the texts above and below a close-up


class Layout:
    """Where the field's cells are on the canvas, whatever the field's size.

    In a crowd, a seat's own frame is a close-up, with the head of its snake in the middle.
    """

    def __init__(self, game: Playfield, canvas: Canvas) -> None:
        self._width, self._height = canvas.width, canvas.height
        self.is_crowd = len(game.snakes) > MOST_PLATES
        seat = canvas.seat if self.is_crowd else None
        self.followed = None if seat is None else game.snakes[seat.number]
        self.with_plates: Sequence[Snake] = [] if self.is_crowd else game.snakes
        self.size = min(canvas.width / game.width, canvas.height / game.height)  # of a square
        x, y = game.width / 2, game.height / 2  # the point of the field that is in the middle
        if self.followed:
            self.with_plates = [self.followed]
            self.size = SQUARE if canvas.height > canvas.width else 1.2 * SQUARE
            x, y = (part + 0.5 for part in self.followed.body[0])
        self.zoom = self.size / SQUARE
        self.left = (canvas.width - 2 * x * self.size) / 2
        self.bottom = (canvas.height - 2 * y * self.size) / 2
        self.band = BAND if self.followed else 0
        left, bottom = self.cell_at(0, self.band)
        right, top = self.cell_at(canvas.width - 1, canvas.height - self.band - 1)
        self._columns, self._rows = range(left, right + 1), range(bottom, top + 1)

    def shows(self, cell: Cell) -> bool:
        """Whether a cell is in sight."""
        return cell[0] in self._columns and cell[1] in self._rows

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
        """Give the left end of a free line on a seat's plate. It is 130 by 16.

        In a crowd, only the snake that is followed has a plate: other lines are off the canvas.
        """
        if self.is_crowd:
            has_plate = self.followed and self.followed.seat == seat
            return self._width - 196, self._height + (-BAND / 2 if has_plate else BAND)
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
