"""Pendu (hangman). Extensions import the names in `__all__` from `plugins.pendu`.

The assignment is answered by fonctions.py and classes.py, each with its main program beside it.
"""

import click

from launcher import Game, Mode, hookimpl, palette

from .commands import pendu
from .window import hookspecs
from .window.hiding import hide
from .window.layout import UPRIGHT_SIZE
from .window.model import Hangman
from .window.modes import MODES, preview
from .window.rounds import finish, player_removed, player_renamed, prepare
from .window.settings import Settings
from .window.view import draw

__all__ = ["Hangman"]


@hookimpl
def borne_games() -> list[Game]:
    game = Game(
        "pendu",
        "Pendu",
        description="Hangman: find the word, one letter at a time, before six misses "
        "complete the drawing.",
        model=Hangman,
        view=draw,
        preview=preview,
        size=(800, 500),
        upright_size=UPRIGHT_SIZE,
        settings=Settings,
        hookspecs=hookspecs,
        prepare=prepare,
        finish=finish,
        hide=hide,
        challenge_setup=lambda setup: setup,  # a word tells nothing of the player
        player_renamed=player_renamed,
        player_removed=player_removed,
        controls={"hint": ["F1", "Pad:y"], "clue": ["F2", "Pad:x"]},
        sounds={"trail": "media/trail.ogg"},
        color=palette.GOLD,
    )
    return [game]


@hookimpl
def borne_modes() -> list[Mode]:
    return MODES


@hookimpl
def borne_commands() -> list[click.Command]:
    return [pendu]
