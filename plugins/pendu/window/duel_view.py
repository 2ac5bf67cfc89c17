"""The picture of a duel.

A double click, or a pad's A pressed twice, lands on the next step's button in the same place. So
that button only ever erases, or has the action "wait", which does nothing.
"""

from launcher import Canvas, _, palette

from ..support.letters import ALPHABETS, SHOWN, cells_of
from ..wordlist import LONGEST_ENTRY, flaw, tidy
from .buttons import LOWER, UPPER, draw_button, draw_keys
from .duel import Duel, in_points
from .scene import BOARD, INK, PAPER, SLOT, draw_confetti
from .view import (
    MIDDLE,
    WIDTH,
    WORD_MIDDLE,
    cells_on_board,
    draw_board,
    draw_tile,
    draw_word,
    remark,
)

WRITING_KEYS = ALPHABETS["LATIN"] + "-' "


def draw_duel(game: Duel, canvas: Canvas) -> None:
    draw_board(game, canvas, message(game))
    draw_scores(game, canvas)
    if game.word:
        draw_word(game, canvas)
    else:
        draw_draft(game, canvas)
    if game.over:
        draw_outcome(game, canvas)
    elif game.step == "writing":
        draw_keys(game, canvas, WRITING_KEYS, secondary="erase")
        draw_button(canvas, "erase", UPPER, _("Erase"), _("the last letter"), PAPER, "erase")
        draw_button(
            canvas, "confirm", LOWER, _("Done"), _("or press Enter"), palette.GREEN, "erase"
        )
    elif game.step == "handing over":
        draw_call(game, canvas)
        draw_button(canvas, "ready", UPPER, _("Ready"), _("or press Space"), palette.GREEN)
        draw_button(canvas, "wait", LOWER, _("Hidden"), letter_count(game), SLOT)
    elif game.step == "guessing":
        draw_keys(game, canvas, game.keyboard)
        draw_button(canvas, "wait", UPPER, in_points(game.tries), _("to be won"), SLOT)
        draw_button(canvas, "hint", LOWER, _("Hint"), _("costs a try"))
    else:
        points = in_points(game.results[-1].points)
        draw_keys(game, canvas, game.keyboard)
        draw_button(canvas, "confirm", UPPER, _("Next word"), _("or press Enter"), palette.GREEN)
        draw_button(canvas, "wait", LOWER, points, _("for this word"), SLOT)
    if game.solved:
        draw_confetti(canvas)


def message(game: Duel) -> str:
    """Give the sentence to show on the board."""
    what, _letter = game.remark
    if what == "refused":
        return _("This word cannot be played: {reason}.").format(reason=flaw(tidy(game.draft)))
    if what == "too long":
        return _("A word has {count} characters at most.").format(count=LONGEST_ENTRY)
    if game.step == "writing":
        return _("{name}, type a secret word.").format(name=game.writer.name)
    if game.step == "handing over":
        return _("{name} has hidden a word.").format(name=game.writer.name)
    if game.step == "guessing" and not what:
        return _("{name}, type a letter or click one.").format(name=game.guesser.name)
    return remark(game)


def letter_count(game: Duel) -> str:
    count = sum(bool(letter) for _shown, letter in cells_of(game.draft))
    return _("Letters: {count}").format(count=count)


def draw_draft(game: Duel, canvas: Canvas) -> None:
    """Draw a dot for each letter. Signs are shown, in red if no word may hold them."""
    if not game.draft:
        warning, color = _("{name}, look away!").format(name=game.guesser.name), game.guesser.color
        canvas.text(warning, MIDDLE, WORD_MIDDLE, 30, color, align="center", width=WIDTH, lines=2)
    elif game.step == "writing":
        canvas.text(letter_count(game), MIDDLE, 292, 16, palette.MUTED, align="center")
    for shown, letter, x, y, size, _along in cells_on_board(game.draft):
        if letter:
            draw_tile(canvas, x, y, size, SLOT)
            canvas.circle(x, y, size / 6, game.writer.color)
        else:
            color = PAPER if shown in SHOWN else palette.RED
            canvas.text(shown, x, y, size * 0.7, color, align="center", bold=True)


def draw_scores(game: Duel, canvas: Canvas) -> None:
    """Draw each seat's name and score. The one whose turn it is has its colour all over."""
    for seat in game.context.seats:
        x, is_lit = 274 + 254 * seat.number, seat == game.context.turn and not game.over
        ink = INK if is_lit else PAPER
        canvas.rect(x, 209, 248, 36, seat.color if is_lit else SLOT, radius=10)
        canvas.mark(seat, x + 18, 227, 9, INK if is_lit else None)
        canvas.text(seat.name, x + 34, 227, 18, ink, width=176)
        canvas.text(seat.score, x + 240, 227, 20, ink, align="right", bold=True)


def draw_call(game: Duel, canvas: Canvas) -> None:
    """Call the guesser to the screen."""
    seat = game.guesser
    canvas.rect(14, 20, 614, 160, BOARD, radius=12)
    canvas.mark(seat, 321, 146, 16)
    call, advice = _("Your turn, {name}!"), _("Press Space when you are ready to guess.")
    canvas.text(call.format(name=seat.name), 321, 100, 28, seat.color, align="center", width=580)
    canvas.text(advice, 321, 56, 18, align="center", width=580)


def draw_outcome(game: Duel, canvas: Canvas) -> None:
    """Name the winner, over a column for each player of the words that they had to guess."""
    first, second = seats = game.context.seats
    leader = max(seats, key=lambda seat: seat.score)
    title, color = _("{name} wins!").format(name=leader.name), leader.color
    if first.score == second.score:
        title, color = _("It is a draw!"), PAPER
    canvas.rect(14, 12, 772, 172, BOARD, radius=12)
    canvas.text(title, 400, 162, 24, color, align="center", bold=True, width=740)
    step = min(36, 124 / game.words_each)
    for index, (guesser, word, points) in enumerate(game.results):
        x = 28 + 376 * guesser
        y = 80 + ((game.words_each - 1) / 2 - index // 2) * step
        canvas.rect(x, y - step / 2 + 1.5, 368, step - 3, SLOT, radius=6)
        canvas.mark(guesser, x + 16, y, 7)
        canvas.text(word, x + 32, y, 16, PAPER, width=240)
        ink = palette.GREEN if points else palette.MUTED
        canvas.text(in_points(points), x + 358, y, 16, ink, align="right")
