"""The picture of a round of Pendu: the word on its board, the keyboard, and how it ended."""

import math
import textwrap
from collections.abc import Iterator

from launcher import Box, Canvas, _, palette

from ..support import letters
from .buttons import draw_button, draw_keys, or_enter
from .duel import in_points
from .layout import COMPUTER, UPRIGHT, layout_of, write
from .model import Hangman
from .rounds import Summary
from .scene import BOARD, INK, PAPER, SLOT, bounce, draw_confetti, draw_scene, shake
from .series import LESSON_WORDS, Series


def draw(game: Hangman, canvas: Canvas) -> None:
    layout = layout_of(canvas)
    draw_board(game, canvas, remark(game, canvas))
    draw_word(game, canvas)
    if isinstance(game, Series):
        write(canvas, game.tally(), layout.tally, layout.text_size, palette.GOLD)
    if game.shows_clue or game.word_has_ended:
        write(canvas, game.clue, layout.clue, layout.text_size, palette.GOLD)
    if game.context.summary:
        draw_summary(game.context.summary, canvas)
    elif isinstance(game, Series) and game.word_has_ended:
        draw_recap(game, canvas)
    else:
        draw_keyboard(game, canvas)
    if game.solved:
        draw_confetti(canvas)


def draw_panel(canvas: Canvas, box: Box) -> None:
    canvas.rect(box.x, box.y, box.width, box.height, BOARD, radius=14)


def draw_board(game: Hangman, canvas: Canvas, message: str) -> None:
    """Draw the scene and the board, without the word."""
    layout = layout_of(canvas)
    draw_scene(game, canvas)
    draw_heading(game, canvas)
    draw_panel(canvas, layout.board)
    if layout is UPRIGHT:  # the message is beside the gallows
        draw_panel(canvas, Box(146, 402, 210, 82))
    if game.misses:
        misses = _("Misses: {letters}").format(letters="  ".join(game.misses).upper())
        draw_aside(canvas, misses, palette.RED)
    write(canvas, message, layout.message, layout.text_size + 1, palette.TEXT)


def draw_aside(canvas: Canvas, text: str, color: str) -> None:
    """Write under the word what the picture already shows. A phone has no room for it."""
    if layout_of(canvas) is COMPUTER:
        write(canvas, text, Box(275, 281, 500, 22), 16, color)


def draw_heading(game: Hangman, canvas: Canvas) -> None:
    """Draw the title, and a heart for each try."""
    layout, category = layout_of(canvas), game.setup.category
    parts = [category and _(category[:1].upper() + category[1:]), game.progress()]
    title = " · ".join(filter(None, parts)) or _("Find the word")
    write(canvas, title, layout.title, layout.title_size, PAPER)
    total = max(game.context.settings.tries, game.tries)
    step, y = min(30, layout.hearts.width / total), layout.hearts.center[1] + 4
    for index in range(total):
        x, size = layout.hearts.right - (index + 0.5) * step, step / 4.4
        if index == game.tries and game.remark[0] in ("wrong", "hint"):
            size *= 1 + 0.7 * bounce(canvas)
        color = "#ff5d73" if index < game.tries else SLOT
        canvas.circle(x - size * 0.8, y, size, color)
        canvas.circle(x + size * 0.8, y, size, color)
        low = y - size * 0.6
        canvas.polygon(
            [(x - size * 1.6, low), (x, y), (x + size * 1.6, low), (x, low - size * 1.7)], color
        )


def draw_word(game: Hangman, canvas: Canvas) -> None:
    for shown, letter, x, y, size, along in cells_on_board(game.word, layout_of(canvas).word):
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


def cells_on_board(word: str, room: Box) -> Iterator[tuple[str, str, float, float, int, float]]:
    """Yield each pair of `cells_of`, with its x, y, size, and place along its row (0 to 1)."""
    cells = letters.cells_of(word)
    size, rows = fit_word("".join(shown for shown, _letter in cells), room)
    remaining = iter(cells)
    for number, row in enumerate(rows):
        for column, (shown, letter) in zip(range(len(row)), remaining, strict=False):
            x = room.center[0] + (column - (len(row) - 1) / 2) * size
            y = room.center[1] + ((len(rows) - 1) / 2 - number) * size * 1.45
            yield shown, letter, x, y, size, column / len(row)


def fit_word(word: str, room: Box) -> tuple[int, list[str]]:
    """Find the largest cells with which the word fits, and its rows."""
    for size in (50, 42, 35, 30, 25, 23, 20, 16, 12):
        rows = textwrap.wrap(word, int(room.width // size), drop_whitespace=False)
        cuts_a_word = size > 23 and any(row[-1] not in " -" for row in rows[:-1])
        if len(rows) * size * 1.45 <= room.height and not cuts_a_word:
            break
    return size, rows


def remark(game: Hangman, canvas: Canvas) -> str:
    """Give the sentence that says what has just happened."""
    what, letter = game.remark
    if game.word_has_ended:
        text = _("Well done: {word}!") if game.solved else _("The word was: {word}")
        return text.format(word=game.word)
    if not what and "category" in game.setup.dropped:
        return _("This list lacks the chosen category: any word may come.")
    if not what and "difficulty" in game.setup.dropped:
        return _("No word has the chosen difficulty: any length may come.")
    if not what and game.setup.left_out:
        return _("Entries left out of this list: {count}").format(count=game.setup.left_out)
    texts = {
        "": _("Tap a letter.") if canvas.touch else _("Type a letter, or click one."),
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
    layout = layout_of(canvas)
    first, place = layout.first_button, layout.second_button
    draw_keys(game, canvas, game.keyboard)
    if game.clue:
        price = _("+{count} without it").format(count=game.bonus()) if game.bonus() else _("free")
        draw_button(canvas, "clue", first, _("Clue"), price, palette.BLUE)
    elif isinstance(game, Series):  # a double click on "Next word" lands here, and must cost no try
        draw_button(canvas, None, first, _("Clue"), _("none for this word"), SLOT)
    else:
        corners = [(box.x, box.y) for box in (first, place)]
        place = Box.around([*corners, (first.right, first.top), (place.right, place.top)])
    draw_button(canvas, "hint", place, _("Hint"), _("costs a try"))


def draw_recap(game: Series, canvas: Canvas) -> None:
    layout = layout_of(canvas)
    box, size = layout.bottom if game.over else layout.keys, layout.text_size
    draw_panel(canvas, box)
    title, words = game.recap()
    canvas.text(title, box.x + 14, box.top - 20, size + 2, palette.GOLD, bold=True, width=330)
    columns = 3 if layout is UPRIGHT else 5
    width = (box.width - 12) / columns
    height = (box.height - 44) / math.ceil(LESSON_WORDS / columns)
    for index in range(LESSON_WORDS):
        row, column = divmod(index, columns)
        x, y = box.x + 8 + column * width, box.top - 38 - (row + 1) * height
        is_filled = index < len(words)
        canvas.rect(x, y, width - 4, height - 3, PAPER if is_filled else "#46335850", radius=6)
        if is_filled:
            write(canvas, words[index], Box(x + 2, y, width - 8, height - 3), size, INK)
    if not game.over:
        first, second = layout.first_button, layout.second_button
        draw_button(canvas, "next", first, _("Next word"), or_enter(canvas), palette.GREEN)
        points, note = game.worth() if game.solved else 0, _("for this word")
        if game.solved and game.bonus():
            note = _("{count} as a bonus").format(count=game.bonus())
        draw_button(canvas, None, second, in_points(points), note, SLOT)


def draw_summary(summary: Summary, canvas: Canvas) -> None:
    layout = layout_of(canvas)
    box, size = layout.bottom, layout.text_size + 2
    left, right, top = box.x + box.width / 20, box.right - box.width / 20, box.top - 1.3 * size
    draw_panel(canvas, box)
    canvas.text(_("Your three best"), left, top, size, palette.GOLD, bold=True)
    if not summary.best:
        canvas.text(_("No win yet."), left, top - 2 * size, size, palette.MUTED)
    for row, (points, word, date) in enumerate(summary.best):
        y = top - size * (2 + 1.6 * row)
        canvas.text(points, left, y, size, bold=True, width=2 * size)
        canvas.text(word, left + 2.2 * size, y, size, width=right - left - 9 * size)
        canvas.text(date, right, y, size, palette.MUTED, align="right")
    rest = Box(box.x + 6, box.y, box.width - 12, top - 6.1 * size - box.y)
    write(canvas, summary.trouble, rest, size - 3, palette.RED)
