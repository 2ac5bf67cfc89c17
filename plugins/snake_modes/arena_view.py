"""The picture of the arena: the field, a plate for each seat, and what opens and closes a bout."""

import math
from itertools import pairwise

from launcher import Box, Canvas, Context, Seat, _, palette
from plugins.snake import STEPS, Layout, draw_field, draw_snake, progress

from .arena import BOUTS_TO_WIN, Arena
from .contender import Contender
from .shared_field import SharedField
from .view import draw_apple, draw_last_bite, draw_wall, text_size

GROUND, WALL_SIDE, WALL_TOP = "#14382b", "#3d4668", "#66729f"
SHADE = palette.BACKGROUND + "e0"
LITTLE_SNAKE = [(0, -4), (8, -4), (8, 0), (1, 0), (1, 4), (8, 4)]  # stands for a length
WRECK_SECONDS = 0.75  # for which a snake that is out stays in the picture


def draw_arena(game: Arena, canvas: Canvas) -> None:
    layout = Layout(game, canvas)
    draw_field(game, canvas, layout)
    draw_ring(game, canvas, layout)
    to_start = math.ceil(round(-game.bout_seconds, 6))  # fifths of a second do not add up exactly
    if to_start > 0:
        draw_countdown(game, canvas, layout, to_start)
    breath = 1 + 0.06 * math.sin(5 * (game.bout_seconds + canvas.between / game.ticks_per_second))
    for item in game.fruits:
        if to_start > 0:  # it may lie on a name tag of its own colour
            canvas.circle(*layout.center(item.cell), layout.size * 0.62, GROUND)
        draw_apple(canvas, *layout.center(item.cell), layout.size * (1 if game.rest else breath))
    # The last crash stays to be seen.
    rested = game.full_rest - game.rest if game.rest or game.over else 0
    for snake in sorted(game.snakes, key=lambda snake: not snake.over):
        since = snake.out_for + canvas.between / game.ticks_per_second
        if not snake.over or snake.out_for < WRECK_SECONDS + rested:
            draw_last_bite(snake, canvas, layout, progress(snake, canvas))
            draw_snake(snake, canvas, layout, since)
    for snake in game.snakes:
        draw_plate(snake, canvas, layout)
        if snake.wait and not (snake.over or game.rest):
            draw_arrow(snake, canvas, layout)
    draw_clock(game, canvas)
    if len(game.snakes) == 2:  # the lower band is free
        rule = _("Three bouts win. Head to head, the longer snake lives.")
        x, width = canvas.width / 2, canvas.width - 16
        y, lines = (60, 2) if is_upright(canvas) else (21, 1)
        size = text_size(canvas)
        canvas.text(rule, x, y, size, palette.MUTED, align="center", width=width, lines=lines)
    if game.rest:
        last_out = min(game.snakes, key=lambda snake: (not snake.over, snake.out_for))
        is_high = last_out.body[0][1] >= game.height / 2  # the banner leaves that crash in sight
        draw_result(game.results[-1], canvas, 110 if is_high else canvas.height - 110)


def is_upright(canvas: Canvas) -> bool:
    return canvas.height > canvas.width


def draw_ring(game: Arena, canvas: Canvas, layout: Layout) -> None:
    for depth in range(game.ring.thickness):
        for cell in sorted(game.ring.cells_at(depth)):
            draw_wall(canvas, layout.square(cell), WALL_SIDE, WALL_TOP)
    glow = 190 + round(55 * math.sin(game.bout_seconds * math.tau)) if canvas.animations else 190
    for cell in sorted(game.warnings):
        x, y, size, _size = layout.square(cell)
        canvas.rect(x + 1, y + 1, size - 2, size - 2, f"#f0453a{glow:02x}", radius=size / 8)
        canvas.line(
            x + size * 0.3, y + size * 0.3, x + size * 0.7, y + size * 0.7, "#ffe9dca0", 2.5
        )


def draw_nameplate(snake: Contender, canvas: Canvas, layout: Layout) -> tuple[float, float]:
    """Draw a plate with the seat's mark and name. Give the left end of the line under the name."""
    seat, (free, y) = snake.seat, layout.corner(snake.seat)
    x, color = free - 118, palette.MUTED if snake.over else seat.color
    plate = Box(x - 2, y - 9, 258, 39)
    if is_upright(canvas):  # the free line is under the other two
        plate = Box(free - 31, y - 10, 174, 58)
        x, y = plate.x + 2, y + 17
    canvas.rect(plate.x, plate.y, plate.width, plate.height, palette.PANEL, radius=8)
    canvas.mark(seat, x + 15, y + 10, 10)
    size = text_size(canvas)
    canvas.text(seat.name, x + 32, y + 19, size, color, bold=True, width=plate.width - 38)
    return x + 32, y


def draw_plate(snake: Contender, canvas: Canvas, layout: Layout) -> None:
    """Draw the seat's mark and name and, under them, its bouts and its length."""
    (x, y), seat, size = draw_nameplate(snake, canvas, layout), snake.seat, text_size(canvas)
    for bout in range(BOUTS_TO_WIN):
        if bout < seat.score:
            canvas.circle(x + 6 + 15 * bout, y, 6, palette.GOLD)
        else:
            canvas.circle(x + 6 + 15 * bout, y, 6, palette.OUTLINE, outline=2)
    if not snake.over:
        for (x1, y1), (x2, y2) in pairwise(LITTLE_SNAKE):
            canvas.line(x + 48 + x1, y + y1, x + 48 + x2, y + y2, seat.color, 2)
        canvas.circle(x + 56, y + 4, 2.4, seat.color)
        canvas.text(len(snake.body), x + 60, y, size, palette.TEXT, bold=True, width=28)


def draw_clock(game: Arena, canvas: Canvas) -> None:
    x, y = canvas.width / 2, canvas.height - 13
    first, second, width = (x, y), (x, y - 19), 114
    if is_upright(canvas):  # the plates leave no room between them
        first, second, width = (x / 2, y - 68), (1.5 * x, y - 68), 170
    size = text_size(canvas)
    title = _("Bout {number}").format(number=game.bout)
    canvas.text(title, *first, size, align="center", bold=True, width=width)
    if not (game.rest or game.over):
        left = math.ceil(game.ring.due - max(0, game.bout_seconds))
        color = palette.RED if game.is_warning else palette.MUTED
        text = _("Walls in {seconds} s").format(seconds=left)
        canvas.text(text, *second, size, color, align="center", bold=game.is_warning, width=width)


def draw_arrow(snake: Contender, canvas: Canvas, layout: Layout) -> None:
    """Show which way a waiting snake will set off."""
    dx, dy = STEPS[snake.turns[0] if snake.turns else snake.direction]
    x, y = snake.body[0]
    corners = [(1.7, 0), (1.15, 0.35), (1.15, -0.35)]
    cells = [(x + ahead * dx - aside * dy, y + ahead * dy + aside * dx) for ahead, aside in corners]
    canvas.polygon(map(layout.center, cells), snake.seat.color)


def draw_countdown(game: SharedField, canvas: Canvas, layout: Layout, seconds: int) -> None:
    size, ink = text_size(canvas), palette.BACKGROUND
    for snake in game.snakes:
        tag, seat = place_of_tag(snake, canvas, layout), snake.seat
        y, width = tag.y + tag.height / 2, tag.width - 38
        canvas.rect(tag.x, tag.y, tag.width, tag.height, seat.color, radius=14)
        canvas.mark(seat, tag.x + 16, y, 8, ink)
        middle = tag.x + 30 + width / 2
        canvas.text(seat.name, middle, y, size, ink, align="center", bold=True, width=width)
    x, y = canvas.width / 2, canvas.height / 2
    canvas.circle(x, y, 46, SHADE)
    canvas.text(seconds, x, y, 56, palette.GOLD, align="center", bold=True)


def place_of_tag(snake: Contender, canvas: Canvas, layout: Layout) -> Box:
    """Put a name tag above or below its snake: towards the middle, unless more items lie there."""
    x, y = layout.center(snake.body[1])
    width = min(14, len(snake.seat.name) + 1) * text_size(canvas) * 2 / 3 + 38
    left = min(max(x - width / 2, 8), canvas.width - width - 8)
    inwards = max(2.8 * layout.size, 40) * (1 if y < canvas.height / 2 else -1)
    tags = [Box(left, y + offset - 14, width, 28) for offset in (inwards, -inwards)]

    def items_on(tag: Box) -> int:
        rim = layout.size / 2
        around = Box(tag.x - rim, tag.y - rim, tag.width + 2 * rim, tag.height + 2 * rim)
        return sum(around.contains(*layout.center(item.cell)) for item in snake.items)

    return min(tags, key=items_on)


def draw_result(winner: Seat | None, canvas: Canvas, y: float) -> None:
    x = canvas.width / 2
    canvas.rect(x - 175, y - 40, 350, 80, SHADE, radius=16)
    if winner is None:
        canvas.text(_("Nobody takes the bout"), x, y, 24, align="center", bold=True, width=330)
        return
    canvas.rect(x - 175, y - 40, 350, 80, winner.color, radius=16, outline=3)
    canvas.mark(winner, x - 147, y, 18)
    canvas.text(winner.name, x, y + 13, 26, winner.color, align="center", bold=True, width=244)
    canvas.text(_("takes the bout"), x, y - 18, 18, align="center", width=244)


def preview(context: Context) -> Arena:
    """Arrange a bout in full swing, for the menu."""
    game = Arena(context)
    game.bout, game.bout_seconds = 4, 12
    paths = [
        ((4, 12), [("right", 4), ("down", 4), ("right", 3), ("up", 2), ("right", 3)]),
        ((22, 7), [("down", 4), ("left", 8), ("up", 3), ("right", 4), ("up", 2)]),
    ]
    for snake, (tail, path) in zip(game.snakes, paths, strict=False):
        snake.lay_along(tail, path)
        snake.seat.score = 2 - snake.seat.number
    for fruit, cell in zip(game.fruits, [(18, 10), (5, 4), (22, 13)], strict=False):
        fruit.put(cell)
    return game
