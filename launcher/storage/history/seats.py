"""Who sits where: the rows that say who played a round, and the seats that a player remembers."""

from sqlite3 import Connection

from msgspec import Struct

from launcher.contract.player import name_key
from launcher.contract.record import Occupant, Record

SEATS_MEMORY = "--seats"  # in the place of a game's name: whom a player last played with


class LobbySeat(Struct, eq=False):
    occupant: Occupant
    keys: str = ""  # the name of a set of keys; by default, the first that is free
    pad: str = ""  # in place of the keys, while it is plugged in
    wins: int = 0


def add_player(link: Connection, name: str) -> None:
    link.execute("INSERT OR IGNORE INTO players VALUES (?, ?)", (name_key(name), name))


def put_seats(link: Connection, round: int, record: Record) -> None:
    result = record.result
    for number, (one, score) in enumerate(zip(record.seats, result.scores, strict=True)):
        if one.kind == "player":
            add_player(link, one.name)
        who = name_key(one.name) if one.kind == "player" else one.name
        outcome = "win" if number in result.winners else "loss" if result.winners else "draw"
        values = round, number, one.kind, who, score, outcome if result.over else ""
        link.execute("INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?)", values)
