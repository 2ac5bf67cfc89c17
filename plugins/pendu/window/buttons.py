"""What can be pressed under the board: the letters, and two large buttons."""

import math

from launcher import Box, Canvas, _, palette

from .layout import layout_of
from .model import Hangman
from .scene import INK, PAPER, SLOT, WOOD

CLEAR = "#00000000"


def draw_keys(game: Hangman, canvas: Canvas, keys: str) -> None:
    """Draw a key for each letter. A space comes last, and is two keys wide."""
    layout = layout_of(canvas)
    room = layout.keys
    columns = max(layout.columns, math.ceil((len(keys) + keys.count(" ")) / layout.rows))
    width, height = room.width / columns, room.height / layout.rows
    for index, letter in enumerate(keys):
        row, column = divmod(index, columns)
        x, y = room.x + column * width, room.top - (row + 1) * height
        draw_key(game, canvas, letter, Box(x, y, width * (2 if letter == " " else 1), height))


def draw_key(game: Hangman, canvas: Canvas, letter: str, cell: Box) -> None:
    """Draw one key. Its whole cell is the button, so that no tap falls between two keys."""
    gap = cell.height / 16
    x, y, width, height = cell.x + gap, cell.y + gap, cell.width - 2 * gap, cell.height - 3 * gap
    fill, ink = PAPER, INK
    if letter in game.found:
        fill = palette.GREEN
    elif letter in game.misses:
        fill, ink = SLOT, palette.MUTED
    else:  # a key that is not yet pressed stands out of the ground
        canvas.rect(x, y, width, height, WOOD, radius=8)
        y += gap
    canvas.rect(x, y, width, height, fill, radius=8)
    canvas.rect(cell.x, cell.y, cell.width, cell.height, CLEAR, radius=8, action=f"letter {letter}")
    if letter == " ":  # the sign for a space: a flat U
        left, right, low = x + width * 0.3, x + width * 0.7, y + height * 0.4
        for stroke in [(left, low + 8, left), (left, low, right), (right, low + 8, right)]:
            canvas.line(*stroke, low, ink, 2)
    else:
        canvas.text(letter.upper(), x + width / 2, y + height / 2, height / 2, ink, align="center")
    if letter in game.misses:
        canvas.line(x + width * 0.25, y + 10, x + width * 0.75, y + height - 10, palette.RED, 2)


def draw_button(
    canvas: Canvas, action: str | None, box: Box, title: str, note: str, color: str = palette.GOLD
) -> None:
    """Draw a large button, with its note, if it has one, under its title."""
    (x, y), ink = box.center, PAPER if color == SLOT else INK
    size, width = layout_of(canvas).text_size, box.width - 10
    lines = 2 if box.height >= 100 and len(note) > 12 else 1  # of the note
    if note:
        y += 0.65 * size * lines
    canvas.rect(box.x, box.y, box.width, box.height, color, radius=10, action=action)
    canvas.text(title, x, y, size + 5, ink, align="center", width=width)
    canvas.text(note, x, y - 1.4 * size, size, ink, align="center", width=width, lines=lines)


def or_enter(canvas: Canvas) -> str:
    """Give the note of a button that Enter presses too. A touch screen has none."""
    return "" if canvas.touch else _("or press Enter")
