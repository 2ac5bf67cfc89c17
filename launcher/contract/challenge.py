"""The start of a record, with a title: the same round for everyone. It is only data."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from launcher.contract.record import FORMAT, Record, Result, Rules

LONGEST_TITLE = 100


class Challenge(Struct, frozen=True):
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
        start = record.game, record.extensions, record.seed, record.setup
        return cls(FORMAT, title, *start, record.mode, record.level)

    def blank_record(self) -> Record:
        start = self.game, self.extensions, self.seed, self.setup
        return Record(
            FORMAT, "", *start, [], 0, Result(0, False, False), True, self.mode, self.level
        )
