"""The picture of a duel.

A double click, or a pad's A pressed twice, lands on the next step's button in the same place. So
that button only ever erases, or has the action "wait", which does nothing.
"""

from launcher import Box, Canvas, _, palette

from ..support.letters import ALPHABETS, SHOWN, cells_of
from ..wordlist import LONGEST_ENTRY, flaw, tidy
from .buttons import draw_button, draw_keys, or_enter
from .duel import Duel, in_points
from .layout import layout_of, three_buttons, write
from .scene import INK, PAPER, SLOT, draw_confetti
from .view import cells_on_board, draw_aside, draw_board, draw_panel, draw_tile, draw_word, remark

WRITING_KEYS = ALPHABETS["LATIN"] + "-' "


def draw_duel(game: Duel, canvas: Canvas) -> None:
    layout = layout_of(canvas)
    first, second = layout.first_button, layout.second_button
    draw_board(game, canvas, message(game, canvas))
    draw_scores(game, canvas)
    if game.word:
        draw_word(game, canvas)
    else:
        draw_draft(game, canvas)
    if game.over:
        draw_outcome(game, canvas)
    elif game.step == "writing" and not is_writing(game, canvas):
        draw_wait(game, canvas)
    elif game.step == "writing":
        draw_keys(game, canvas, WRITING_KEYS)
        erase, look, done = three_buttons(layout)
        draw_button(canvas, "erase", erase, _("Erase"), "", PAPER)
        title = _("Hide") if game.shows_draft else _("Look")
        draw_button(canvas, "look", look, title, "", palette.BLUE if game.draft else SLOT)
        draw_button(canvas, "confirm", done, _("Done"), or_enter(canvas), palette.GREEN)
    elif game.step == "contested":
        draw_answers(game, canvas)
    elif game.step == "handing over":
        draw_call(game, canvas)
        note = "" if canvas.touch else _("or press Space")
        draw_button(canvas, "ready", first, _("Ready"), note, palette.GREEN)
        draw_button(canvas, "wait", second, _("Hidden"), letter_count(game), SLOT)
    elif game.step == "guessing":
        draw_keys(game, canvas, game.keyboard)
        draw_button(canvas, "wait", first, in_points(game.worth()), _("to be won"), SLOT)
        draw_button(canvas, "hint", second, _("Hint"), _("costs a try"))
    else:
        points = in_points(game.results[-1].points)
        draw_keys(game, canvas, game.keyboard)
        title = _("Finish") if game.is_last_word() else _("Next word")
        draw_button(canvas, "confirm", first, title, or_enter(canvas), palette.GREEN)
        if game.can_contest():
            draw_button(canvas, "contest", second, _("Contest"), _("not a word!"))
        else:
            draw_button(canvas, "wait", second, points, _("for this word"), SLOT)
    if game.solved:
        draw_confetti(canvas)


def is_writing(game: Duel, canvas: Canvas) -> bool:
    """Whether this frame is for the seat that is writing a word.

    No other step reads the seat. At one window, the launcher therefore calls the writer to the
    screen, and leaves the guesser to the duel's own "Ready".
    """
    return game.step == "writing" and canvas.seat == game.writer


def message(game: Duel, canvas: Canvas) -> str:
    """Give the sentence to show on the board."""
    if game.step == "writing" and not is_writing(game, canvas):
        return _("{name} is writing a word.").format(name=game.writer.name)
    what, _letter = game.remark
    if what == "refused":
        return _("This word cannot be played: {reason}.").format(reason=flaw(tidy(game.draft)))
    if what == "too long":
        return _("A word has {count} characters at most.").format(count=LONGEST_ENTRY)
    if game.shows_draft:
        return _("{name}, look away!").format(name=game.guesser.name)
    if game.step == "contested":
        return _("{name}, is this a real word?").format(name=game.writer.name)
    if game.step == "handing over" and game.is_spare:
        return _("Borne has hidden a word.")
    if game.step == "writing":
        return _("{name}, type a secret word.").format(name=game.writer.name)
    if game.step == "handing over":
        return _("{name} has hidden a word.").format(name=game.writer.name)
    if game.step == "guessing" and not what:
        if canvas.touch:
            return _("{name}, tap a letter.").format(name=game.guesser.name)
        return _("{name}, type a letter or click one.").format(name=game.guesser.name)
    return remark(game, canvas)


def letter_count(game: Duel) -> str:
    count = sum(bool(letter) for _shown, letter in cells_of(game.draft))
    return _("Letters: {count}").format(count=count)


def draw_draft(game: Duel, canvas: Canvas) -> None:
    """Draw a dot for each letter, unless the writer is looking. A forbidden sign is red."""
    room, is_writer = layout_of(canvas).word, is_writing(game, canvas)
    if is_writer and not game.draft:
        warning, color = _("{name}, look away!").format(name=game.guesser.name), game.guesser.color
        size = room.width / 17
        canvas.text(warning, *room.center, size, color, align="center", width=room.width, lines=2)
    elif game.step == "writing":
        draw_aside(canvas, letter_count(game), palette.MUTED)
    for shown, letter, x, y, size, _along in cells_on_board(game.draft, room):
        if letter and game.shows_draft and is_writer:
            draw_tile(canvas, x, y, size, PAPER)
            canvas.text(shown.upper(), x, y, size * 0.7, INK, align="center", bold=True)
        elif letter or not (is_writer or shown in SHOWN):
            draw_tile(canvas, x, y, size, SLOT)
            canvas.circle(x, y, size / 6, game.writer.color)
        else:
            color = PAPER if shown in SHOWN else palette.RED
            canvas.text(shown, x, y, size * 0.7, color, align="center", bold=True)


def draw_scores(game: Duel, canvas: Canvas) -> None:
    """Draw each seat's name and score. The one whose turn it is has its colour all over."""
    layout = layout_of(canvas)
    room, size = layout.clue, layout.text_size + 2  # a duel has no clue
    width, y = room.width / 2 - 3, room.center[1]
    for seat in game.context.seats:
        x, is_lit = room.x + (width + 6) * seat.number, seat == game.context.turn and not game.over
        ink = INK if is_lit else PAPER
        canvas.rect(x, y - 18, width, 36, seat.color if is_lit else SLOT, radius=10)
        canvas.mark(seat, x + 18, y, 9, INK if is_lit else None)
        canvas.text(seat.name, x + 34, y, size, ink, width=width - 72)
        canvas.text(seat.score, x + width - 8, y, size + 2, ink, align="right", bold=True)


def draw_call(game: Duel, canvas: Canvas) -> None:
    """Call the guesser to the screen."""
    layout, seat = layout_of(canvas), game.guesser
    (x, y), width = layout.keys.center, layout.keys.width - 24
    call = _("Your turn, {name}!").format(name=seat.name)
    advice = _("Press Space when you are ready to guess.")
    if canvas.touch:
        advice = _("Tap “Ready” to start guessing.")
    draw_panel(canvas, layout.keys)
    canvas.mark(seat, x, y + 46, 16)
    canvas.text(call, x, y, 28, seat.color, align="center", width=width)
    write(canvas, advice, Box(x - width / 2, y - 80, width, 48), layout.text_size + 2, palette.TEXT)


def draw_wait(game: Duel, canvas: Canvas) -> None:
    """Cover the keys, for all but the writer."""
    box, seat = layout_of(canvas).bottom, game.writer
    (x, y), words = box.center, _("Wait for {name}'s word.").format(name=seat.name)
    draw_panel(canvas, box)
    canvas.mark(seat, x, y + 26, 16)
    canvas.text(words, x, y - 20, 22, seat.color, align="center", width=box.width - 24)


def draw_answers(game: Duel, canvas: Canvas) -> None:
    """Draw the writer's two answers to a contest, each with what follows from it."""
    layout = layout_of(canvas)
    room, size = layout.keys, layout.text_size
    admit = _("{name} gets one of Borne's words instead.").format(name=game.guesser.name)
    insist = _("The same, for half the points. Then Borne picks every word.")
    no, yes = _("No, I admit it"), _("Yes, I insist")
    if not canvas.touch:
        no, yes = f"{no} ({_('Backspace')})", f"{yes} ({_('Enter')})"
    answers = [("erase", no, admit), ("confirm", yes, insist)]
    height = room.height / 2
    for row, (action, title, outcome) in enumerate(answers):
        box = Box(room.x + 4, room.top - (row + 1) * height + 3, room.width - 8, height - 6)
        canvas.rect(box.x, box.y, box.width, box.height, PAPER, radius=10, action=action)
        canvas.text(title, box.center[0], box.top - 1.3 * size, size + 5, INK, align="center")
        write(
            canvas,
            outcome,
            Box(box.x + 6, box.y, box.width - 12, box.height - 2.6 * size),
            size,
            INK,
        )
    first, second = layout.first_button, layout.second_button
    draw_button(canvas, "wait", first, _("Not sure?"), _("Ask a dictionary"), SLOT)
    draw_button(canvas, "wait", second, _("Contested"), game.guesser.name, SLOT)


def draw_outcome(game: Duel, canvas: Canvas) -> None:
    """Name the winner, over a column for each player of the words that they had to guess."""
    first, second = seats = game.context.seats
    leader = max(seats, key=lambda seat: seat.score)
    title, color = _("{name} wins!").format(name=leader.name), leader.color
    if first.score == second.score:
        title, color = _("It is a draw!"), PAPER
    layout = layout_of(canvas)
    box, size = layout.bottom, layout.text_size
    draw_panel(canvas, box)
    middle, width = box.center[0], box.width / 2 - 12
    canvas.text(title, middle, box.top - 22, 24, color, align="center", bold=True, width=2 * width)
    step = min(36, (box.height - 48) / game.words_each)
    for index, (guesser, word, points) in enumerate(game.results):
        x = box.x + 9 + (width + 6) * guesser
        y = box.center[1] - 18 + ((game.words_each - 1) / 2 - index // 2) * step
        canvas.rect(x, y - step / 2 + 1.5, width, step - 3, SLOT, radius=6)
        canvas.mark(guesser, x + 12, y, 7)
        canvas.text(word, x + 24, y, size, PAPER, width=width - 24 - 2.2 * size)
        ink = palette.GREEN if points else palette.MUTED
        canvas.text(f"+{points}", x + width - 6, y, size, ink, align="right")
