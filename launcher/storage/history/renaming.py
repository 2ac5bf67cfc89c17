"""Renames or removes a player in one database: in its rows, and inside its records."""

import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from sqlite3 import Connection

import msgspec
from msgspec import Raw, Struct

from launcher.contract.errors import UserError
from launcher.contract.player import name_key
from launcher.contract.record import Record
from launcher.storage.history.identities import IS_TOKEN, NOBODY, NewNames, renamed_occupant
from launcher.storage.history.matches import NAMED
from launcher.storage.history.record_file import decode_record
from launcher.storage.history.salvage import is_garbled
from launcher.storage.history.seats import SEATS_MEMORY, LobbySeat

# In these two, ?1 is the key of a player.
ROUNDS_OF = """SELECT id FROM rounds WHERE player = ?1
    UNION SELECT round FROM seats WHERE kind = 'player' AND who = ?1"""
HEIRS = "SELECT who FROM seats WHERE round = rounds.id AND kind = 'player' AND who != ?1"
# Only a game can tell a player's name from any other word in its setup, so the host gives this.
RewriteSetup = Callable[[Record, NewNames], object]


class NameChange(Struct, frozen=True):
    """A rename or, if `new` is None, a removal."""

    old: str
    new: str | None
    rewrite_setup: RewriteSetup


def change_name(link: Connection, change: NameChange) -> bool:
    """Whether it was done: it is not if another player has the new name."""
    old_key = name_key(change.old)
    if change.new and name_key(change.new) != old_key and has_player(link, change.new):
        return False
    rounds = [number for (number,) in link.execute(ROUNDS_OF, (old_key,))]
    if change.new:
        _rename_rows(link, old_key, change.new)
    else:
        _remove_rows(link, old_key)
        _empty_garbled_records(link, rounds)
    # Every match is looked at, since release 2.0 left old names in them.
    matches = [number for (number,) in link.execute("SELECT DISTINCT round FROM seats")]
    for number in {*rounds, *matches}:
        _update_record(link, number, change.rewrite_setup)
    _update_remembered_seats(link, change)
    return True


def has_player(link: Connection, name: str) -> bool:
    return bool(link.execute("SELECT 1 FROM players WHERE key = ?", (name_key(name),)).fetchall())


def _rename_rows(link: Connection, old_key: str, new: str) -> None:
    for query in (
        "DELETE FROM players WHERE key = :old",
        "INSERT INTO players VALUES (:new, :name)",
        "UPDATE rounds SET player = :new WHERE player = :old",
        "UPDATE seats SET who = :new WHERE kind = 'player' AND who = :old",
        "UPDATE OR REPLACE memory SET player = :new WHERE player = :old",
    ):
        link.execute(query, {"old": old_key, "new": name_key(new), "name": new})


def _remove_rows(link: Connection, key: str) -> None:
    """The players whom they have met keep those rounds, as played against a guest."""
    for query in (
        f"UPDATE rounds SET player = ({HEIRS}) WHERE player = ?1 AND EXISTS ({HEIRS})",
        "UPDATE seats SET kind = 'guest', who = '' WHERE kind = 'player' AND who = ?1",
        "DELETE FROM rounds WHERE player = ?1",
        f"UPDATE OR REPLACE memory SET player = '{NOBODY}' WHERE player = ?1 AND {IS_TOKEN}",
        "DELETE FROM memory WHERE player = ?1",
        "DELETE FROM players WHERE key = ?1",
    ):
        link.execute(query, (key,))


def _empty_garbled_records(link: Connection, rounds: Iterable[int]) -> None:
    """Such a record can be neither played nor edited, but its names may still be legible."""
    for number in rounds:
        row = link.execute("SELECT record FROM rounds WHERE id = ?", (number,)).fetchone()
        if row and is_garbled(row[0]):
            link.execute("UPDATE rounds SET record = x'' WHERE id = ?", (number,))


def _update_record(link: Connection, number: int, rewrite_setup: RewriteSetup) -> None:
    """Give a round's record the names that its rows have."""
    query = "SELECT record, name FROM rounds JOIN players ON key = player WHERE id = ?"
    row = link.execute(query, (number,)).fetchone()
    if row is None:  # it has gone with its player
        return
    data, player = row
    try:
        text = zlib.decompress(data)
        record = decode_record(text, "")
    except (zlib.error, TypeError, UserError):  # it is named when it is asked for
        return
    new_names = _new_names(link, number, record) if record.seats else {record.player: player}
    seats = tuple(renamed_occupant(occupant, new_names) for occupant in record.seats)
    if (player, seats) == (record.player, record.seats):
        return
    # The other fields stay as they are, so that a record of format 1 remains one.
    fields: dict[str, object] = {**msgspec.json.decode(text, type=dict[str, Raw])}
    fields |= {"player": player, "setup": rewrite_setup(record, new_names)}
    if seats:
        fields["seats"] = seats
    data = zlib.compress(msgspec.json.encode(fields))
    link.execute("UPDATE rounds SET record = ? WHERE id = ?", (data, number))


def _new_names(link: Connection, number: int, record: Record) -> NewNames:
    """Compare the seats of a match's record with those of its rows."""
    query = f"SELECT number, kind, name FROM ({NAMED}) WHERE round = ?"
    today = {
        seat: name if kind == "player" else None
        for seat, kind, name in link.execute(query, (number,))
    }
    return {
        occupant.name: today[seat]
        for seat, occupant in enumerate(record.seats)
        if occupant.kind == "player" and seat in today and today[seat] != occupant.name
    }


def _update_remembered_seats(link: Connection, change: NameChange) -> None:
    """Each player remembers, for each mode, a list of places that have an occupant."""
    rows = link.execute("SELECT player, json FROM memory WHERE game = ?", (SEATS_MEMORY,))
    for player, data in rows.fetchall():
        memory = {}
        with suppress(msgspec.DecodeError, ValueError, TypeError):  # damaged: it is chosen afresh
            memory = msgspec.json.decode(data, type=dict[str, list[LobbySeat]])
        for places in memory.values():
            for place in places:
                if name_key(place.occupant.name) == name_key(change.old):
                    new_names = {place.occupant.name: change.new}
                    place.occupant = renamed_occupant(place.occupant, new_names)
        query = "UPDATE memory SET json = ? WHERE game = ? AND player = ?"
        link.execute(query, (msgspec.json.encode(memory), SEATS_MEMORY, player))
