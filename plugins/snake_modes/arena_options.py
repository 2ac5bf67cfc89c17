"""What players may choose in the arena.

A round that was recorded without these options has 8 moves a second, and long pauses.
"""

from typing import Annotated, Literal

from msgspec import Struct

from launcher import Context, Extension, hookimpl, setting

from .arena import Arena
from .contender import Contender
from .feast import MOVES_A_SECOND


class Settings(Struct, frozen=True):
    speed: Annotated[Literal["slow", "normal", "fast"], setting("How fast the snakes go")] = "slow"
    pauses: Annotated[Literal["short", "long"], setting("The time between two bouts")] = "short"


class Options:
    """Applies the settings once a bout, so that another extension may then change the pace."""

    def __init__(self, context: Context) -> None:
        self.settings: Settings = context.settings
        self.bout = 0  # the last one to which they were applied

    @hookimpl(tryfirst=True)
    def snake_started(self, game: Contender) -> None:
        if isinstance(game.arena, Arena) and game.arena.bout != self.bout:
            game.arena.ticks_per_second = MOVES_A_SECOND[self.settings.speed]
            game.arena.has_short_pauses = self.settings.pauses == "short"
            self.bout = game.arena.bout


EXTENSION = Extension("snake_arena", "Arena", "snake", Options, settings=Settings, players=(2, 4))
