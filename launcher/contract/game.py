"""A game, and an extension of a game, as a plugin registers them."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.model import Context, Model
from launcher.contract.origin import caller_folder
from launcher.contract.player import Player
from launcher.contract.settings import NoSettings
from launcher.contract.translation import in_words, translate


class Part(Struct, frozen=True, eq=False, kw_only=True):
    """What games and extensions have in common. Their texts are translated when shown."""

    description: str = ""
    settings: type[Struct] = NoSettings
    controls: Mapping[str, Sequence[str]] = {}  # action: keys and pad buttons
    labels: Mapping[str, str] = {}  # action: its name on screen, if not the action in words
    sounds: Mapping[str, str] = {}  # name: WAV, OGG or MP3 file in the plugin's folder
    players: tuple[int, int] = (1, 1)  # the fewest and the most
    version: int = 1  # of the rules: raise it when old records would play differently
    folder: Path = field(default_factory=caller_folder)

    def translate(self, text: str) -> str:
        return translate(text, self.folder)

    def label(self, action: str) -> str:
        return self.labels.get(action, in_words(action))


class Game(Part, frozen=True, eq=False):
    name: str
    title: str
    model: Callable[[Context], Model]
    view: Callable[[Any, Canvas], None]
    size: tuple[int, int] = (640, 480)
    hookspecs: object = None  # the module that declares the hooks for its extensions
    prepare: Callable[[Context, Player], object] | None = None
    finish: Callable[[Any, Player], object] | None = None
    preview: Callable[[Context], Model] | None = None  # a model in mid-game, for the menu
    pause_keys: Sequence[str] = ()
    starts_paused: bool = False
    player_renamed: Callable[[Player, str], None] | None = None  # also gets the old name
    player_removed: Callable[[Player], None] | None = None
    color: str | None = None  # the game's own, in the launcher's screens
    mouse: bool = False  # whether the model reads context.mouse, whose moves are then recorded
    challenge_setup: Callable[[Any], object] | None = None  # a setup, without what is personal
    # Gets an action, and the seconds for which it was held in a countdown. Gives one more to press.
    held_in_countdown: Callable[[str, float], str | None] | None = None


class Extension(Part, frozen=True, eq=False):
    name: str
    title: str
    game: str
    rules: Callable[[Context], object] | type | None = None  # a class needs no __init__
    view: Callable[[Any, Any, Canvas], None] | None = None
