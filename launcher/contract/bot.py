"""A program that takes a seat. Any plugin may add one to any game."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from launcher.contract.origin import caller_folder
from launcher.contract.seat import Seat
from launcher.contract.translation import translate


class Bot(Struct, frozen=True, eq=False):
    name: str
    title: str
    game: str
    play: Callable[[Any, Seat], Sequence[str] | None] | type  # gets the Round, and gives actions
    modes: Sequence[str] = ()  # those that it can play; by default, all
    description: str = ""
    folder: Path = field(default_factory=caller_folder)

    def translate(self, text: str) -> str:
        return translate(text, self.folder)

    def plays(self, mode: str) -> bool:
        return not self.modes or mode in self.modes
