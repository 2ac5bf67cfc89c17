"""The rules of a game, and all that they may know of the world."""

from collections import deque
from collections.abc import Iterable
from random import Random
from typing import Any

from msgspec import Struct, field

from launcher.contract.seat import Mouse, Seat, SortedSet
from launcher.contract.tracks import Track, Tracks
from launcher.contract.translation import format_number

LONGEST_CANVAS_SIDE = 100_000


class Ranking(Struct, frozen=True):
    """How a game's scores compare. Set it as the `ranking` of a model.

    ranking = Ranking(lowest_wins=True, unit="moves", wins_only=True)
    """

    table: str = ""  # the score table's title: rounds are only compared within one table
    lowest_wins: bool = False
    unit: str = "points"  # shown under the score; with "ms", the score is shown as a time
    wins_only: bool = False  # whether a lost round has no rank

    def format(self, score: int) -> str:
        """Write a score as the screens show it: 83450 in "ms" gives "1:23.45"."""
        if self.unit != "ms":
            return str(score)
        minutes, milliseconds = divmod(score, 60_000)
        hundredths = milliseconds // 10  # rounded down, as on a stopwatch
        seconds = format_number(hundredths / 100, 2)
        return f"{minutes}:{seconds.zfill(5)}"


class SharedState(Struct):
    """What a round's game and extensions have in common."""

    seats: list[Seat] = field(default_factory=lambda: [Seat(0, "")])
    mouse: Mouse | None = None  # it follows whichever seat has pointed last
    size: tuple[int, int] = (640, 480)  # the canvas's: the game's, unless the model has set another
    tracks: Tracks = field(default_factory=Tracks)
    speaker: int = 0  # the seat whose input is being handled
    turn: int | None = None
    winners: list[int] | None = None

    def number_of(self, seat: Seat | int) -> int:
        """Check what a model has given for a seat, and give its number."""
        if not isinstance(seat, Seat | int):
            raise self._no_such_seat(seat)
        return self.seat_numbered(int(seat)).number

    def seat_numbered(self, number: int) -> Seat:
        if not 0 <= number < len(self.seats):
            raise self._no_such_seat(number)
        return self.seats[number]

    def _no_such_seat(self, seat: object) -> ValueError:
        return ValueError(f"{seat!r} is not one of the round's {len(self.seats)} seats")


class Context(Struct, eq=False):
    """What a model, `prepare` or an extension may know. Each has its own random stream."""

    random: Random
    settings: Any  # an instance of the game's or the extension's settings type
    setup: Any = None  # what the game's `prepare` returned
    hook: Any = None  # calls the extensions: context.hook.some_hook(game=self)
    sounds: deque[str] = field(default_factory=deque)
    summary: Any = None  # what the game's `finish` returned, for the view
    played: dict[str, Any] = {}  # from `prepare`: what settings came to, for the score table
    mode: str = ""  # the mode's name
    level: str = ""  # the level's name
    hidden_actions: set[str] = set()  # controls that these rules have no use for
    awaited_inputs: tuple[str, ...] = ()  # if any: the only actions and characters taken for now
    waiting: bool = False  # for the player's first move: that time is no play, and is not saved
    extensions: tuple[str, ...] = ()  # the names of those in the round
    report: list[str] = []  # from `prepare`: what it took from a file, and what it left out
    _shared: SharedState = field(default_factory=SharedState)

    @property
    def seats(self) -> list[Seat]:
        return self._shared.seats

    @property
    def seat(self) -> Seat:
        """The seat whose input is being handled."""
        return self.seats[self._shared.speaker]

    @property
    def turn(self) -> Seat | None:
        """The only seat that may move, in a game that sets it."""
        return None if self._shared.turn is None else self.seats[self._shared.turn]

    @turn.setter
    def turn(self, seat: Seat | int | None) -> None:
        self._shared.turn = None if seat is None else self._shared.number_of(seat)

    @property
    def held(self) -> set[str]:
        """The actions that are down, at any seat."""
        if len(self.seats) == 1:
            return self.seats[0].held
        return SortedSet(action for seat in self.seats for action in seat.held)

    @property
    def mouse(self) -> Mouse:
        """The pointer of whichever seat has pointed last."""
        if self._shared.mouse is None:
            raise ValueError("context.mouse needs Game(..., mouse=True)")
        return self._shared.mouse

    @property
    def size(self) -> tuple[int, int]:
        """The width and height of this round's canvas. At first it is the game's `size`."""
        return self._shared.size

    @size.setter
    def size(self, size: tuple[int, int]) -> None:
        width, height = size
        if not (1 <= width <= LONGEST_CANVAS_SIDE and 1 <= height <= LONGEST_CANVAS_SIDE):
            raise ValueError(f"each side of context.size must be from 1 to {LONGEST_CANVAS_SIDE}")
        shared = self._shared
        old_middle = shared.size[0] // 2, shared.size[1] // 2
        for mouse in [shared.mouse, *(seat._mouse for seat in shared.seats)]:
            if mouse and (mouse.x, mouse.y) == old_middle:  # it waits there until it is moved
                mouse.x, mouse.y = width // 2, height // 2
        shared.size = width, height

    def awaits(self, name: str) -> bool:
        """Whether a player's action or typed character is to reach the model now."""
        return not self.awaited_inputs or name in self.awaited_inputs

    def music(self, name: str | None, volume: float = 1, times: int = 0) -> Track | None:
        """Loop one of the plugin's `sounds`, or with None stop it.

        Naming the music that is on changes nothing, and gives its track again.
        """
        tracks = self._shared.tracks
        if name is None:
            tracks.music = None
        elif tracks.music is None or tracks.music.stopped or tracks.music.name != name:
            tracks.start(name, volume, times, is_music=True)
        return tracks.music

    def play(self, name: str, volume: float = 1, times: int = 1) -> Track:
        """Start a sound that can then be stopped, paused or made quieter. 0 `times` loops it."""
        return self._shared.tracks.start(name, volume, times)

    def sound(self, name: str) -> None:
        """Ask for one of the launcher's cues, or one of the plugin's own `sounds`."""
        self.sounds.append(name)


class Model:
    """A game's state and rules. Override what the game needs.

    A model reads no clock, file or keyboard.
    """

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
        """The button of a click or a drag on the canvas goes up."""

    def tick(self) -> None:
        """One step of time passes."""

    def stats(self) -> dict[str, Any]:
        """Give labels and values for the end screen. Like a view, it changes nothing."""
        return {}

    def end(
        self, won: bool = False, winners: Iterable[Seat | int] | Seat | int | None = None
    ) -> None:
        """End the round. With several seats, name the winners: none is a draw."""
        given_as_won = won if isinstance(won, list) else [won]
        if any(isinstance(value, Seat) for value in given_as_won):
            raise TypeError("end() takes seats as winners=")
        if winners is not None:
            shared = self.context._shared
            seats = [winners] if isinstance(winners, Seat | int) else winners
            shared.winners = sorted(set(map(shared.number_of, seats)))
            won = bool(shared.winners)
        self.over, self.won = True, won
