"""The picture. It changes nothing. The canvas is 640 by 480, and y points up."""

from launcher import Canvas, _, palette

from .model import Rules

CELL = 40


def draw(game: Rules, canvas: Canvas) -> None:
    x, y = game.coin
    canvas.circle((x + 0.5) * CELL, (y + 0.5) * CELL, 14, palette.GOLD)
    x, y = game.hero
    canvas.rect(x * CELL, y * CELL, CELL, CELL, palette.GREEN, radius=8)
    canvas.rect(0, 440, 640, 40, palette.PANEL)
    canvas.text(_("Seconds left: {count}").format(count=game.seconds_left), 16, 460, 20)
    canvas.text(game.score, 624, 460, 20, align="right", bold=True)
