"""Games, their extensions and their bots, as a plugin declares them."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.model import Context, Model
from launcher.contract.paths import caller_folder
from launcher.contract.player import Player
from launcher.contract.seat import Seat
from launcher.contract.settings import NoSettings
from launcher.contract.translation import label_from_name, translate


class Part(Struct, frozen=True, eq=False, kw_only=True):
    """What games and extensions have in common. Their texts are translated when they are shown."""

    description: str = ""
    settings: type[Struct] = NoSettings
    controls: Mapping[str, Sequence[str]] = {}  # the keys and pad buttons of each action
    labels: Mapping[str, str] = {}  # names on screen; by default, "move_up" is "Move up"
    sounds: Mapping[str, str] = {}  # each sound's WAV, OGG or MP3 file in the plugin's folder
    players: tuple[int, int] = (1, 1)  # the fewest and the most seats
    version: int = 1  # of the rules: raise it when old records would play differently
    folder: Path = field(default_factory=caller_folder)  # holds translations, pictures and sounds

    def translate(self, text: str) -> str:
        """Translate a text with the `locale` folder of this part's plugin."""
        return translate(text, self.folder)

    def label(self, action: str) -> str:
        """Return an action's name on screen, not yet translated."""
        return self.labels.get(action, label_from_name(action))


class Look(Struct, frozen=True):
    """A way to draw a game, which a player earns with stars. A view reads `canvas.look`."""

    name: str
    title: str
    stars: int = 0  # how many it needs


class Game(Part, frozen=True, eq=False):
    """A game: its rules, and how to draw them. Return it from `borne_games`.

        Game("catch", "Catch", model=Catch, view=draw, controls={"left": ["Left"]})

    `name` is for commands and files, and `title` for the menu. `model` is the class of the rules,
    made anew for each round. `view(model, canvas)` draws the model, and changes nothing.
    """

    name: str
    title: str
    model: Callable[[Context], Model]
    view: Callable[[Any, Canvas], None]
    size: tuple[int, int] = (640, 480)  # of the canvas, unless the model sets `context.size`
    hookspecs: object = None  # the module that declares the hooks for its extensions
    # Runs before a live round, and may read files. Its result is the model's `context.setup`.
    prepare: Callable[[Context, Player], object] | None = None
    # Runs when a live round ends, and may write files. Its result is `context.summary`.
    finish: Callable[[Any, Player], object] | None = None
    preview: Callable[[Context], Model] | None = None  # makes a model in mid-game, for the menu
    pause_keys: Sequence[str] = ()  # keys that pause, besides Escape
    starts_paused: bool = False
    # These two are for a game that keeps files for each player. The first also gets the old name.
    player_renamed: Callable[[Player, str], None] | None = None
    player_removed: Callable[[Player], None] | None = None
    color: str | None = None  # the game's own colour in the launcher's screens
    mouse: bool = False  # whether the model reads context.mouse, whose moves are then recorded
    # Gets a played round's setup, and returns it without what is personal, for a challenge.
    challenge_setup: Callable[[Any], object] | None = None
    # Gets an action, and the seconds for which its key was held during a countdown.
    # It may return one more action to press.
    held_in_countdown: Callable[[str, float], str | None] | None = None
    # Gets a copy of the model, and overwrites what the seat cannot know. A bot sees only that copy.
    hide: Callable[[Any, Seat], None] | None = None
    # Runs whenever a live round is saved or left, and may write the player's `memory`.
    remember: Callable[[Any, Player], None] | None = None
    endless: bool = False  # whether the pause offers to finish the round with its score
    # Patterns such as "images/*", for the files of `folder` that it needs and that no code names.
    # One that starts with "!" keeps files out of a page.
    files: Sequence[str] = ()
    # The action of each gesture on a touch screen, such as {"tap": "jump", "flick down": "dive"}.
    # By default, a game that has four directions gets a swipe for each.
    gestures: Mapping[str, str] | None = None
    # The canvas on a screen that is taller than wide, for a game whose model takes no pointer.
    # The view tells which one it has from `canvas.width` and `canvas.height`.
    upright_size: tuple[int, int] | None = None
    looks: Sequence[Look] = ()  # a player has the first, until they choose another
    portrait: Callable[[Context], Model] | None = None  # like `preview`, to show each look


class Extension(Part, frozen=True, eq=False):
    """Extra rules for the game whose name is `game`. Return it from `borne_extensions`.

    `rules` is a class, made anew for each round, whose `hookimpl` methods answer the game's hooks.
    If it has an `__init__`, that takes a `Context`. `view(rules, model, canvas)` draws over the
    game.
    """

    name: str
    title: str
    game: str
    rules: Callable[[Context], object] | type | None = None
    view: Callable[[Any, Any, Canvas], None] | None = None
    upright: bool = False  # whether its view suits the game's `upright_size` too
    icon: Callable[[Canvas], None] | None = None  # draws on 32 by 32, beside its switch


class Bot(Struct, frozen=True, eq=False):
    """A program that plays the game whose name is `game`. Return it from `borne_bots`.

    `play(round, seat)` is called before each tick, or on the seat's turn. It reads `round.model`,
    changes nothing, and returns the list of actions to press. To look ahead, it plays on
    `round.copy()`, which gets other random numbers than the real round will.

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
