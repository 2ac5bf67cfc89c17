"""Bots: programs that take a seat. Any plugin may add one to any game."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from launcher.contract.origin import caller_folder
from launcher.contract.seat import Seat
from launcher.contract.translation import translate


class Bot(Struct, frozen=True, eq=False):
    """A program that plays the game whose name is `game`. Return it from `borne_bots`.

    `play(round, seat)` is called before each tick, or on the seat's turn. It reads `round.model`,
    changes nothing, and returns the list of actions to press. To look ahead, it plays on
    `round.copy()`.

    A bot that must remember something gives a class as `play`. The class is made anew for each
    round, and has a method `play(self, round, seat)`.
    """

    name: str
    title: str
    game: str
    play: Callable[[Any, Seat], Sequence[str] | None] | type
    modes: Sequence[str] = ()  # the names of the modes that it can play; by default, all
    description: str = ""
    folder: Path = field(default_factory=caller_folder)

    def translate(self, text: str) -> str:
        """Translate a text with the `locale` folder of the bot's plugin."""
        return translate(text, self.folder)

    def plays(self, mode: str) -> bool:
        """Tell whether the bot can play the mode of this name."""
        return not self.modes or mode in self.modes
