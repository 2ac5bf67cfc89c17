"""Drawn over the game's own picture."""

from launcher import Canvas, Model, _, palette

from .model import Rules


def draw(rules: Rules, game: Model, canvas: Canvas) -> None:
    text = _("Count: {count}").format(count=rules.count)
    canvas.text(text, canvas.width - 12, 12, 14, palette.GOLD, align="right")
