"""Tetris: every few pieces, a grey row with one hole pushes the stack up."""

from typing import Annotated

from msgspec import Struct

from launcher import Context, Extension, hookimpl, setting
from plugins.tetris import GRIS, Tetris


class Settings(Struct, frozen=True):
    pieces: Annotated[int, setting("Pieces between two new rows", 1, 30)] = 8


class RisingFloor:
    def __init__(self, context: Context) -> None:
        self.context = context

    @hookimpl
    def tetris_locked(self, game: Tetris) -> None:
        if game.pieces % self.context.settings.pieces:
            return
        grille, hole = game.grille, self.context.random.randrange(game.width)
        top = grille.getHauteur() - 1
        if any(grille.getContenu(x, top) for x in range(game.width)):  # it would be pushed out
            game.end()
        grille.insererLigne([None if x == hole else GRIS for x in range(game.width)])


@hookimpl
def borne_extensions() -> list[Extension]:
    about = "Grey rows come up from below."
    return [
        Extension(
            "rising_floor",
            "Rising floor",
            "tetris",
            RisingFloor,
            description=about,
            settings=Settings,
        )
    ]
