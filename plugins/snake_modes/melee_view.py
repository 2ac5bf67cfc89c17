"""The picture of the melee. Up to four snakes look as in the arena.

A crowd has a frame for each seat, so it is drawn with few shapes, and nothing in it glides.
"""

import math
from itertools import pairwise

from launcher import Canvas, Context, _, ngettext, palette
from plugins.snake import STEPS, Cell, Layout, draw_field, draw_snake, progress

from .arena_view import GROUND, SHADE, draw_arrow, draw_countdown, draw_nameplate, is_upright
from .contender import Contender
from .melee import LAST_SECONDS, SECONDS, Melee
from .view import APPLE_RED, draw_apple, draw_last_bite, text_size

MOWN, EDGE, LEAF, INK, WRECK = "#ffffff08", "#f0453a", "#6fdc5a", "#12231a", "#93a89a70"
STRIPE = 4  # squares: narrower stripes would flicker as a close-up moves
LEADER_WIDTH = 120


def draw_melee(game: Melee, canvas: Canvas) -> None:
    layout = Layout(game, canvas)
    if layout.is_crowd:
        draw_crowd(game, canvas, layout)
    else:
        draw_few(game, canvas, layout)


def draw_few(game: Melee, canvas: Canvas, layout: Layout) -> None:
    draw_field(game, canvas, layout)
    if game.clock < 0:
        draw_countdown(game, canvas, layout, math.ceil(-game.clock))
    for snake in sorted(game.snakes, key=lambda snake: not snake.over):
        if snake.over:
            draw_wreck(snake, canvas, layout)
        else:
            draw_last_bite(snake, canvas, layout, progress(snake, canvas))
            draw_snake(snake, canvas, layout)
    for fruit in game.fruits:
        draw_apple(canvas, *layout.center(fruit.cell), layout.size)
    for snake in game.snakes:
        x, y = draw_nameplate(snake, canvas, layout)
        draw_apple(canvas, x + 8, y, 15)
        canvas.text(snake.seat.score, x + 20, y, text_size(canvas), bold=True)
        if snake.wait and not snake.over:
            draw_start(snake, canvas, layout)
    y = canvas.height - (81 if is_upright(canvas) else 21)  # there, the plates leave no room
    draw_clock(game, canvas, canvas.width / 2, y, 24)


def draw_crowd(game: Melee, canvas: Canvas, layout: Layout) -> None:
    draw_lawn(game, canvas, layout)
    in_sight = [snake for snake in game.snakes if any(map(layout.shows, snake.body))]
    for snake in in_sight:
        if snake.over:
            draw_wreck(snake, canvas, layout)
    for fruit in game.fruits:
        if layout.shows(fruit.cell):
            (x, y), size = layout.center(fruit.cell), layout.size
            canvas.circle(x, y, size * 0.4, APPLE_RED)
            canvas.circle(x + size / 4, y + size / 3, size / 6, LEAF)
    alive = [snake for snake in in_sight if not snake.over]
    for snake in alive:
        draw_name(snake, canvas, layout)  # under the snakes, so that it hides no danger
    for snake in alive:
        draw_plain_snake(snake, canvas, layout)
    if layout.followed:
        draw_own_texts(game, game.snakes[layout.followed.seat], canvas, layout)
    else:
        draw_texts_for_all(game, canvas, layout)


def draw_lawn(game: Melee, canvas: Canvas, layout: Layout) -> None:
    """Draw a lawn that is mown both ways. Its edge is red, unless it leads on."""
    left, bottom, size = layout.left, layout.bottom, layout.size
    width, height = game.width * size, game.height * size
    canvas.rect(left, bottom, width, height, GROUND)
    middle_x, middle_y = layout.cell_at(canvas.width / 2, canvas.height / 2)
    for x in range(0, game.width, 2 * STRIPE):
        if layout.shows((x, middle_y)) or layout.shows((x + STRIPE, middle_y)):
            canvas.rect(left + x * size, bottom, min(STRIPE, game.width - x) * size, height, MOWN)
    for y in range(0, game.height, 2 * STRIPE):
        if layout.shows((middle_x, y)) or layout.shows((middle_x, y + STRIPE)):
            canvas.rect(left, bottom + y * size, width, min(STRIPE, game.height - y) * size, MOWN)
    leads_on = all(game.on_field(game.step((0, 0), way)) for way in STEPS)
    color = palette.OUTLINE if leads_on else EDGE
    canvas.rect(left, bottom, width, height, color, outline=size / 5)


def straight_parts(body: list[Cell]) -> list[tuple[Cell, Cell]]:
    """Give the two ends of each straight part of a body. A tunnel or an open edge cuts it."""
    parts, last_step = [(body[0], body[0])], None
    for front, back in pairwise(body):
        step = back[0] - front[0], back[1] - front[1]
        if step == last_step:
            parts[-1] = parts[-1][0], back
        elif math.hypot(*step) == 1:
            parts.append((front, back))
            last_step = step
        else:
            parts.append((back, back))
            last_step = None
    return parts[1:]


def draw_line_of(
    snake: Contender, canvas: Canvas, layout: Layout, color: str, width: float
) -> None:
    """Draw a body as a line, which is `width` squares thick."""
    for start, end in straight_parts(snake.body):
        canvas.line(*layout.center(start), *layout.center(end), color, width * layout.size)


def draw_plain_snake(snake: Contender, canvas: Canvas, layout: Layout) -> None:
    """Draw a snake with a few shapes. The one that is followed has a white border."""
    (x, y), (dx, dy), size = layout.center(snake.body[0]), STEPS[snake.direction], layout.size
    if snake is layout.followed:
        for color, width in [("white", 1.2), (INK, 0.92)]:  # the ink sets a pale snake off
            draw_line_of(snake, canvas, layout, color, width)
            canvas.circle(x, y, size * (width + 0.45) / 2, color)
    draw_line_of(snake, canvas, layout, snake.seat.color, 0.75)
    canvas.circle(x, y, size * 0.6, snake.seat.color)
    for side in (-0.25, 0.25):
        eye = x + size * (dx / 4 - side * dy), y + size * (dy / 4 + side * dx)
        canvas.circle(*eye, size * 0.15, INK)


def draw_wreck(snake: Contender, canvas: Canvas, layout: Layout) -> None:
    """Draw the ghost of a snake that has crashed, and a burst where its head was."""
    draw_line_of(snake, canvas, layout, WRECK, 0.75)
    (x, y), burst = layout.center(snake.body[0]), []
    for corner in range(16):
        reach, angle = layout.size * (0.5 if corner % 2 else 1), corner * math.tau / 16
        burst.append((x + reach * math.cos(angle), y + reach * math.sin(angle)))
    canvas.polygon(burst, snake.seat.color)


def draw_name(snake: Contender, canvas: Canvas, layout: Layout) -> None:
    """Write a rival's name beside its head, where its own body is not."""
    if snake is not layout.followed and layout.shows(snake.body[0]):
        (x, y), size = layout.center(snake.body[0]), 14 if layout.followed else 10
        y += (layout.size + size) * (-0.6 if snake.direction == "down" else 0.6)
        x = min(max(x, 2.5 * size), canvas.width - 2.5 * size)
        canvas.text(snake.seat.name, x, y, size, snake.seat.color, align="center", width=7 * size)


def draw_start(snake: Contender, canvas: Canvas, layout: Layout) -> None:
    """Circle a snake that is about to set off, and show which way."""
    canvas.circle(*layout.center(snake.body[0]), 2.6 * layout.size, snake.seat.color, outline=3)
    draw_arrow(snake, canvas, layout)


def draw_own_texts(game: Melee, snake: Contender, canvas: Canvas, layout: Layout) -> None:
    """Draw what surrounds a close-up: the seat's rank and points, the time, and the leaders."""
    seat, size = snake.seat, text_size(canvas)
    x, y = canvas.width / 2, canvas.height - layout.band / 2
    for bottom in (0, canvas.height - layout.band):
        canvas.rect(0, bottom, canvas.width, layout.band, palette.PANEL)
    canvas.mark(seat, 16, y, 9)
    points = ngettext("{count} pt", "{count} pts", seat.score).format(count=seat.score)
    rank = f"{game.rank_of(seat)}/{len(game.snakes)}"
    canvas.text(f"{points} · {rank}", 32, y, size + 2, bold=True, width=canvas.width - 232)
    draw_clock(game, canvas, canvas.width - 30, y, 20)
    draw_leaders(game, canvas, layout.band / 2)
    if snake.wait and not snake.over:
        draw_start(snake, canvas, layout)
    if (snake.wait or snake.over) and not game.over:
        news = _("This is you! {seconds}").format(seconds=math.ceil(snake.wait))
        y = canvas.height / 2 + 3 * layout.size + 18
        canvas.rect(x - 110, y - 18, 220, 36, seat.color, radius=18)
        news = _("Crash!") if snake.over else news
        canvas.text(news, x, y, 22, palette.BACKGROUND, align="center", bold=True, width=200)


def draw_texts_for_all(game: Melee, canvas: Canvas, layout: Layout) -> None:
    """Draw what surrounds the whole field: the time above it, and the leaders below."""
    x, y = canvas.width / 2, canvas.height / 2
    draw_clock(game, canvas, x, canvas.height - layout.bottom / 2, 32)
    draw_leaders(game, canvas, layout.bottom / 2)
    if game.clock < 0:
        canvas.circle(x, y, 30, SHADE)
        canvas.text(math.ceil(-game.clock), x, y, 40, palette.GOLD, align="center", bold=True)


def draw_leaders(game: Melee, canvas: Canvas, y: float) -> None:
    """Draw as many leaders as fit in a row. Until someone has a point, give the rule."""
    leaders = [seat for seat in game.leaders[: int(canvas.width // LEADER_WIDTH)] if seat.score]
    size = text_size(canvas)
    if not leaders:
        rule, width = _("Eat the most apples in two minutes."), canvas.width - 16
        canvas.text(rule, canvas.width / 2, y, size, align="center", width=width)
    for column, seat in enumerate(leaders):
        x = (canvas.width - len(leaders) * LEADER_WIDTH) / 2 + column * LEADER_WIDTH
        canvas.rect(x + 2, y - 12, 32, 24, seat.color, radius=8)
        canvas.text(seat.score, x + 18, y, size, INK, align="center", bold=True, width=30)
        canvas.text(seat.name, x + 38, y, size, seat.color, bold=True, width=LEADER_WIDTH - 40)


def draw_clock(game: Melee, canvas: Canvas, x: float, y: float, size: float) -> None:
    left = max(0, math.ceil(SECONDS - game.seconds))
    color = palette.RED if left <= LAST_SECONDS else palette.TEXT
    canvas.text(f"{left // 60}:{left % 60:02}", x, y, size, color, align="center", bold=True)


def preview(context: Context) -> Melee:
    """Arrange a melee in full swing, for the menu."""
    game = Melee(context)
    game.clock = 42
    game.pass_time(0)
    paths = [
        ((3, 4), [("up", 6), ("right", 5), ("down", 3), ("right", 4)]),
        ((23, 13), [("left", 7), ("down", 3), ("right", 4), ("down", 3)]),
    ]
    for snake, (tail, path) in zip(game.snakes, paths, strict=False):
        snake.lay_along(tail, path)
        snake.seat.score = len(snake.body) - 3
    game.items = []
    game.drop_apples([(14, 7), (16, 5), (18, 5), (20, 5), (20, 3), (6, 13), (9, 2)])
    return game
