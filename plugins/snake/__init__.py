"""Snake. Extensions import the names in `__all__` from `plugins.snake`."""

from launcher import Game, hookimpl

from . import hookspecs
from .ground import Cell, Item
from .model import Snake
from .settings import Settings
from .view import Layout, draw, preview

__all__ = ["Cell", "Item", "Layout", "Snake"]


@hookimpl
def borne_games() -> list[Game]:
    game = Game(
        "snake",
        "Snake",
        description="Eat the discs to grow and score. Stay on the field, and do not bite yourself.",
        model=Snake,
        view=draw,
        preview=preview,
        settings=Settings,
        hookspecs=hookspecs,
        controls={"up": ["Up"], "down": ["Down"], "left": ["Left"], "right": ["Right"]},
        pause_keys=["Space"],
        starts_paused=True,
    )
    return [game]
