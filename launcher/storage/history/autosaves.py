"""What an unfinished round has gained since its record was written, one row for each autosave.

Writing the whole record every three seconds would cost more and more as the round goes on. So it
is written once, and each later save adds a row with the new inputs. Reading puts them together.
"""

import zlib
from collections.abc import Iterable
from sqlite3 import Connection

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from launcher.contract.record import AnyInput, Record, Result


class Autosave(Struct, frozen=True):
    """The end of a record. It starts with the last input of the save before it.

    That input is given again because a round may replace its last one, if it is a Move.
    """

    first_input: int  # how many of the round's inputs come before these
    inputs: list[AnyInput]
    ticks: int
    result: Result

    @property
    def input_count(self) -> int:
        return self.first_input + len(self.inputs)

    @property
    def steps(self) -> int:
        """How far the round has come. It never goes down, so it puts autosaves in order."""
        return self.ticks + self.input_count


def settled_count(input_count: int) -> int:
    """Give how many of a round's inputs can no longer change: all but the last."""
    return max(0, input_count - 1)


def from_last_autosave(column: str) -> str:
    """Give the SQL for a column of the last autosave of a row of `rounds`. It is null if none."""
    return f"""(SELECT {column} FROM autosaves WHERE autosaves.token = rounds.token
        ORDER BY steps DESC, first_input DESC LIMIT 1)"""


# A round's own row keeps the date and the score of the time when its record was written.
LATEST_DATE = f"coalesce({from_last_autosave('date')}, rounds.date)"
LATEST_SCORE = f"coalesce({from_last_autosave('score')}, rounds.score)"


def put_autosave(link: Connection, token: str, date: float, autosave: Autosave) -> None:
    position = autosave.steps, autosave.first_input, autosave.input_count
    data = zlib.compress(msgspec.json.encode(autosave))
    values = token, *position, date, autosave.result.score, data
    link.execute("INSERT OR REPLACE INTO autosaves VALUES (?, ?, ?, ?, ?, ?, ?)", values)


def read_autosaves(link: Connection, round_number: int) -> list[bytes]:
    """Give the `data` of each of a round's autosaves, the oldest first."""
    query = """SELECT data FROM autosaves JOIN rounds USING (token)
        WHERE rounds.id = ? ORDER BY steps, first_input"""
    return [data for (data,) in link.execute(query, (round_number,))]


def decode_autosave(data: bytes) -> Autosave | None:
    """Read the `data` of a row. Gives None if it is garbled."""
    try:
        return msgspec.json.decode(zlib.decompress(data), type=Autosave)
    except (zlib.error, TypeError, msgspec.DecodeError):
        return None


def with_autosaves(record: Record, rows: Iterable[bytes]) -> tuple[Record, bool]:
    """Bring a record up to date, and say whether its last autosave could be reached.

    An autosave that follows a lost one is left out. The record is thus always the round as it
    really was at some moment, and never one with a hole in its inputs.
    """
    inputs, ticks, result = record.inputs.copy(), record.ticks, record.result
    is_whole = True
    for autosave in map(decode_autosave, rows):
        if autosave is None or autosave.first_input > settled_count(len(inputs)):
            is_whole = False
        elif autosave.steps >= ticks + len(inputs):  # a repair may have brought back older ones
            inputs[autosave.first_input :] = autosave.inputs
            ticks, result, is_whole = autosave.ticks, autosave.result, True
    return replace(record, inputs=inputs, ticks=ticks, result=result), is_whole
