"""Where the field is on the canvas, and what one block looks like."""

from launcher import Box, Canvas

from .bloc import Bloc, Color
from .goals import DIG, ENDLESS, MARATHON, PUZZLES, SPRINT, ULTRA
from .grille import GRIS
from .model import Tetris
from .srs import PIECES
from .vecteur import Vecteur

ROOM = Box(230, 16, 340, 484)  # for a lone field, with the rows shown above it
ROWS_ABOVE = 2
TILE = 64  # pixels in blocks.png, whose first row has these colours, and its second the exam's
MODERN = [*(color for color, _cells in PIECES.values()), GRIS]
CLASSIC = [Bloc.getTetrimino(kind, Vecteur(0, 0)).getCouleur() for kind in Bloc.Tetrimino]
TILES = {
    color: (column * TILE, row * TILE, TILE, TILE)
    for row, colors in enumerate([MODERN, CLASSIC])
    for column, color in enumerate(colors)
}
ACCENTS = {
    MARATHON.title: (196, 150, 255),
    SPRINT.title: (80, 224, 240),
    ULTRA.title: (255, 120, 160),
    ENDLESS.title: (110, 230, 160),
    DIG.title: (255, 170, 80),
    PUZZLES.title: (255, 216, 90),
}


class Layout:
    """Where a field's cells are, once it is fitted into `room` and lowered by `sunk`."""

    def __init__(self, game: Tetris, room: Box = ROOM, sunk: float = 0) -> None:
        self.size = min(room.width / game.width, room.height / (game.height + ROWS_ABOVE), 40)
        self.width, self.height = game.width * self.size, game.height * self.size
        self.left = room.x + (room.width - self.width) / 2
        self.bottom = room.y + (room.height - self.height - ROWS_ABOVE * self.size) / 2 - sunk

    def corner(self, x: float, y: float) -> tuple[float, float]:
        return self.left + x * self.size, self.bottom + y * self.size


def draw_block(canvas: Canvas, x: float, y: float, size: float, color: Color) -> None:
    if tile := TILES.get(color):
        canvas.image("pictures/blocks.png", x, y, size, size, part=tile, smooth=True)
    else:  # an extension's own colour
        canvas.rect(x + 0.5, y + 0.5, size - 1, size - 1, color, radius=size / 7)


def draw_piece(canvas: Canvas, bloc: Bloc, x: float, y: float, size: float, dimmed: bool) -> None:
    """Draw a piece outside the field, centred on this point."""
    cells = bloc.cases()
    xs, ys = zip(*cells, strict=True)
    left, bottom = x - (min(xs) + max(xs) + 1) * size / 2, y - (min(ys) + max(ys) + 1) * size / 2
    color = GRIS if dimmed else bloc.getCouleur()
    for column, row in cells:
        draw_block(canvas, left + column * size, bottom + row * size, size, color)
