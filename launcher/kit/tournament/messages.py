"""What the command and a bot's worker say to each other."""

from typing import Annotated, Literal, Self

from msgspec import Meta, Struct

from launcher.contract.record import AnyInput, Record
from launcher.kit.tracing import Location
from launcher.loading.catalog import Call, Failure
from launcher.rounds.round import Round


class PlainFailure(Struct):
    """A `Failure` whose reason is already in words, so that it can be sent."""

    reason: str
    location: Location | None = None
    stack: tuple[Call, ...] = ()
    hangs: bool = False

    @classmethod
    def of(cls, failure: Failure) -> Self:
        location = (failure.file, failure.line) if failure.line else None
        return cls(failure.reason, location, failure.stack, failure.hangs)


class FoundBot(Struct):
    """A bot of a hand-in."""

    plugin: str
    name: str
    location: Location  # of its function
    game: str
    modes: list[str]  # none means all

    def plays(self, game: str, mode: str) -> bool:
        return self.game == game and (not self.modes or mode in self.modes)


class Loaded(Struct):
    """A worker's first message: what its hand-in holds, if it has one."""

    bots: list[FoundBot]
    failures: list[str]


class Start(Struct):
    """How a round begins, and which bot is to play it. With no plugin, none is."""

    record: Record
    decision_seconds: float
    plugin: str = ""
    bot: str = ""
    seat: int = 0  # the first of the bot's


class Question(Struct, omit_defaults=True):
    """What has happened since the last question, and what the referee wants to know."""

    inputs: list[AnyInput] = []
    ticks: int = 0  # since the round began
    seats: list[int] = []  # those that are to decide
    wants_state: bool = False
    # To look for a change: around each decision or, which is slower, after each of its lines.
    watch: Literal["", "decision", "lines"] = ""
    start: Start | None = None  # in a round's first question

    def bring_up_to_date(self, round: Round) -> None:
        """Give these inputs and ticks to a round that has had all the earlier ones."""
        for entry in self.inputs:
            if entry.tick > round.ticks:
                round.tick(entry.tick - round.ticks)
            round.give(entry)
        round.tick(self.ticks - round.ticks)


class Decision(Struct, array_like=True):
    """What a bot does in one seat, and how long it has thought."""

    actions: list[str]
    seconds: Annotated[float, Meta(ge=0, le=10**6)]


class Answer(Struct, omit_defaults=True):
    """The answer to a question."""

    decisions: list[Decision] = []  # in the order of the question's seats
    state: int | None = None  # the fingerprint of the copy, before those decisions
    failure: PlainFailure | None = None  # of the bot
    copy_fails: bool = False  # the game's own code has failed on the copy
    has_changed: bool = False  # a watched decision has changed the copy: see `failure`
    has_ended: bool = False  # the worker is gone. The command writes such an answer itself.
