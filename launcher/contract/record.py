"""A round written down: enough to play it again. docs/formats.md describes the JSON."""

from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from launcher.contract.files import write_file
from launcher.contract.seat import MOST_SEATS

FORMAT = 2
Tick = Annotated[int, Meta(ge=0)]
SeatNumber = Annotated[int, Meta(ge=0, lt=MOST_SEATS)]
MouseButton = Literal["left", "middle", "right"]
BUTTONS: tuple[MouseButton, ...] = ("left", "middle", "right")


class Input(Struct, frozen=True, array_like=True, gc=False):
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


AnyInput = Press | Release | Typed | Pointer | PointerUp | Move


class Rules(Struct, frozen=True):
    """A game or an extension, as it was played."""

    name: str
    version: int
    settings: dict[str, Any]


class Occupant(Struct, frozen=True):
    kind: Literal["player", "guest", "bot"]
    name: str  # of a guest, their number if there are several


class Result(Struct, frozen=True, omit_defaults=True):
    score: int
    over: bool
    won: bool
    scores: tuple[int, ...] = ()  # this and the next: only in a record that has seats
    winners: tuple[SeatNumber, ...] = ()


class Record(Struct, frozen=True):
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
    seats: tuple[Occupant, ...] = ()  # none: its player was alone

    def encoded(self) -> bytes:
        fields = msgspec.to_builtins(self)
        if not self.seats:  # each input would end with the same 0
            fields["inputs"] = [entry[:-1] for entry in fields["inputs"]]
        return msgspec.json.encode(fields) + b"\n"

    def save(self, path: str | Path) -> None:
        """Raises UserError if the file cannot be written."""
        write_file(Path(path), self.encoded())
