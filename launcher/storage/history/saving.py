"""Puts rounds into the database. What it refuses waits in the outbox, and is tried again."""

import zlib
from sqlite3 import Connection
from threading import Lock

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from launcher.contract.model import Ranking
from launcher.contract.player import name_key
from launcher.contract.record import AnyInput, Record
from launcher.contract.translation import _
from launcher.storage.history.autosaves import (
    Autosave,
    from_last_autosave,
    put_autosave,
    settled_count,
)
from launcher.storage.history.database import Database
from launcher.storage.history.identities import Identity, renamed_record, store_identity
from launcher.storage.history.rows import add_player, put_seats
from launcher.storage.history.score_tables import TableKey, find_or_add_table


class SettledInputs(Struct, frozen=True):
    """The first `count` inputs of a round in play. They never change, so they need no copy."""

    growing_list: list[AnyInput]  # the round's own
    count: int


class Snapshot(Struct, frozen=True):
    """A round at one moment, ready to be stored. A later one of the same token takes its place."""

    token: str
    record: Record
    ranking: Ranking
    table_key: TableKey
    date: float
    replaces: str = ""  # the token of the saved round that it goes on from
    identities: tuple[Identity, ...] = ()  # of the players that the record names
    # With these, `record` holds only the inputs that follow them, and only what is new is written.
    settled: SettledInputs | None = None

    def whole_record(self) -> Record:
        return replace(self.record, inputs=self._inputs_from(0))

    def autosave_after(self, input_count: int) -> Autosave:
        """Give what must be added to an earlier save that had this many inputs."""
        first = settled_count(input_count)
        return Autosave(first, self._inputs_from(first), self.record.ticks, self.record.result)

    @property
    def input_count(self) -> int:
        return (self.settled.count if self.settled else 0) + len(self.record.inputs)

    def _inputs_from(self, first: int) -> list[AnyInput]:
        if self.settled is None:
            return self.record.inputs[first:]
        return self.settled.growing_list[first : self.settled.count] + self.record.inputs


def put_round(link: Connection, snapshot: Snapshot) -> int:
    """Store a round under its players' names of today. Gives its number; 0 if all are removed."""
    names = {identity.name: store_identity(link, identity) for identity in snapshot.identities}
    record = renamed_record(snapshot.record, names)
    if record is None:
        return 0
    snapshot = replace(snapshot, record=record)
    table_id = find_or_add_table(link, record.game, snapshot.ranking, snapshot.table_key)
    number = _add_to_save(link, snapshot, table_id) if snapshot.settled else None
    return number or _write_whole(link, snapshot, table_id)


def _add_to_save(link: Connection, snapshot: Snapshot, table_id: int) -> int | None:
    """Add what the stored save lacks, and give its number. Gives None if there is none to add to.

    The database is asked each time how far it has got. Since our last save, another window may
    have discarded this one or gone on with it, and a repair may have lost some of it.
    """
    query = f"""SELECT id, {from_last_autosave("input_count")} FROM rounds
        WHERE token = ? AND board = ? AND NOT over"""
    number, stored_count = link.execute(query, (snapshot.token, table_id)).fetchone() or (0, None)
    if not isinstance(stored_count, int):
        return None
    if stored_count <= snapshot.input_count:  # else a page's note has already brought a later save
        put_autosave(link, snapshot.token, snapshot.date, snapshot.autosave_after(stored_count))
    return int(number)


def _write_whole(link: Connection, snapshot: Snapshot, table_id: int) -> int:
    """Write the whole record in the place of any earlier save, and give the round's number."""
    token, record = snapshot.token, snapshot.whole_record()
    add_player(link, record.player)
    # The save that it goes on from is taken over. A launcher that is still playing that round
    # will find it gone, and write its own copy.
    query = "UPDATE OR IGNORE rounds SET token = ? WHERE token = ? AND NOT over"
    link.execute(query, (token, snapshot.replaces))
    link.execute("DELETE FROM autosaves WHERE token = ?", (token,))
    cursor = link.execute(
        """INSERT OR REPLACE INTO rounds VALUES ((SELECT id FROM rounds WHERE token = :token),
            :token, :table_id, :player, :date, :over, :won, :score, :standing, :record)""",
        {
            "token": token,
            "table_id": table_id,
            "player": name_key(record.player),
            "date": snapshot.date,
            "over": record.result.over,
            "won": record.result.won,
            "score": record.result.score,
            "standing": _standing(record, snapshot.ranking),
            "record": zlib.compress(msgspec.json.encode(record)),
        },
    )
    number = int(cursor.lastrowid or 0)
    put_seats(link, number, record)
    if not record.result.over:  # this row adds nothing, but tells the next save where to go on
        put_autosave(link, token, snapshot.date, snapshot.autosave_after(snapshot.input_count))
    return number


def _standing(record: Record, ranking: Ranking) -> int | None:
    """Give the number that sorts a score table, the lowest first. None if the round has no rank."""
    result = record.result
    is_unranked_loss = ranking.wins_only and not result.won
    if not result.over or record.is_match or is_unranked_loss:
        return None
    return result.score if ranking.lowest_wins else -result.score


class Outbox:
    """The saves and deletions that are on their way to the database. Any thread may `write`."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.waiting: dict[str, Snapshot] = {}  # by token
        self.discarded: set[str] = set()  # tokens that the database may still have
        self.failing = False  # whether the last write has failed
        self._writing = Lock()

    def add(self, snapshot: Snapshot) -> None:
        """Put a snapshot in the place of its round's earlier one, and of the save it resumes."""
        self._drop(snapshot.replaces)
        self.waiting[snapshot.token] = snapshot

    def discard(self, *tokens: str) -> None:
        """Delete saved rounds, whether they are stored or still waiting."""
        with self._writing:
            for token in tokens:
                self._drop(token)
            self.discarded.update(tokens)
        self.write()

    def _drop(self, token: str) -> None:
        if dropped := self.waiting.pop(token, None):
            self.discarded.add(dropped.replaces)

    def write(self) -> None:
        """Write all that waits, and stop at the first failure."""
        with self._writing:
            # Deletions come last, so that no save goes before its successor is stored.
            all_stored = all(map(self._put, list(self.waiting.values())))
            all_done = all_stored and all(map(self._delete, list(self.discarded)))
            self.failing = not all_done

    def _put(self, snapshot: Snapshot) -> bool:
        number = self._database.write(lambda link: put_round(link, snapshot))
        if number is None:
            return False
        if number == 0:
            self._database.notices.add(_("A round is not kept, since its player has been removed."))
        if self.waiting.get(snapshot.token) is snapshot:  # else a later one has come
            self.waiting.pop(snapshot.token, None)
        return True

    def _delete(self, token: str) -> bool:
        query = "DELETE FROM rounds WHERE token = ? AND NOT over"
        if self._database.write(lambda link: link.execute(query, (token,))) is None:
            return False
        self.discarded.discard(token)
        return True
