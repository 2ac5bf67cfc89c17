"""Named ways to play a game, and their levels. Any plugin may add one to any game."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.game import Extension, Game
from launcher.contract.model import Context, Model
from launcher.contract.paths import caller_folder
from launcher.contract.player import Player
from launcher.contract.seat import Seat
from launcher.contract.translation import translate


class Level(Struct, frozen=True):
    """One stage of a mode. It has its own score table."""

    name: str
    title: str
    settings: Mapping[str, object] = {}
    setup: Any = None  # stands in for `prepare`
    description: str = ""
    problem: str = ""  # why it cannot be played, such as a mistake in its file
    always_open: bool = False  # in a mode that goes in order
    file: Path | None = None  # of a player's own level, which they can then edit, rename or delete
    content: Any = None  # what a win depends on, if that is less than its setup and files
    stars: Sequence[int] = ()  # a win is one star; these scores give the second and the third


class Mode(Struct, frozen=True, eq=False):
    """A named way to play a game."""

    name: str
    title: str
    game: str
    description: str = ""
    settings: Mapping[str, object] = {}  # fixed by the mode
    extensions: Sequence[str | Extension] = ()  # an object belongs to the mode, and has no switch
    levels: Sequence[Level] | Callable[[Player], Sequence[Level]] = ()
    players: tuple[int, int] | None = None  # if given, this and the next four replace the game's
    model: Callable[[Context], Model] | None = None
    view: Callable[[Any, Canvas], None] | None = None
    preview: Callable[[Context], Model] | None = None
    starts_paused: bool | None = None
    in_order: bool = False  # a level opens when the one before is won
    countdown: bool = False
    add_level: Callable[[Player, str, bytes], str] | None = None  # a file's name and content
    unused_settings: Sequence[str] = ()  # the game's: they are hidden, and keep their defaults
    hide: Callable[[Any, Seat], None] | None = None  # if given, it replaces the game's
    first_settings: Sequence[str] = ()  # the game's that matter most here: they are shown first
    folder: Path = field(default_factory=caller_folder)
    upright_size: tuple[int, int] | None = None  # by default the game's, unless it has a `view`
    skips: int = 0  # in a mode that goes in order: how many levels in a row may be left unwon
    for_beginners: bool = False  # the menu opens on it for a player who is new to the game
    after_a_loss: Callable[[Any], str] | None = None  # gets the model; a line for the end screen

    def translate(self, text: str) -> str:
        return translate(text, self.folder)

    @property
    def own_extensions(self) -> list[Extension]:
        """The extensions that belong to the mode, and not those that it only names."""
        return [extension for extension in self.extensions if isinstance(extension, Extension)]


def players_in(game: Game, mode: Mode | None) -> tuple[int, int]:
    """Give the fewest and the most seats that a mode of this game allows."""
    return (mode and mode.players) or game.players
