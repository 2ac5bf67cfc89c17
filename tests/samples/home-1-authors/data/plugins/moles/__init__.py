"""Tells the launcher about the game."""

from launcher import Game, hookimpl

from .model import Rules
from .settings import Settings
from .view import draw

GAME = Game(
    "moles",
    "Moles",
    description="Reach as many coins as you can before the time is up.",
    model=Rules,
    view=draw,
    settings=Settings,
    controls={"up": ["Up"], "down": ["Down"], "left": ["Left"], "right": ["Right"]},
)


@hookimpl
def borne_games() -> list[Game]:
    return [GAME]
