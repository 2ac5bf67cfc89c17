"""The pictures of Feast and Worlds. The lawn, the snake and the score are Snake's own."""

import math

from launcher import Canvas, _, palette
from plugins.snake import Layout, Snake, draw_field, draw_score, draw_snake, glide, progress

from .feast import Feast
from .forager import Forager
from .plan import APPLE, DOORS, KEYS, TUNNELS
from .worlds import World

# The ground, the side of a wall and its top.
GARDEN, CAVE = ("#14382b", "#6b4a2c", "#b98a55"), ("#122f47", "#34587e", "#6c9bc9")
CASTLE, VOLCANO = ("#2b2547", "#544d7d", "#958dc4"), ("#38202a", "#6e3f3f", "#b0716a")
TUNNEL_COLORS = dict(zip(TUNNELS, ["#4fe3ff", "#ff9d47", "#ff7de3", "#f4f47a"], strict=True))
KEY_COLORS = dict(zip(KEYS, ["#ffd23f", "#4fe3ff", "#ff8ad8"], strict=True))
# To many eyes red is as dark as the lawn, so an apple also has a pale rim.
APPLE_RED, APPLE_RIM = "#ff5a47", "#ffeadf"
BAND = 16  # the middle of the strips above and below the field


def draw_feast(game: Feast, canvas: Canvas) -> None:
    layout = Layout(game, canvas)
    draw_field(game, canvas, layout)
    draw_items(game, canvas, layout)
    draw_snake(game, canvas, layout)
    canvas.text(_("Field filled"), 12, BAND, text_size(canvas), palette.MUTED, width=140)
    length = canvas.width - 178
    canvas.line(160, BAND, 160 + length, BAND, palette.RAISED, 10)
    canvas.line(160, BAND, 160 + length * game.filled, BAND, palette.GREEN, 10)
    draw_heading(game, canvas, _("Feast"))


def draw_world(game: World, canvas: Canvas) -> None:
    layout, plan = Layout(game, canvas), game.plan
    ground, side, top = scenery(game)
    draw_field(game, canvas, layout, ground)
    for cell in game.walls:
        draw_wall(canvas, layout.square(cell), side, top)
    for cell in game.tunnels:
        draw_tunnel(canvas, *layout.center(cell), layout.size, plan.signs[cell])
    for cell in plan.cells(DOORS):
        draw_door(canvas, layout.square(cell), plan.signs[cell], is_shut=cell in game.doors)
    draw_items(game, canvas, layout)
    done = progress(game, canvas)
    for hazard in game.hazards:
        draw_hazard(canvas, *layout.center(glide(hazard.before, hazard.cell, done)), layout.size)
    draw_snake(game, canvas, layout)
    right, lines = canvas.width - 6, 3 if layout.bottom >= 4 * BAND else 1
    if plan.hint and layout.bottom >= 2 * BAND - 1:
        y, size = BAND + 19 * (lines - 1), text_size(canvas)
        canvas.text(_(plan.hint), 12, y, size, palette.MUTED, width=right - 120, lines=lines)
    total = len(plan.cells(APPLE))
    eaten = f"{total - len(game.fruits)} / {total}"
    canvas.rect(right - 102, BAND - 13, 102, 26, palette.BACKGROUND + "c0", radius=13)
    draw_apple(canvas, right - 86, BAND - 1, 22)
    canvas.text(eaten, right - 8, BAND, 18, align="right", bold=True, width=64)
    draw_heading(game, canvas, _(plan.title))


def text_size(canvas: Canvas) -> int:
    """Give the size of a small text. A phone that is held sideways shrinks the picture."""
    return 18 if canvas.touch and canvas.width > canvas.height else 15


def scenery(game: World) -> tuple[str, str, str]:
    """Choose a level's colours, by the hardest thing that it holds."""
    if game.hazards:
        return VOLCANO
    if game.plan.cells(DOORS):
        return CASTLE
    return CAVE if game.tunnels else GARDEN


def draw_heading(game: Forager, canvas: Canvas, title: str) -> None:
    x, y = canvas.width / 2, canvas.height - BAND
    band = Layout(game, canvas).bottom
    if band >= 4 * BAND:  # there is room for a line under the hearts and the score
        y -= 2.5 * BAND
    if not game.started:
        prompt = _("Swipe to start") if canvas.touch else _("Press an arrow to start")
        canvas.rect(x - 135, y - 13, 270, 26, palette.GOLD, radius=13)
        canvas.text(prompt, x, y, 18, palette.BACKGROUND, align="center", bold=True, width=250)
    elif band >= 2 * BAND - 1:
        canvas.text(title, x, y, 18, align="center", bold=True, width=250)
    draw_score(game, canvas)


def draw_items(game: Forager, canvas: Canvas, layout: Layout) -> None:
    done = progress(game, canvas)
    breath = 1 + 0.06 * math.sin(5 * (game.seconds + done / game.ticks_per_second))
    for item in game.fruits:
        draw_apple(canvas, *layout.center(item.cell), layout.size * breath)
    for item in game.items:
        if item.kind in KEY_COLORS:
            draw_key(canvas, *layout.center(item.cell), layout.size * breath, item.kind)
    draw_last_bite(game, canvas, layout, done)


def draw_last_bite(game: Snake, canvas: Canvas, layout: Layout, done: float) -> None:
    """Keep the apple that was just eaten in sight, until the head has glided onto it."""
    if game.last_meal is None or done >= 1:
        return
    meal, _when = game.last_meal
    if meal.growth and meal.cell == game.body[0]:
        draw_apple(canvas, *layout.center(meal.cell), layout.size * (1 - done / 2))


def draw_wall(
    canvas: Canvas, square: tuple[float, float, float, float], side: str, top: str
) -> None:
    x, y, size, _size = square
    canvas.rect(x, y, size, size, side, radius=size / 8)
    canvas.rect(x + 1, y + size / 5, size - 2, size * 0.8 - 1, top, radius=size / 8)


def draw_apple(canvas: Canvas, x: float, y: float, size: float) -> None:
    canvas.line(x, y + size * 0.2, x - size * 0.04, y + size * 0.45, "#a9713a", size * 0.08)
    left, right, middle = x - size * 0.07, x + size * 0.07, y - size * 0.05
    canvas.line(left, middle, right, middle, APPLE_RIM, size * 0.8)
    canvas.line(left, middle, right, middle, APPLE_RED, size * 0.64)
    canvas.line(
        x + size * 0.1, y + size * 0.37, x + size * 0.24, y + size * 0.43, "#6fdc5a", size * 0.16
    )
    canvas.circle(x - size * 0.18, y + size * 0.08, size * 0.08, APPLE_RIM)


def sign_size(square: float) -> float:
    """Give the size of a tunnel's number or a door's letter. It fills more of a small square."""
    return max(square / 2, min(14, square * 0.8))


def draw_tunnel(canvas: Canvas, x: float, y: float, size: float, sign: str) -> None:
    color = TUNNEL_COLORS[sign]
    canvas.circle(x, y, size * 0.62, color + "40")
    canvas.circle(x, y, size * 0.5, color)
    canvas.circle(x, y, size * 0.39, "#060910")
    canvas.text(sign, x, y, sign_size(size), color, align="center", bold=True)


def draw_key(canvas: Canvas, x: float, y: float, size: float, sign: str) -> None:
    color, unit = KEY_COLORS[sign], size / 10
    canvas.line(x, y, x + 4.2 * unit, y, color, 1.3 * unit)
    for tooth in (2.2, 4.2):
        canvas.line(x + tooth * unit, y, x + tooth * unit, y - 1.9 * unit, color, 1.2 * unit)
    canvas.circle(x - 2.2 * unit, y, 2.8 * unit, color)
    canvas.text(
        sign.upper(), x - 2.2 * unit, y, 4 * unit, palette.BACKGROUND, align="center", bold=True
    )


def draw_door(
    canvas: Canvas, square: tuple[float, float, float, float], sign: str, is_shut: bool
) -> None:
    (x, y, size, _size), color = square, KEY_COLORS[sign.lower()]
    canvas.rect(*square, color if is_shut else color + "20", radius=size / 6)
    if is_shut:
        canvas.rect(x + 2, y + 2, size - 4, size - 4, "#00000050", radius=size / 8, outline=2)
        canvas.text(
            sign,
            x + size / 2,
            y + size / 2,
            sign_size(size),
            palette.BACKGROUND,
            align="center",
            bold=True,
        )


def draw_hazard(canvas: Canvas, x: float, y: float, size: float) -> None:
    """Draw a spiked ball, which turns as it rolls."""
    for spike in range(4):
        angle = (y - x) / size + spike * math.pi / 4
        dx, dy = size * 0.46 * math.cos(angle), size * 0.46 * math.sin(angle)
        canvas.line(x - dx, y - dy, x + dx, y + dy, "#f2f4fa", size / 9)
    canvas.circle(x, y, size * 0.34, "#f2f4fa")
    canvas.circle(x, y, size * 0.29, "#14161f")
    for side in (-size / 6, size / 6):
        canvas.line(x + side, y + size / 12, x + side / 2.5, y, "#ffb02e", size / 11)
