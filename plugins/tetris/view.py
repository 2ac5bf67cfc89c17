"""The picture of a round of Tetris: the field in the middle, and panels beside it."""

from launcher import Box, Canvas

from . import motion
from .bloc import Color
from .blocks import ACCENTS, ROOM, Layout, draw_block
from .model import Tetris
from .modern import Modern
from .panels import draw_failure, draw_panels, draw_sideways_panels, draw_upright_panels
from .puzzle import Puzzle

WELL, GRID, DANGER = "#080818e6", "#ffffff14", (255, 80, 90)
DANGER_ROWS = 4  # the walls turn red when the stack is this near the top
UPRIGHT_SIZE = (360, 540)
UPRIGHT_ROOM, UPRIGHT_PUZZLE_ROOM = Box(9, 10, 240, 528), Box(9, 10, 240, 422)
UPRIGHT_SKY = (500, 100, 600, 900)  # the part of the picture that has the same proportions
MOONLESS_SKY = (160, 200, 1280, 800)  # for where a card would cut the moon in half


def draw(game: Tetris, canvas: Canvas) -> None:
    walls = ACCENTS[game.goal.title]
    if canvas.height > canvas.width:
        canvas.image("pictures/skyline.jpg", 0, 0, canvas.width, canvas.height, part=UPRIGHT_SKY)
        draw_upright_panels(game, canvas)
        room = UPRIGHT_PUZZLE_ROOM if isinstance(game, Puzzle) else UPRIGHT_ROOM
        draw_field(game, canvas, room, walls)
    else:
        part = MOONLESS_SKY if canvas.touch else None
        canvas.image("pictures/skyline.jpg", 0, 0, canvas.width, canvas.height, part=part)
        draw_beside = draw_sideways_panels if canvas.touch else draw_panels
        draw_beside(game, canvas, Layout(game))
        draw_field(game, canvas, ROOM, walls)
    if game.won:
        motion.draw_confetti(canvas)
    elif game.over and isinstance(game, Puzzle):
        draw_failure(game, canvas)


def draw_field(game: Tetris, canvas: Canvas, room: Box, walls: Color) -> None:
    layout = Layout(game, room, sunk=motion.bounce(game, canvas))
    blocks = game.grille.remplies()
    in_danger = any(y >= game.height - DANGER_ROWS for _x, y, _color in blocks)
    draw_well(game, canvas, layout, DANGER if in_danger else walls)
    motion.draw_behind(game, canvas, layout)
    heights = motion.row_heights(game, canvas)
    for x, y, color in blocks:
        left, bottom = layout.corner(x, heights[y])
        if bottom < room.top:
            draw_block(canvas, left, bottom, layout.size, color)
    if not game.over:
        draw_falling(game, canvas, layout)
    motion.draw_in_front(game, canvas, layout)


def draw_well(game: Tetris, canvas: Canvas, layout: Layout, color: Color) -> None:
    left, bottom, width, height = layout.left, layout.bottom, layout.width, layout.height
    canvas.rect(left, bottom, width, height, WELL)
    for x in range(1, game.width):
        canvas.rect(*layout.corner(x, 0), 0.75, height, GRID)
    for y in range(1, game.height + 1):
        canvas.rect(*layout.corner(0, y), width, 0.75, GRID)
    for thick, opacity in ((9, 30), (6, 60), (3, 255)):
        canvas.rect(left - thick, bottom - thick, width + 2 * thick, thick, (*color, opacity))
        for wall in (left - thick, left + width):
            canvas.rect(wall, bottom, thick, height, (*color, opacity))


def draw_falling(game: Tetris, canvas: Canvas, layout: Layout) -> None:
    cells, color, size = game.bloc.cases(), game.bloc.getCouleur(), layout.size
    if isinstance(game, Modern) and game.settings.ghost:
        drop = game.grille.chute(cells)
        for x, y in cells:
            left, bottom = layout.corner(x, y - drop)
            canvas.rect(left + 1, bottom + 1, size - 2, size - 2, (*color, 50), radius=3)
            canvas.rect(left + 1, bottom + 1, size - 2, size - 2, color, radius=3, outline=1.5)
    for x, y in cells:
        draw_block(canvas, *layout.corner(x, y), size, color)
