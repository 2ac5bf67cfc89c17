"""Rounds written down, as plain data. docs/formats.md describes the JSON.

A record is enough to play a round again. A challenge is only its start: the same round for all.
"""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from launcher.contract.files import write_file
from launcher.contract.player import clean_name
from launcher.contract.seat import MOST_SEATS

FORMAT = 3
Tick = Annotated[int, Meta(ge=0)]
SeatNumber = Annotated[int, Meta(ge=0, lt=MOST_SEATS)]
MouseButton = Literal["left", "middle", "right"]
BUTTONS: tuple[MouseButton, ...] = ("left", "middle", "right")
LONGEST_TITLE = 100
FIELDS_OF_FORMAT_2 = (
    *("format", "player", "game", "extensions", "seed", "setup", "inputs", "ticks", "result"),
    *("chosen_seed", "mode", "level", "seats"),
)


class Input(Struct, frozen=True, array_like=True, gc=False):
    """Something that a seat has done. Each kind is written as a list that starts with its tag."""

    tick: Tick  # how many ticks had passed


class Press(Input, frozen=True, tag="press"):
    action: str
    seat: SeatNumber = 0


class Release(Input, frozen=True, tag="release"):
    action: str
    seat: SeatNumber = 0


class Typed(Input, frozen=True, tag="type"):
    character: Annotated[str, Meta(min_length=1, max_length=1)]
    seat: SeatNumber = 0


class Pointer(Input, frozen=True, tag="pointer"):
    x: float
    y: float
    button: MouseButton
    seat: SeatNumber = 0


class PointerUp(Input, frozen=True, tag="pointer_up"):
    x: float
    y: float
    button: MouseButton
    seat: SeatNumber = 0


class Move(Input, frozen=True, tag="move"):
    x: int | float  # whole numbers stay whole, which keeps a record short
    y: int | float
    seat: SeatNumber = 0


class Finish(Input, frozen=True, tag="finish"):
    """The player ends the round of an `endless` game."""

    seat: SeatNumber = 0


AnyInput = Press | Release | Typed | Pointer | PointerUp | Move | Finish


class Rules(Struct, frozen=True):
    """A game or an extension, as it was played."""

    name: str
    version: int
    settings: dict[str, Any]


class Occupant(Struct, frozen=True):
    """Who takes a seat. A visitor has come through a room, and is no player of the launcher."""

    kind: Literal["player", "guest", "bot", "visitor"]
    name: str  # of a guest, their number if there are several

    @classmethod
    def parse(cls, text: str) -> "Occupant":
        """Read one as it is typed: "Zoé", "guest" or "bot:hard"."""
        text = text.strip()
        if text.lower().startswith(BOT_PREFIX):
            return cls("bot", text[len(BOT_PREFIX) :].strip())
        return GUEST if text == "guest" else cls("player", clean_name(text))


BOT_PREFIX = "bot:"
GUEST = Occupant("guest", "")


def is_match(occupants: Sequence[Occupant]) -> bool:
    """Whether a round is anything but one player alone: it has a guest, a bot or several seats."""
    return len(occupants) > 1 or occupants[0].kind != "player"


class Result(Struct, frozen=True, omit_defaults=True):
    """Where a round stood when it was written down."""

    score: int
    over: bool
    won: bool
    scores: tuple[int, ...] = ()  # by seat, in a match
    winners: tuple[SeatNumber, ...] = ()  # in a match


class Record(Struct, frozen=True):
    """How a round started, every input that it got, and its result."""

    format: int
    player: str
    game: Rules
    extensions: list[Rules]
    seed: int
    setup: Any
    inputs: list[AnyInput]
    ticks: Tick
    result: Result
    chosen_seed: bool = False  # by the player, who could then know what was coming
    mode: str = ""
    level: str = ""
    seats: tuple[Occupant, ...] = ()  # written only for a match: read `occupants`
    seat_settings: tuple[dict[str, Any], ...] = ()  # by seat, those that differ from the game's
    stopped: bool = False  # by a room, before its end: it counts as it stands

    @property
    def occupants(self) -> tuple[Occupant, ...]:
        """Who had each seat. There is at least one."""
        return self.seats or (Occupant("player", self.player),)

    @property
    def is_match(self) -> bool:
        return bool(self.seats)

    def encoded(self) -> bytes:
        """Give the content of its file."""
        fields = msgspec.to_builtins(self)
        if not self.is_match:  # each input would end with the same 0
            fields["inputs"] = [entry[:-1] for entry in fields["inputs"]]
        if not self.stopped:
            del fields["stopped"]
        return msgspec.json.encode(fields) + b"\n"

    def save(self, path: str | Path) -> None:
        """Write it to a file. Raises UserError if that fails."""
        write_file(Path(path), self.encoded())


class Challenge(Struct, frozen=True):
    """The fields of a record that say how its round starts, and a title."""

    format: int
    title: Annotated[str, Meta(max_length=LONGEST_TITLE)]
    game: Rules
    extensions: list[Rules]
    seed: int
    setup: Any
    mode: str = ""
    level: str = ""

    @classmethod
    def of(cls, record: Record, title: str) -> "Challenge":
        """Make the challenge that starts as this record does."""
        start = record.game, record.extensions, record.seed, record.setup
        return cls(FORMAT, title, *start, record.mode, record.level)

    def blank_record(self) -> Record:
        """Give the record of an attempt in which nothing has happened yet."""
        return Record(
            format=FORMAT,
            player="",
            game=self.game,
            extensions=self.extensions,
            seed=self.seed,
            setup=self.setup,
            inputs=[],
            ticks=0,
            result=Result(score=0, over=False, won=False),
            chosen_seed=True,
            mode=self.mode,
            level=self.level,
        )

    def digest(self) -> str:
        """Give a text that identifies its round, whatever its title.

        Score tables and browsers keep it, so it must never change: it is the digest of the blank
        record as format 2 wrote it.
        """
        values = msgspec.structs.asdict(self.blank_record()) | {"format": 2}
        fields = {
            name: msgspec.Raw(msgspec.json.encode(values[name], order="deterministic"))
            for name in FIELDS_OF_FORMAT_2
        }
        return hashlib.sha256(msgspec.json.encode(fields)).hexdigest()
