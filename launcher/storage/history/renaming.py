"""Renames or removes a player: in the database's rows, inside its records, and in its copies."""

import zlib
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from launcher.contract.errors import UserError
from launcher.contract.player import name_key
from launcher.contract.record import Occupant, Record
from launcher.storage.history.autosaves import read_autosaves, with_autosaves
from launcher.storage.history.database import (
    FAILURES,
    Database,
    NewerFormat,
    check_format,
    reason_for,
)
from launcher.storage.history.identities import IS_TOKEN, NOBODY, NewNames, renamed_occupant
from launcher.storage.history.record_file import decode_record
from launcher.storage.history.rows import NAMED_SEATS
from launcher.storage.history.salvage import is_garbled, salvage_alone
from launcher.storage.history.sqlite_file import (
    IN_MEMORY,
    check_pages,
    connected,
    copy_to,
    is_damage,
)

SEATS_MEMORY = "--seats"  # in the place of a game's name: whom a player last played with
# In these two queries, ?1 is the key of a player. Their heirs are the other players of a match.
ROUNDS_OF = """SELECT id FROM rounds WHERE player = ?1
    UNION SELECT round FROM seats WHERE kind = 'player' AND who = ?1"""
HEIRS = "SELECT who FROM seats WHERE round = rounds.id AND kind = 'player' AND who != ?1"
# Only a game can tell a player's name from any other word in its setup, so the host gives this.
RewriteSetup = Callable[[Record, NewNames], object]


class NameChange(Struct, frozen=True):
    """A player's rename or, if `new` is None, a removal."""

    old: str
    new: str | None
    rewrite_setup: RewriteSetup


def change_name(link: Connection, change: NameChange) -> bool:
    """Rename or remove a player in one database. Gives False if the new name is taken."""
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
    """Delete a player's rows. Those whom they have met keep the match, as against a guest."""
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
    """Empty the records that can be neither played nor edited: a name may still be legible."""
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
    except (zlib.error, TypeError, UserError):  # the damage is told when it is replayed
        return
    new_names = _new_names(link, number, record) if record.seats else {record.player: player}
    seats = tuple(renamed_occupant(occupant, new_names) for occupant in record.seats)
    if (player, seats) == (record.player, record.seats):
        return
    latest, _is_whole = with_autosaves(record, read_autosaves(link, number))
    # The other fields stay as they are, so that a record of format 1 remains one.
    fields: dict[str, object] = {**msgspec.json.decode(text, type=dict[str, Raw])}
    fields |= {"player": player, "setup": rewrite_setup(latest, new_names)}
    if seats:
        fields["seats"] = seats
    data = zlib.compress(msgspec.json.encode(fields))
    link.execute("UPDATE rounds SET record = ? WHERE id = ?", (data, number))


def _new_names(link: Connection, number: int, record: Record) -> NewNames:
    """Find the names that have changed, by comparing a match's record with its rows of seats."""
    query = f"SELECT number, kind, name FROM ({NAMED_SEATS}) WHERE round = ?"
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
    """Change the name in the seats that each player remembers, a list for each mode.

    The lobby writes them. All that matters here is that each has an "occupant".
    """
    rows = link.execute("SELECT player, json FROM memory WHERE game = ?", (SEATS_MEMORY,))
    for player, data in rows.fetchall():
        renamed = {}
        with suppress(msgspec.DecodeError, ValueError, TypeError):  # if damaged, they are forgotten
            memory = msgspec.json.decode(data, type=dict[str, list[dict[str, Any]]])
            renamed = {
                mode: [_renamed_seat(seat, change) for seat in seats]
                for mode, seats in memory.items()
            }
        query = "UPDATE memory SET json = ? WHERE game = ? AND player = ?"
        link.execute(query, (msgspec.json.encode(renamed), SEATS_MEMORY, player))


def _renamed_seat(seat: dict[str, Any], change: NameChange) -> dict[str, Any]:
    occupant = msgspec.convert(seat.get("occupant"), Occupant)
    if name_key(occupant.name) != name_key(change.old):
        return seat
    return seat | {"occupant": renamed_occupant(occupant, {occupant.name: change.new})}


# The old copies of the database


def change_copies(database: Database, change: NameChange, solo_rounds: Collection[str]) -> None:
    """Take a rename or a removal to each old copy, and keep all the rest of it.

    `solo_rounds` are the tokens of the rounds that the player has played alone. They tell who the
    player is in a copy that has them under an older name.
    """
    for path in database.old_copies():
        try:
            if path.suffix == database.path.suffix:
                _change_copy(path, database.backup, change, solo_rounds)
            elif change.new is None:  # a journal or a draft: pages of a write that never ended
                path.unlink(missing_ok=True)
        except (NewerFormat, *FAILURES) as error:
            database.notices.name_left(path, reason_for(error))


def _change_copy(
    path: Path, backup: Path, change: NameChange, solo_rounds: Collection[str]
) -> None:
    with connected(IN_MEMORY) as copy:
        _load_copy(path, backup, copy)
        # A copy stays in its format, so temporary tables stand for those that it lacks.
        version = check_format(copy)
        if version < 2:
            copy.execute("CREATE TEMP TABLE seats (round, number, kind, who)")
        if version < 3:
            copy.execute("CREATE TEMP TABLE autosaves (token, steps, first_input, data)")
        name = _name_in_copy(copy, solo_rounds) or change.old
        if change.new is None or has_player(copy, name):
            change_name(copy, replace(change, old=name))
        copy.execute("VACUUM")  # deleted rows may linger in the unused parts of a page
        copy_to(copy, path)


def _load_copy(path: Path, backup: Path, copy: Connection) -> None:
    """Load a file into `copy`. Of a damaged one, only the rows that can be read are kept."""
    try:
        with connected(path) as source:
            source.execute("BEGIN")
            check_format(source)
            check_pages(source)
            source.backup(copy)
    except FAILURES as error:
        if not is_damage(error):
            raise
        salvage_alone(path, backup, copy)


def _name_in_copy(copy: Connection, solo_rounds: Collection[str]) -> str | None:
    """Find who has played these rounds in a copy. Release 2.0 left the copies out of a rename."""
    rows = copy.execute("SELECT token, name FROM rounds JOIN players ON key = player").fetchall()
    return next((name for token, name in rows if token in solo_rounds), None)
