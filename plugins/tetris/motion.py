"""What moves after a lock or a win. It is worked out from the model, and changes nothing in it."""

import math

from launcher import Canvas

from .blocks import MODERN, Layout
from .model import Tetris
from .scoring import Landing
from .timing import TICKS_PER_SECOND

WHITE = (255, 255, 255)
LOCK_SECONDS, SETTLE_SECONDS, SPARK_SECONDS, CONFETTI_SECONDS = 0.2, 0.22, 0.6, 2.5
GOLDEN = 0.618  # its multiples scatter evenly between 0 and 1, with no need for chance


def progress(game: Tetris, canvas: Canvas, landing: Landing | None, seconds: float) -> float:
    """Say how far an effect has gone: from 0 at the landing, to 1 after so many seconds."""
    if landing is None or not canvas.animations:
        return 1
    age = (game.ticks - landing.tick) / TICKS_PER_SECOND
    return min(1, (age + (canvas.since if game.over else 0)) / seconds)


def bounce(game: Tetris, canvas: Canvas) -> float:
    """Say how far the field sinks under a hard drop."""
    landing = game.last_landing
    if not (landing and landing.dropped):
        return 0
    return (4 + landing.clear.lines) * (1 - progress(game, canvas, landing, LOCK_SECONDS)) ** 2


def row_heights(game: Tetris, canvas: Canvas) -> list[float]:
    """Say where each row is drawn: those above a clear slide down from where they were."""
    landing, rows = game.last_landing, game.grille.getHauteur()
    gone = landing.full_rows if landing else []
    lift = 1 - progress(game, canvas, landing, SETTLE_SECONDS) ** 2
    before = [y for y in range(rows + len(gone)) if y not in gone]
    return [y + (old - y) * lift for y, old in enumerate(before)]


def draw_behind(game: Tetris, canvas: Canvas, layout: Layout) -> None:
    """Draw the trail of a drop and the flash of a clear, which the blocks then cover."""
    landing, size = game.last_landing, layout.size
    fade = 1 - progress(game, canvas, landing, SETTLE_SECONDS)
    if not (landing and fade):
        return
    tops = dict(sorted(landing.cells)) if landing.dropped else {}
    for x, y in tops.items():
        for share in (1, 0.6, 0.3):
            length = landing.dropped * size * share * fade
            canvas.rect(*layout.corner(x, y + 1), size, length, (*landing.color, int(45 * fade)))
    for y in landing.full_rows:
        canvas.rect(*layout.corner(0, y), layout.width, size, (*landing.color, int(200 * fade)))
        canvas.rect(*layout.corner(0, y + (1 - fade) / 2), layout.width, size * fade, WHITE)


def draw_in_front(game: Tetris, canvas: Canvas, layout: Layout) -> None:
    """Draw the flash of a lock and the sparks of a clear, over the blocks."""
    landing, size = game.last_landing, layout.size
    fade = 1 - progress(game, canvas, landing, LOCK_SECONDS)
    if landing and fade and not landing.full_rows:
        for x, y in landing.cells:
            canvas.rect(*layout.corner(x, y), size, size, (*WHITE, int(170 * fade)), radius=3)
    done = progress(game, canvas, game.last_clear, SPARK_SECONDS)
    if game.last_clear and done < 1:
        for y in game.last_clear.full_rows:
            draw_sparks(canvas, layout, y, done)


def draw_sparks(canvas: Canvas, layout: Layout, row: int, done: float) -> None:
    """Make a cleared row burst out of both walls."""
    for spark in range(12):
        side, force = (-1, 1)[spark % 2], (spark + 5 * row) * GOLDEN % 1
        flight = (40 + 190 * force) * done**0.6
        x = layout.left + layout.width / 2 + side * (layout.width / 2 + flight)
        y = layout.corner(0, row)[1] + (20 * spark - 30) * done - 60 * done**2
        size = 13 * (1 - done)
        canvas.rect(x - size / 2, y, size, size, MODERN[(spark + row) % 7], radius=size / 5)


def draw_confetti(canvas: Canvas) -> None:
    if not canvas.animations or canvas.since >= CONFETTI_SECONDS:
        return
    done = canvas.since / CONFETTI_SECONDS
    for piece in range(60):
        x = canvas.width * (0.5 + (piece * GOLDEN % 1 - 0.5) * (0.2 + done))
        y = (260 + 4 * piece) * math.sin(math.pi * done**0.7) - 14
        canvas.rect(x, y, 10, 7 + 5 * math.sin(piece + 25 * done), MODERN[piece % 7], radius=2)
