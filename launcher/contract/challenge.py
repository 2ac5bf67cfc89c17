"""The start of a record, with a title: the same round for everyone. It is only data."""

import hashlib
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from launcher.contract.record import FORMAT, Record, Result, Rules

LONGEST_TITLE = 100
FIELDS_OF_FORMAT_2 = (
    *("format", "player", "game", "extensions", "seed", "setup", "inputs", "ticks", "result"),
    *("chosen_seed", "mode", "level", "seats"),
)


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
