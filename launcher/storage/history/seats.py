"""Writes the rows that say who played a round."""

from sqlite3 import Connection

from launcher.contract.player import name_key
from launcher.contract.record import Record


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
