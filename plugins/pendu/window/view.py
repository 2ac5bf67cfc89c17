"""The picture of a round of Pendu: the word on its board, the keyboard, and how it ended."""

import textwrap
from collections.abc import Iterator

from launcher import Canvas, _, palette

from ..support import letters
from .buttons import LOWER, UPPER, WHOLE, draw_button, draw_keys
from .duel import in_points
from .model import Hangman
from .rounds import Summary
from .scene import BOARD, INK, PAPER, SLOT, bounce, draw_confetti, draw_scene, shake
from .series import LESSON_WORDS, Series

MIDDLE, WIDTH = 525, 500  # of the room beside the gallows
WORD_MIDDLE, WORD_HEIGHT = 372, 150
SMALL, NORMAL = 14, 18


def draw(game: Hangman, canvas: Canvas) -> None:
    draw_board(game, canvas, remark(game))
    draw_word(game, canvas)
    if game.shows_clue or game.solved or game.failed:
        canvas.text(game.clue, MIDDLE, 236, 16, palette.GOLD, align="center", width=WIDTH, lines=2)
    if game.context.summary:
        draw_summary(game.context.summary, canvas)
    elif isinstance(game, Series) and (game.solved or game.failed):
        draw_recap(game, canvas)
    else:
        draw_keyboard(game, canvas)
    if game.solved:
        draw_confetti(canvas)


def draw_board(game: Hangman, canvas: Canvas, message: str) -> None:
    """Draw the scene and the board, without the word."""
    draw_scene(game, canvas)
    draw_heading(game, canvas)
    canvas.rect(264, 200, 522, 250, BOARD, radius=16)
    misses = _("Misses: {letters}").format(letters="  ".join(game.misses).upper())
    canvas.text(
        misses if game.misses else "", MIDDLE, 292, 16, palette.RED, align="center", width=WIDTH
    )
    canvas.text(message, MIDDLE, 265, NORMAL, palette.TEXT, align="center", width=WIDTH)


def draw_heading(game: Hangman, canvas: Canvas) -> None:
    """Draw the title, and a heart for each try."""
    category = game.setup.category
    parts = [category and _(category[:1].upper() + category[1:]), game.progress()]
    title = " · ".join(filter(None, parts)) or _("Find the word")
    canvas.text(title, 272, 474, 20, PAPER, width=265)
    total = max(game.context.settings.tries, game.tries)
    step = min(30, 230 / total)
    for index in range(total):
        x, size = 770 - index * step, step / 4.4
        if index == game.tries and game.remark[0] in ("wrong", "hint"):
            size *= 1 + 0.7 * bounce(canvas)
        color = "#ff5d73" if index < game.tries else SLOT
        canvas.circle(x - size * 0.8, 478, size, color)
        canvas.circle(x + size * 0.8, 478, size, color)
        low = 478 - size * 0.6
        canvas.polygon(
            [(x - size * 1.6, low), (x, 478), (x + size * 1.6, low), (x, low - size * 1.7)], color
        )


def draw_word(game: Hangman, canvas: Canvas) -> None:
    for shown, letter, x, y, size, along in cells_on_board(game.word):
        x += shake(game, canvas) * 6
        if game.solved:
            y += bounce(canvas, along / 2) * size / 3
        elif game.remark in [("right", letter), ("hint", letter)]:
            y += bounce(canvas) * size / 3
        known = not letter or letter in game.found
        fill, ink = (PAPER, INK) if known else (SLOT, palette.RED)
        if letter:
            draw_tile(canvas, x, y, size, palette.GREEN if game.solved else fill)
        if known or game.failed:
            color = ink if letter else PAPER  # a sign has no tile
            canvas.text(shown.upper(), x, y, size * 0.7, color, align="center", bold=True)


def draw_tile(canvas: Canvas, x: float, y: float, size: int, color: str) -> None:
    canvas.rect(x - size * 0.45, y - size * 0.6, size * 0.9, size * 1.2, color, radius=size / 7)


def cells_on_board(word: str) -> Iterator[tuple[str, str, float, float, int, float]]:
    """Yield each pair of `cells_of`, with its x, y, size, and place along its row (0 to 1)."""
    cells = letters.cells_of(word)
    size, rows = fit_word("".join(shown for shown, _letter in cells))
    remaining = iter(cells)
    for number, row in enumerate(rows):
        for column, (shown, letter) in zip(range(len(row)), remaining, strict=False):
            x = MIDDLE + (column - (len(row) - 1) / 2) * size
            y = WORD_MIDDLE + ((len(rows) - 1) / 2 - number) * size * 1.45
            yield shown, letter, x, y, size, column / len(row)


def fit_word(word: str) -> tuple[int, list[str]]:
    """Find the largest cells with which the word fits, and its rows."""
    for size in (50, 42, 35, 30, 25, 20, 16, 12):
        rows = textwrap.wrap(word, WIDTH // size, drop_whitespace=False)
        cuts_a_word = size > 20 and any(row[-1] not in " -" for row in rows[:-1])
        if len(rows) * size * 1.45 <= WORD_HEIGHT and not cuts_a_word:
            break
    return size, rows


def remark(game: Hangman) -> str:
    """Give the sentence that says what has just happened."""
    what, letter = game.remark
    if game.solved or game.failed:
        text = _("Well done: {word}!") if game.solved else _("The word was: {word}")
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
        "last letter": _("The last letter is yours to find."),
        "no clue": _("This word has no clue."),
        "no letter": _("That is not a letter."),
        "several": _("One letter at a time, please."),
        "repeated": _("You have already tried {letter}."),
        "foreign": _("{letter} is not in this word's alphabet."),
    }
    return texts[what].format(letter=letter.upper())


def draw_keyboard(game: Hangman, canvas: Canvas) -> None:
    draw_keys(game, canvas, game.keyboard)
    if game.clue:
        draw_button(canvas, "clue", UPPER, _("Clue"), _("free"), palette.BLUE)
    elif isinstance(game, Series):
        draw_button(canvas, None, UPPER, _("Clue"), _("none for this word"), SLOT)
    # In a series, a double click on "Next word" lands on the upper place: that must cost no try.
    place = LOWER if game.clue or isinstance(game, Series) else WHOLE
    draw_button(canvas, "hint", place, _("Hint"), _("costs a try"))


def draw_recap(game: Series, canvas: Canvas) -> None:
    canvas.rect(14, 20, 772 if game.over else 614, 160, BOARD, radius=12)
    title, words = game.recap()
    step = (748 if game.over else 590) / 5
    canvas.text(title, 30, 160, NORMAL, palette.GOLD, bold=True, width=560)
    for index in range(LESSON_WORDS):
        row, column = divmod(index, 5)
        x, y = 29 + column * step, 116 - 29 * row
        canvas.rect(x, y, step - 6, 25, "#46335850", radius=6)
        if index < len(words):
            canvas.rect(x, y, step - 6, 25, PAPER, radius=6)
            canvas.text(
                words[index], x + step / 2 - 3, y + 13, 16, INK, align="center", width=step - 14
            )
    if not game.over:
        draw_button(canvas, "next", UPPER, _("Next word"), _("or press Enter"), palette.GREEN)
        draw_button(canvas, None, LOWER, in_points(game.score), _("so far"), SLOT)


def draw_summary(summary: Summary, canvas: Canvas) -> None:
    canvas.rect(14, 32, 772, 152, BOARD, radius=12)
    canvas.text(_("Your three best"), 64, 162, NORMAL, palette.GOLD, bold=True)
    if not summary.best:
        canvas.text(_("No win yet."), 64, 126, NORMAL, palette.MUTED)
    for row, (points, word, date) in enumerate(summary.best):
        y = 126 - 32 * row
        canvas.text(points, 64, y, NORMAL, bold=True, width=50)
        canvas.text(word, 120, y, NORMAL, width=480)
        canvas.text(date, 736, y, NORMAL, palette.MUTED, align="right")
    canvas.text(summary.trouble, 400, 18, SMALL, palette.RED, align="center", width=780)
