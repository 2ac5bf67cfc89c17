"""A desert at sunset, and a cowboy: under the gallows, or under a bunch of balloons."""

import math

from launcher import Canvas, palette

from ..support.gallows import TRIES
from .layout import layout_of
from .model import Hangman

INK, WOOD, ROPE, SKIN = "#2b1a2f", "#a86b3c", "#f0d29a", "#ffcf9f"
SHIRT, JEANS, HAT, SHADOW = "#35c4b5", "#3559b8", "#5c3018", "#2b1a2f38"
BOARD, SLOT, PAPER = "#231733f4", "#463358", "#ffe9c2"
BRIGHT = ["#ff5d73", palette.GOLD, palette.GREEN, palette.BLUE, palette.VIOLET, "#ffffff"]
DUSK, GLOW = (44, 27, 84), (255, 146, 84)
MESAS = [(0, 200), (0, 272), (22, 272), (40, 232), (176, 226), (196, 262), (250, 262), (290, 222)]
MESAS += [(690, 222), (730, 300), (900, 300), (900, 200)]
CACTUS = [(232, 205, 232, 275), (232, 232, 248, 236), (248, 236, 248, 256)]
BEAMS = [(20, 203, 90, 203), (50, 203, 50, 474), (36, 474, 166, 474), (50, 434, 90, 474)]
GROUND, SKY = 200, 300  # the desert is drawn from this height up, in a sky this high
X, HANGING, STANDING = 150, 385, 318  # where the head is


def bounce(canvas: Canvas, delay: float = 0) -> float:
    """Give a number that goes from 0 up to 1 and back, just after an input."""
    part = min(1, max(0, canvas.since - delay) / 0.35)
    return 4 * part * (1 - part)


def shake(game: Hangman, canvas: Canvas) -> float:
    """Give a number that swings between -1 and 1, and dies down after a miss."""
    strength = max(0, 1 - canvas.since / 0.6) if game.remark[0] == "wrong" else 0
    return math.sin(canvas.since * 28) * strength


def draw_scene(game: Hangman, canvas: Canvas) -> None:
    """Draw the sky and the ground, and between them the desert, as large as it has room for."""
    horizon = layout_of(canvas).horizon
    sky = canvas.height - horizon
    for band in range(30):
        ends = zip(GLOW, DUSK, strict=True)
        red, green, blue = (low + (high - low) * band // 29 for low, high in ends)
        y = horizon + band * sky / 30
        canvas.rect(0, y, canvas.width, canvas.height - y, (red, green, blue))
    zoom = sky / SKY
    middle = canvas.width / 2 / zoom, GROUND + (canvas.height / 2 - horizon) / zoom
    with canvas.camera(*middle, zoom):
        draw_desert(game, canvas)
    canvas.rect(0, 0, canvas.width, horizon - 8, "#38223a")


def draw_desert(game: Hangman, canvas: Canvas) -> None:
    for star in range(14):
        canvas.circle(8 + star * 18, 400 + star**2 * 37 % 95, 1 + star % 2 / 2, "#ffffffaa")
    canvas.circle(130, 255, 92, "#ffd98a40")
    canvas.circle(130, 255, 70, "#ffd98a")
    canvas.polygon(MESAS, "#9c4455")
    for stem in CACTUS:
        canvas.line(*stem, "#24614f", 11)
    canvas.rect(0, 150, 900, 52, "#6b3a3c")
    if game.context.settings.picture == "balloons":
        draw_balloons(game, canvas)
    else:
        draw_gallows(game, canvas)


def draw_gallows(game: Hangman, canvas: Canvas) -> None:
    for color, width in [(HAT, 15), (WOOD, 9)]:
        for beam in BEAMS:
            canvas.line(*beam, color, width)
    if game.solved:  # the rope snaps: he drops to the ground, and jumps for joy
        fall = min(1, canvas.since / 0.4) ** 2
        jumps = bounce(canvas, 0.45) + bounce(canvas, 0.85)
        canvas.line(X, 474, X + 8 * fall, 410 + 32 * fall, ROPE, 4)
        draw_cowboy(game, canvas, X, HANGING + (STANDING - HANGING) * fall + 28 * jumps, TRIES)
        return
    total = game.context.settings.tries
    lost = total - game.tries
    parts = 1 + (TRIES - 1) * (lost - 1) // (total - 1) if lost > 0 else 0
    x = X + 9 * shake(game, canvas)
    canvas.line(X, 474, x, HANGING + 20, ROPE, 4)
    draw_cowboy(game, canvas, x, HANGING, parts)


def draw_balloons(game: Hangman, canvas: Canvas) -> None:
    """Draw a balloon for each try. He sinks as they pop, and lands on his feet."""
    x = X - 40 + 5 * shake(game, canvas)
    y = STANDING + 36 * game.tries / game.context.settings.tries
    rise = 260 * min(1, canvas.since / 2) ** 2 if game.solved else 0
    if game.solved:
        y += (STANDING - y) * min(1, canvas.since / 0.4) + 28 * bounce(canvas, 0.45)
    popping = game.remark[0] in ("wrong", "hint") and canvas.since < 0.25
    for index in range(game.tries + popping):
        row, column = divmod(index, 4)
        spot = x + 4 + 32 * column - 14 * (row % 2), y + 72 + 21 * row + 8 * (index % 2) + rise
        color = BRIGHT[index % len(BRIGHT)]
        if index == game.tries:
            canvas.circle(*spot, 20 + 90 * canvas.since, color, outline=3)
            continue
        canvas.line(x + 42, y - 10 + rise, *spot, "#ffffff70")
        canvas.circle(*spot, 19, color)
        canvas.circle(spot[0] - 6, spot[1] + 7, 4, "#ffffff90")
    draw_cowboy(game, canvas, x, y, TRIES)


def draw_cowboy(game: Hangman, canvas: Canvas, x: float, y: float, parts: int) -> None:
    """Draw the first `parts` of head, body, arms and legs. The others are only a shadow."""
    holds_on = game.context.settings.picture == "balloons" and not game.failed
    for side, arm, leg in [(-1, 3, 5), (1, 4, 6)]:
        is_raised = game.solved or (holds_on and side == 1)
        hand = x + side * 42, y - (10 if is_raised else 64)
        canvas.line(
            x + side * 8, y - 74, x + side * 18, y - 108, JEANS if parts >= leg else SHADOW, 14
        )
        canvas.line(x + side * 14, y - 36, *hand, SHIRT if parts >= arm else SHADOW, 11)
        if parts >= leg:
            canvas.line(x + side * 17, y - 111, x + side * 30, y - 111, HAT, 12)
        if parts >= arm:
            canvas.circle(*hand, 7, SKIN)
    canvas.rect(x - 18, y - 78, 36, 52, SHIRT if parts >= 2 else SHADOW, radius=10)
    if parts >= 2:
        canvas.rect(x - 18, y - 76, 36, 8, HAT)
        canvas.circle(x, y - 72, 5, palette.GOLD)
        canvas.polygon([(x - 18, y - 22), (x + 18, y - 22), (x, y - 46)], BRIGHT[0])
    canvas.circle(x, y, 26, SKIN if parts else SHADOW)
    if parts:
        draw_face(game, canvas, x, y)
    brim = y + 19 + (12 * bounce(canvas) if game.remark[0] == "right" else 0)
    canvas.rect(x - 19, brim, 38, 26, HAT, radius=9)
    canvas.rect(x - 19, brim + 4, 38, 5, palette.GOLD)
    canvas.line(x - 36, brim, x + 36, brim, HAT, 8)


def draw_face(game: Hangman, canvas: Canvas, x: float, y: float) -> None:
    for eye in (x - 9, x + 9):
        if game.failed:
            canvas.line(eye - 4, y + 2, eye + 4, y + 2, INK, 3)
        else:
            canvas.circle(eye, y + 3, 6.5, "white")
            canvas.circle(eye + 2, y + 3, 3.5, INK)
    if game.solved or (game.tries > 2 and game.remark[0] != "wrong"):
        smile = [(-11, -9), (11, -9), (7, -16), (0, -19), (-7, -16)]
        canvas.polygon([(x + right, y + up) for right, up in smile], INK)
    else:
        canvas.circle(x, y - 13, 5, INK)
        canvas.circle(x + 22, y + 4, 4, palette.BLUE)


def draw_confetti(canvas: Canvas) -> None:
    time = canvas.since
    for index in range(48 if time < 2 else 0):
        x = X + (index * 37 % 101 - 30) * 6 * time
        y = STANDING + (120 + index * 53 % 260) * time - 330 * time**2
        if x > 0 and y > 0:
            canvas.rect(x, y, 8, 4 + index % 5, BRIGHT[index % len(BRIGHT)])
