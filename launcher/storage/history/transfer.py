"""Carries rounds, and what the games remember, from one database into another."""

from collections.abc import Iterator
from sqlite3 import Connection

from msgspec import Struct
from msgspec.structs import replace

from launcher.contract.errors import UserError
from launcher.contract.model import Ranking
from launcher.contract.player import name_key
from launcher.contract.translation import _
from launcher.storage.history.autosaves import (
    LATEST_DATE,
    Autosave,
    decode_autosave,
    from_last_autosave,
    put_autosave,
)
from launcher.storage.history.database import Database
from launcher.storage.history.history import History
from launcher.storage.history.identities import IS_TOKEN, Identity, store_identity
from launcher.storage.history.roster import MemoryChange, Roster
from launcher.storage.history.rows import add_player
from launcher.storage.history.saving import Snapshot, put_round


class MemoryRow(Struct, frozen=True, array_like=True):
    """What one game remembers of one player."""

    game: str
    player: str
    json: bytes


class SaveMark(Struct, frozen=True, array_like=True):
    """How far one round had been stored."""

    token: str
    record_date: float  # when it was last written whole
    latest_date: float  # the same, or that of its last autosave
    steps: int | None  # of its last autosave


class Inventory(Struct, frozen=True):
    """What a database held at one moment: enough to tell later what has changed."""

    rounds: dict[str, SaveMark] = {}  # by token
    memories: list[MemoryRow] = []


class Changes(Struct, frozen=True):
    """What one database has gained or lost since an inventory, ready to be applied to another."""

    rounds: list[Snapshot]
    autosaves: list[tuple[str, float, Autosave]]  # with their token and date
    given_up: list[str]  # the tokens of saved rounds that were discarded, or resumed
    memories: list[MemoryRow]
    players: tuple[Identity, ...]  # all: the other database may have renamed or removed some
    memories_before: list[MemoryRow] = []  # as they were: only the keys that differ are written


def take_inventory(database: Database) -> Inventory:
    steps = from_last_autosave("steps")
    query = f"SELECT token, date, {LATEST_DATE}, {steps} FROM rounds ORDER BY id"
    rounds = {mark.token: mark for mark in database.read(SaveMark, query)}
    query = f"SELECT game, player, json FROM memory WHERE NOT {IS_TOKEN}"
    return Inventory(rounds, database.read(MemoryRow, query))


def changes_since(database: Database, before: Inventory) -> Changes:
    """Collect what has been written since an inventory. For an empty one, that is everything."""
    now = take_inventory(database)
    rounds, autosaves = [], []
    for token, mark in now.rounds.items():
        earlier = before.rounds.get(token)
        if earlier == mark:
            continue
        if earlier and earlier.record_date == mark.record_date:
            autosaves += _autosaves_since(database, earlier)
            continue
        try:
            rounds.append(_snapshot(database, token, mark.latest_date))
        except UserError as error:
            database.notices.add(str(error))
    given_up = [token for token in before.rounds if token not in now.rounds]
    memories = [memory for memory in now.memories if memory not in before.memories]
    roster = Roster(database)
    players = tuple(roster.identify(name) for name in roster.names())
    memories_before = [memory for memory in before.memories if memory not in now.memories]
    return Changes(rounds, autosaves, given_up, memories, players, memories_before)


def _autosaves_since(database: Database, mark: SaveMark) -> list[tuple[str, float, Autosave]]:
    query = "SELECT date, data FROM autosaves WHERE token = ? AND steps >= ?"
    rows = database.read(tuple[float, bytes], query, mark.token, mark.steps or 0)
    return [
        (mark.token, date, autosave) for date, data in rows if (autosave := decode_autosave(data))
    ]


def _snapshot(database: Database, token: str, date: float) -> Snapshot:
    history = History(database)
    query = "SELECT id, standing IS NULL FROM rounds WHERE token = ?"
    [(number, has_no_rank)] = database.read(tuple[int, bool], query, token)
    record, table = history.record(number), history.table_of(number)
    if table is None:
        raise UserError(_("Round {number} is damaged.").format(number=number))
    # A table does not say whether only wins are ranked, but a round that has no rank does.
    ranking = Ranking(table.title, table.lowest_wins, table.unit, wins_only=has_no_rank)
    return Snapshot(token, record, ranking, table.key, date)


def apply_changes(database: Database, changes: Changes) -> None:
    """Write changes in one transaction. A round that has since gone further stays as it is."""
    roster = Roster(database)
    memory_changes = list(_memory_changes(roster, changes))

    def write(link: Connection) -> None:
        for player in changes.players:
            if name := store_identity(link, player):
                add_player(link, name)
        for snapshot in changes.rounds:
            query = f"SELECT 1 FROM rounds WHERE token = ? AND {LATEST_DATE} >= ?"
            if not link.execute(query, (snapshot.token, snapshot.date)).fetchone():
                put_round(link, replace(snapshot, identities=changes.players))
        for token, date, autosave in changes.autosaves:
            query = "SELECT NOT over AND date <= ? FROM rounds WHERE token = ?"
            still_needs_it = link.execute(query, (date, token)).fetchone()
            if still_needs_it is None:  # the save has been discarded here, or resumed
                database.notices.add(_("The last moves of a closed tab cannot be read."))
            elif still_needs_it == (True,):
                put_autosave(link, token, date, autosave)
        for token in changes.given_up:
            link.execute("DELETE FROM rounds WHERE token = ? AND NOT over", (token,))
        for change in memory_changes:
            roster.put_change(link, change)

    database.write(write)


def _memory_changes(roster: Roster, changes: Changes) -> Iterator[MemoryChange]:
    """Give the keys that were written or removed in each memory."""
    owners = {name_key(player.name): player for player in changes.players}
    before = {(row.game, row.player): row.json for row in changes.memories_before}
    for row in changes.memories:
        owner = owners.get(row.player) or roster.identify(row.player)
        old = before.get((row.game, row.player), b"{}")
        yield roster.change_between(row.game, owner, old, row.json)
