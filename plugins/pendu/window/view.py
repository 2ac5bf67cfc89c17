"""The picture of a round of Pendu: gallows, word, misses and keyboard."""

import math
import textwrap

from launcher import Canvas, _, palette

from ..support import letters
from ..support.gallows import TRIES
from .model import Hangman
from .rounds import Summary

WOOD = "#b98a5a"
GALLOWS = [(45, 215, 215, 215), (80, 215, 80, 465), (80, 465, 190, 465), (80, 425, 120, 465)]
LIMBS = [(190, 380, 190, 310), (190, 362, 158, 330), (190, 362, 222, 330)]  # after the head
LIMBS += [(190, 310, 164, 258), (190, 310, 216, 258)]
MIDDLE, WIDTH = 525, 500  # of the room beside the gallows
WORD_MIDDLE, WORD_HEIGHT = 368, 150
SMALL, NORMAL = 14, 18


def draw(game: Hangman, canvas: Canvas) -> None:
    draw_gallows(game, canvas)
    draw_word(game, canvas)
    canvas.text(_("Tries left: {count}").format(count=game.tries), 775, 470, NORMAL, align="right")
    if category := game.setup.category:
        title = _(category[:1].upper() + category[1:])
        canvas.text(title, 275, 470, NORMAL, palette.GOLD, width=280)
    if game.misses:
        misses = _("Misses: {letters}").format(letters="  ".join(game.misses).upper())
        canvas.text(misses, MIDDLE, 262, NORMAL, palette.RED, align="center", width=WIDTH)
    canvas.text(remark(game), MIDDLE, 222, NORMAL, palette.MUTED, align="center", width=WIDTH)
    summary: Summary | None = game.context.summary
    if summary is None:
        draw_keyboard(game, canvas)
    else:
        draw_summary(summary, canvas)


def draw_gallows(game: Hangman, canvas: Canvas) -> None:
    canvas.line(190, 465, 190, 428, palette.MUTED, 3)
    for beam in GALLOWS:
        canvas.line(*beam, WOOD, 9)
    drawn = TRIES - game.tries
    color = palette.RED if game.over and not game.won else palette.TEXT
    if drawn > 0:
        canvas.circle(190, 404, 25, color, outline=5)
    for limb in LIMBS[: max(0, drawn - 1)]:
        canvas.line(*limb, color, 5)


def draw_word(game: Hangman, canvas: Canvas) -> None:
    cells = letters.cells_of(game.word)
    size, rows = fit_word("".join(shown for shown, _letter in cells))
    remaining = iter(cells)
    for number, row in enumerate(rows):
        y = WORD_MIDDLE + ((len(rows) - 1) / 2 - number) * size * 1.45
        for column, (shown, letter) in zip(range(len(row)), remaining, strict=False):
            x = MIDDLE + (column - (len(row) - 1) / 2) * size
            known = not letter or letter in game.found
            if letter:
                canvas.rect(x - size * 0.4, y - size * 0.55, size * 0.8, size / 14, palette.MUTED)
            if known or game.over:
                color = palette.TEXT if known else palette.RED
                if game.won:
                    color = palette.GREEN
                canvas.text(shown.upper(), x, y, size * 0.78, color, align="center", bold=True)


def fit_word(word: str) -> tuple[int, list[str]]:
    """The largest cells with which the word fits, and its rows."""
    for size in (50, 42, 35, 30, 25, 20, 16, 12):
        rows = textwrap.wrap(word, WIDTH // size, drop_whitespace=False)
        cuts_a_word = size > 20 and any(row[-1] not in " -" for row in rows[:-1])
        if len(rows) * size * 1.45 <= WORD_HEIGHT and not cuts_a_word:
            break
    return size, rows


def remark(game: Hangman) -> str:
    what, letter = game.remark
    if game.over:
        text = _("Well done: {word}!") if game.won else _("The word was: {word}")
        return text.format(word=game.word)
    if not what and "category" in game.setup.dropped:
        return _("This list lacks the chosen category: any word may come.")
    if not what and "difficulty" in game.setup.dropped:
        return _("No word has the chosen difficulty: any length may come.")
    if not what and game.setup.left_out:
        return _("Entries left out of this list: {count}").format(count=game.setup.left_out)
    texts = {
        "": _("Type a letter, or click one."),
        "right": _("Yes, there is {letter}."),
        "wrong": _("No, there is no {letter}."),
        "hint": _("Hint: there is {letter}."),
        "no hint": _("A hint would cost your last try."),
        "no letter": _("That is not a letter."),
        "several": _("One letter at a time, please."),
        "repeated": _("You have already tried {letter}."),
        "foreign": _("{letter} is not in this word's alphabet."),
    }
    return texts[what].format(letter=letter.upper())


def draw_keyboard(game: Hangman, canvas: Canvas) -> None:
    columns = max(9, math.ceil(len(game.keyboard) / 3))
    step = min(64, 600 / columns)
    left = 330 - columns * step / 2
    for index, letter in enumerate(game.keyboard):
        row, column = divmod(index, columns)
        x, y, width = left + column * step, 132 - 56 * row, step * 7 / 8
        fill, ink = palette.RAISED, palette.TEXT
        if letter in game.found:
            fill, ink = palette.GREEN, palette.BACKGROUND
        elif letter in game.misses:
            fill, ink = palette.PANEL, palette.MUTED
        canvas.rect(x, y, width, 48, fill, radius=8, action=f"letter {letter}")
        canvas.text(letter.upper(), x + width / 2, y + 24, NORMAL, ink, align="center")
        if letter in game.misses:
            canvas.line(x + width * 0.25, y + 11, x + width * 0.75, y + 37, palette.RED, 2)
    canvas.rect(640, 20, 135, 160, palette.RAISED, radius=8, action="hint")
    canvas.text(_("Hint"), 707, 113, NORMAL, palette.GOLD, align="center", width=120)
    canvas.text(_("costs a try"), 707, 86, SMALL, palette.MUTED, align="center", width=120)


def draw_summary(summary: Summary, canvas: Canvas) -> None:
    canvas.rect(40, 36, 720, 152, palette.PANEL, radius=12)
    canvas.text(_("Your three best"), 64, 162, NORMAL, palette.GOLD, bold=True)
    if not summary.best:
        canvas.text(_("No win yet."), 64, 126, NORMAL, palette.MUTED)
    for row, (points, word, date) in enumerate(summary.best):
        y = 126 - 32 * row
        canvas.text(points, 64, y, NORMAL, bold=True, width=50)
        canvas.text(word, 120, y, NORMAL, width=480)
        canvas.text(date, 736, y, NORMAL, palette.MUTED, align="right")
    canvas.text(summary.trouble, 400, 18, SMALL, palette.RED, align="center", width=780)
