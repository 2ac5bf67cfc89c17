"""The picture of versus: each seat has half of the canvas, or on its own phone most of it."""

import math
from typing import NamedTuple

from launcher import Box, Canvas, Seat, _, palette

from .blocks import Layout
from .cards import DARK, GLASS, Cards
from .motion import draw_confetti
from .timing import TICKS_PER_SECOND
from .versus import BOUTS_TO_WIN, COUNTDOWN, Rival, Versus, per_minute
from .view import DANGER, MOONLESS_SKY, UPRIGHT_SKY, draw_field


class Half(NamedTuple):
    """Where things are in a seat's half of the canvas."""

    name: Box
    field: Box
    hold: Box | None
    queue: Box | None
    level: Box | None
    sent: Box | None
    attack: Box | None
    back_to_back: Box | None
    clear: Box
    clear_lines: int
    text_size: int
    sky: tuple[int, int, int, int]  # the part of the picture that is behind both halves


WIDE = Half(
    name=Box(12, 451, 376, 40),
    field=Box(109, 16, 195, 429),
    hold=Box(12, 334, 74, 72),
    queue=Box(314, 166, 74, 240),
    level=Box(12, 256, 74, 66),
    sent=Box(12, 176, 74, 66),
    attack=Box(12, 96, 74, 66),
    back_to_back=Box(12, 16, 74, 66),
    clear=Box(314, 0, 74, 162),
    clear_lines=2,
    text_size=13,
    sky=MOONLESS_SKY,
)
UPRIGHT = Half(
    name=Box(3, 500, 174, 36),
    field=Box(20, 8, 155, 341),
    hold=Box(3, 424, 72, 70),
    queue=Box(3, 356, 174, 62),
    level=None,
    sent=None,
    attack=Box(78, 424, 48, 70),
    back_to_back=Box(129, 424, 48, 70),
    clear=Box(3, 500, 174, 32),  # over the name
    clear_lines=1,
    text_size=16,
    sky=UPRIGHT_SKY,
)
# On an upright screen that is one seat's alone, these two share the whole canvas.
OWN = UPRIGHT._replace(
    field=Box(22, 8, 220, 484),
    hold=Box(252, 424, 105, 70),
    queue=Box(252, 226, 105, 192),
    attack=None,
    back_to_back=None,
)
RIVAL = OWN._replace(
    name=Box(183, 500, 174, 36),
    field=Box(270, 8, 80, 176),
    hold=None,
    queue=None,
    clear=Box(183, 500, 174, 32),
)


def draw_versus(game: Versus, canvas: Canvas) -> None:
    half = UPRIGHT if canvas.height > canvas.width else WIDE
    canvas.image("pictures/skyline.jpg", 0, 0, canvas.width, canvas.height, part=half.sky)
    for seat in game.context.seats:
        if half is UPRIGHT and canvas.seat is not None:
            draw_half(game.field_of(seat), canvas, seat, OWN if seat == canvas.seat else RIVAL)
        else:
            with canvas.camera(canvas.width / 2 * (1 - seat.number), canvas.height / 2):
                draw_half(game.field_of(seat), canvas, seat, half)
    if game.break_left:
        draw_break(game, canvas)
    if game.won:
        draw_confetti(canvas)


def draw_half(field: Rival, canvas: Canvas, seat: Seat, half: Half) -> None:
    cards, room = Cards(field, canvas, seat.color, half.text_size), half.field
    if half.hold and half.queue:
        cards.hold(half.hold)
        cards.queue(half.queue, field.previews)
    if half.level and half.sent:
        cards.figure(_("Level"), half.level, field.level)
        cards.figure(_("Sent"), half.sent, field.sent)
    if half.attack and half.back_to_back:
        cards.figure(_("APM"), half.attack, per_minute(field.sent, field.ticks))
        streak = field.streaks.back_to_backs
        cards.figure(_("B2B"), half.back_to_back, f"×{streak}" if streak else "–")
    red, green, blue = bytes.fromhex(seat.color[1:])
    draw_field(field, canvas, room, (red, green, blue))
    draw_meter(field, canvas, Layout(field, room))
    if field.over and not field.won:
        canvas.rect(room.x, room.y, room.width, room.height, "#080818a0")
    draw_name(canvas, seat, half.name)
    cards.last_clear(half.clear, half.clear_lines)


def draw_name(canvas: Canvas, seat: Seat, box: Box) -> None:
    """Draw a seat's name, with a light for each bout to take."""
    y = box.center[1]
    canvas.rect(box.x, box.y, box.width, box.height, GLASS, radius=10)
    canvas.rect(box.x, box.y, box.width, box.height, seat.color, radius=10, outline=2)
    canvas.mark(seat, box.x + 16, y, 8)
    canvas.text(seat.name, box.x + 29, y, 18, seat.color, bold=True, width=box.width - 72)
    for bout in range(BOUTS_TO_WIN):
        x = box.right - 15 - 18 * (BOUTS_TO_WIN - 1 - bout)
        if bout < seat.score:
            canvas.circle(x, y, 7, palette.GOLD)
        else:
            canvas.circle(x, y, 7, palette.MUTED, outline=1.5)


def draw_meter(field: Rival, canvas: Canvas, layout: Layout) -> None:
    """Draw a bar for each attack, as high as its rows: thick and red if they rise next."""
    x, below, ready = layout.left - 17, 0, field.rows_ready()
    canvas.rect(x - 2, layout.bottom - 2, 12, layout.height + 4, GLASS, radius=4)
    for rows in field.waiting:
        if shown := min(rows, field.height - below):
            bottom = layout.corner(0, below)[1]
            canvas.rect(x + 2, bottom + 1, 4, shown * layout.size - 2, palette.GOLD, radius=2)
            if below < ready:
                height = min(shown, ready - below) * layout.size
                canvas.rect(x, bottom + 1, 8, height - 2, DANGER, radius=3)
            below += shown


def draw_break(game: Versus, canvas: Canvas) -> None:
    taker, middle = game.takers[-1], canvas.width / 2
    color = palette.TEXT if taker is None else taker.color
    canvas.rect(middle - 170, 150, 340, 190, DARK, radius=16)
    canvas.rect(middle - 170, 150, 340, 190, color, radius=16, outline=3)
    if taker is None:
        canvas.text(_("Drawn bout"), middle, 285, 28, color, align="center", bold=True)
    else:
        canvas.mark(taker, middle, 314, 11)
        canvas.text(taker.name, middle, 282, 26, color, align="center", bold=True, width=320)
        canvas.text(_("takes the bout"), middle, 253, 17, align="center")
    seconds = math.ceil(game.break_left / TICKS_PER_SECOND)
    if seconds <= COUNTDOWN:
        canvas.text(seconds, middle, 198, 56, palette.GOLD, align="center", bold=True)
    else:
        bouts = " – ".join(str(seat.score) for seat in game.context.seats)
        canvas.text(bouts, middle, 198, 40, align="center", bold=True)
