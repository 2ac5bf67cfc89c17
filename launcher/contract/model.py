"""The rules of a game, and all that they may know of the world."""

from collections import deque
from collections.abc import Iterator
from random import Random
from typing import Any

from msgspec import Struct, field

from launcher.contract.ranking import Ranking


class SortedSet(set[str]):
    """A loop over a plain set of texts goes in another order at each run, and so in a replay."""

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(super().__iter__()))


class Mouse(Struct):
    x: float
    y: float
    down: set[str] = field(default_factory=SortedSet)


class Devices(Struct):
    """What a round's game and extensions share."""

    held: set[str] = field(default_factory=SortedSet)
    mouse: Mouse | None = None
    music: str | None = None


class Context(Struct, eq=False):
    """Given to a model, to `prepare` and to each extension, each with its own random stream."""

    random: Random
    settings: Any  # an instance of the game's or the extension's settings type
    setup: Any = None  # what the game's `prepare` returned
    hook: Any = None  # calls the extensions: context.hook.some_hook(game=self)
    sounds: deque[str] = field(default_factory=deque)
    summary: Any = None  # what the game's `finish` returned, for the view
    played: dict[str, Any] = {}  # from `prepare`: what settings came to, for the score table
    mode: str = ""  # its name, like the next
    level: str = ""
    hidden_actions: set[str] = set()  # controls that these rules have no use for
    waiting: bool = False  # for the player's first move: that time is no play, and is not saved
    _devices: Devices = field(default_factory=Devices)

    @property
    def held(self) -> set[str]:
        """The actions that are down."""
        return self._devices.held

    @property
    def mouse(self) -> Mouse:
        if self._devices.mouse is None:
            raise ValueError("context.mouse needs Game(..., mouse=True)")
        return self._devices.mouse

    def music(self, name: str | None) -> None:
        """Loop one of the plugin's `sounds`, or with None stop it."""
        self._devices.music = name

    def sound(self, name: str) -> None:
        """Ask for one of the launcher's cues, or one of the plugin's own `sounds`."""
        self.sounds.append(name)


class Model:
    """Override what the game needs. A model reads no clock, file or keyboard."""

    ticks_per_second: float | None = None  # None: turn-based
    ranking = Ranking()
    score = 0
    over = False
    won = False

    def __init__(self, context: Context) -> None:
        self.context = context

    def press(self, action: str) -> None:
        """A key, a pad button or a shape with this action goes down."""

    def release(self, action: str) -> None:
        """The last key or button that held this action goes up."""

    def type(self, character: str) -> None:
        """The player types a character."""

    def pointer(self, x: float, y: float, button: str) -> None:
        """A "left", "middle" or "right" click on the canvas, where there is no button."""

    def pointer_up(self, x: float, y: float, button: str) -> None:
        """The end of such a click, or of a drag."""

    def tick(self) -> None:
        """One step of time."""

    def stats(self) -> dict[str, Any]:
        """Labels and values for the end screen. Like a view, it changes nothing."""
        return {}

    def end(self, won: bool = False) -> None:
        """End the round."""
        self.over, self.won = True, won
