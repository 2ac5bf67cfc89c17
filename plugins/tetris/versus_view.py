"""The picture of versus: each seat has half of the canvas."""

import math

from launcher import Box, Canvas, Seat, _, palette

from .blocks import Layout, draw_piece
from .motion import draw_confetti
from .panels import DARK, GLASS, NAME_TICKS, names_of
from .timing import TICKS_PER_SECOND
from .versus import BOUTS_TO_WIN, COUNTDOWN, Rival, Versus
from .view import DANGER, draw_field

HALF, MARGIN, CARD, HEADING, PIECE_ROW = 400, 12, 74, 22, 42
BOTTOM, TOP = 16, 406  # of the wells
SKY = (160, 200, 1280, 800)  # leaves out the moon, which a card would cut in half


def draw_versus(game: Versus, canvas: Canvas) -> None:
    canvas.image("pictures/skyline.jpg", 0, 0, canvas.width, canvas.height, part=SKY)
    for seat in game.context.seats:
        field, left = game.field_of(seat), HALF * seat.number
        room = Box(left + 109, BOTTOM, 195, 429)
        draw_cards(field, canvas, seat, left + MARGIN, left + HALF - MARGIN - CARD)
        red, green, blue = bytes.fromhex(seat.color[1:])
        draw_field(field, canvas, room, (red, green, blue))
        draw_meter(field, canvas, Layout(field, room))
        if field.over and not field.won:
            canvas.rect(room.x, BOTTOM, room.width, room.height, "#080818a0")
        draw_name(canvas, seat, left + MARGIN)
    if game.break_left:
        draw_break(game, canvas)
    if game.won:
        draw_confetti(canvas)


def draw_name(canvas: Canvas, seat: Seat, left: float) -> None:
    """Draw a seat's name, with a light for each bout to take."""
    width, y = HALF - 2 * MARGIN, 471
    canvas.rect(left, y - 20, width, 40, GLASS, radius=10)
    canvas.rect(left, y - 20, width, 40, seat.color, radius=10, outline=2)
    canvas.mark(seat, left + 22, y, 10)
    canvas.text(seat.name, left + 42, y, 19, seat.color, bold=True, width=width - 108)
    for bout in range(BOUTS_TO_WIN):
        x = left + width - 22 - 25 * (BOUTS_TO_WIN - 1 - bout)
        if bout < seat.score:
            canvas.circle(x, y, 9, palette.GOLD)
        else:
            canvas.circle(x, y, 9, palette.MUTED, outline=1.5)


def write(canvas: Canvas, text: object, left: float, y: float, size: int, color: str) -> None:
    canvas.text(text, left + CARD / 2, y, size, color, align="center", bold=True, width=CARD - 8)


def draw_card(canvas: Canvas, seat: Seat, title: str, left: float, top: float, rows: int) -> None:
    height = HEADING + PIECE_ROW * rows + 8
    canvas.rect(left, top - height, CARD, height, GLASS, radius=8)
    canvas.rect(left, top - HEADING, CARD, HEADING, seat.color, radius=8)
    write(canvas, title.upper(), left, top - HEADING / 2, 12, DARK)


def draw_cards(field: Rival, canvas: Canvas, seat: Seat, left: float, right: float) -> None:
    first = HEADING + 4 + PIECE_ROW / 2  # from the top of a card to the middle of its first row
    draw_card(canvas, seat, _("Hold"), left, TOP, 1)
    if field.held:
        bloc = field.new_bloc(field.held)
        draw_piece(canvas, bloc, left + CARD / 2, TOP - first, 15, not field.can_hold)
    figures = {_("Level"): field.level, _("Sent"): field.sent}
    for row, (title, value) in enumerate(figures.items(), 1):
        draw_card(canvas, seat, title, left, TOP - 84 * row, 1)
        write(canvas, value, left, TOP - 84 * row - first, 26, palette.TEXT)
    draw_card(canvas, seat, _("Next"), right, TOP, field.previews)
    for row, kind in enumerate(list(field.queue)[: field.previews]):
        y = TOP - first - PIECE_ROW * row
        draw_piece(canvas, field.new_bloc(kind), right + CARD / 2, y, 15, dimmed=False)
    if field.last_clear and field.ticks - field.last_clear.tick < NAME_TICKS:
        for row, name in enumerate(names_of(field.last_clear.clear)):
            draw_clear(canvas, name, right, 138 - 37 * row, palette.TEXT if row else palette.GOLD)


def draw_clear(canvas: Canvas, name: str, left: float, y: float, color: str) -> None:
    """Draw the name of a clear. A long one has its last word on a second line."""
    lines = name.rsplit(" ", 1) if len(name) > 11 else [name]
    canvas.rect(left, y - 17, CARD, 34, color, radius=10)
    for row, line in enumerate(lines):
        write(canvas, line, left, y + 7 * (len(lines) - 1) - 14 * row, 12, DARK)


def draw_meter(field: Rival, canvas: Canvas, layout: Layout) -> None:
    """Draw a bar for each attack, as high as the rows that it will bring."""
    x, below = layout.left - 17, 0
    canvas.rect(x - 2, layout.bottom - 2, 12, layout.height + 4, GLASS, radius=4)
    for rows in field.waiting:
        if shown := min(rows, field.height - below):
            bottom = layout.corner(0, below)[1]
            canvas.rect(x, bottom + 1, 8, shown * layout.size - 2, DANGER, radius=3)
            below += shown


def draw_break(game: Versus, canvas: Canvas) -> None:
    taker, middle = game.takers[-1], canvas.width / 2
    color = palette.TEXT if taker is None else taker.color
    canvas.rect(middle - 200, 150, 400, 190, DARK, radius=16)
    canvas.rect(middle - 200, 150, 400, 190, color, radius=16, outline=3)
    if taker is None:
        canvas.text(_("Drawn bout"), middle, 285, 28, color, align="center", bold=True)
    else:
        canvas.mark(taker, middle, 314, 11)
        canvas.text(taker.name, middle, 282, 26, color, align="center", bold=True, width=370)
        canvas.text(_("takes the bout"), middle, 253, 17, align="center")
    seconds = math.ceil(game.break_left / TICKS_PER_SECOND)
    if seconds <= COUNTDOWN:
        canvas.text(seconds, middle, 198, 56, palette.GOLD, align="center", bold=True)
    else:
        bouts = " – ".join(str(seat.score) for seat in game.context.seats)
        canvas.text(bouts, middle, 198, 40, align="center", bold=True)
