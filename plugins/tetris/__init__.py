"""Tetris. Extensions import the names in `__all__` from `plugins.tetris`."""

from launcher import Context, Game, hookimpl

from . import hookspecs
from .bloc import Bloc
from .classic import Classic
from .grille import GRIS, FormatException, Grille
from .model import Tetris
from .modern import Modern
from .preview import preview
from .settings import Settings
from .starting_grid import prepare
from .vecteur import Vecteur
from .view import draw

__all__ = ["GRIS", "Bloc", "FormatException", "Grille", "Tetris", "Vecteur"]


def new_game(context: Context) -> Tetris:
    return Classic(context) if context.settings.rules == "classic" else Modern(context)


@hookimpl
def borne_games() -> list[Game]:
    game = Game(
        "tetris",
        "Tetris",
        description="Fit the pieces together to clear lines. Marathon, sprint or ultra, "
        "with modern or classic rules: see Settings.",
        model=new_game,
        view=draw,
        preview=preview,
        size=(800, 500),
        settings=Settings,
        hookspecs=hookspecs,
        prepare=prepare,
        controls={
            "left": ["Left", "Pad:dpleft"],
            "right": ["Right", "Pad:dpright"],
            "soft_drop": ["Down", "Pad:dpdown"],
            "hard_drop": ["Space", "Pad:dpup", "Pad:y"],
            "rotate_cw": ["Up", "X", "Pad:a"],
            "rotate_ccw": ["Z", "W", "Pad:b"],  # beside X on QWERTY and on AZERTY
            "hold": ["C", "Pad:leftshoulder", "Pad:rightshoulder"],
        },
        labels={"rotate_cw": "Turn right", "rotate_ccw": "Turn left"},
    )
    return [game]
