"""What can be clicked under the board: the letters, and the large buttons on their right."""

import math

from launcher import Canvas, _, palette

from .model import Hangman
from .scene import INK, PAPER, SLOT, WOOD

UPPER, LOWER, WHOLE = (104, 76), (20, 76), (20, 160)  # a large button's y and height


def draw_keys(game: Hangman, canvas: Canvas, keys: str, secondary: str | None = None) -> None:
    """Draw a key for each letter, in three rows. `secondary` is the action of a right click."""
    columns = max(9, math.ceil(len(keys) / 3))
    step = min(64, 600 / columns)
    left = 330 - columns * step / 2
    for index, letter in enumerate(keys):
        row, column = divmod(index, columns)
        x, y, width = left + column * step, 132 - 56 * row, step * 7 / 8
        fill, ink = PAPER, INK
        if letter in game.found:
            fill = palette.GREEN
        elif letter in game.misses:
            fill, ink = SLOT, palette.MUTED
        else:  # a key that is not yet pressed stands out of the ground
            canvas.rect(x, y - 3, width + step * (letter == " "), 48, WOOD, radius=8)
            y += 2
        label, size = letter.upper(), 22
        if letter == " ":  # it comes last, and is two keys wide
            label, size, width = _("Space"), 18, width + step
        action = f"letter {letter}"
        canvas.rect(x, y, width, 46, fill, radius=8, action=action, secondary_action=secondary)
        canvas.text(label, x + width / 2, y + 23, size, ink, align="center")
        if letter in game.misses:
            canvas.line(x + width * 0.25, y + 10, x + width * 0.75, y + 36, palette.RED, 2)


def draw_button(
    canvas: Canvas,
    action: str | None,
    place: tuple[int, int],
    title: str,
    note: str,
    color: str = palette.GOLD,
    secondary: str | None = None,
) -> None:
    """Draw a large button, with a note under its title."""
    y, height = place
    ink = PAPER if color == SLOT else INK
    canvas.rect(640, y, 146, height, color, radius=10, action=action, secondary_action=secondary)
    canvas.text(title, 713, y + height / 2 + 12, 22, ink, align="center", width=130)
    canvas.text(note, 713, y + height / 2 - 15, 14, ink, align="center", width=130)
