"""The earlier place of the lobby's seats, until their last users have followed."""

from sqlite3 import Connection

from msgspec import Struct

from launcher.contract.player import name_key
from launcher.contract.record import Occupant, Record

SEATS_MEMORY = "--seats"


class LobbySeat(Struct, eq=False):
    occupant: Occupant
    keys: str = ""  # the name of a set of keys; by default, the first that is free
    pad: str = ""  # in place of the keys, while it is plugged in
    wins: int = 0


def add_player(link: Connection, name: str) -> None:
    link.execute("INSERT OR IGNORE INTO players VALUES (?, ?)", (name_key(name), name))


def put_seats(link: Connection, round_number: int, record: Record) -> None:
    """Store who had each seat of a match, and how they did. Any other round has no such rows."""
    result = record.result
    for seat, (occupant, score) in enumerate(zip(record.seats, result.scores, strict=True)):
        who = occupant.name
        if occupant.kind == "player":
            add_player(link, occupant.name)
            who = name_key(occupant.name)
        values = round_number, seat, occupant.kind, who, score, _outcome(record, seat)
        link.execute("INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?)", values)


def _outcome(record: Record, seat: int) -> str:
    if not record.result.over:
        return ""
    if not record.result.winners:
        return "draw"
    return "win" if seat in record.result.winners else "loss"
