"""Carries rounds, and what the games remember, from one database into another."""

from sqlite3 import Connection

from msgspec import Struct
from msgspec.structs import replace

from launcher.contract.errors import UserError
from launcher.contract.player import name_key
from launcher.contract.ranking import Ranking
from launcher.contract.translation import _
from launcher.storage.history.database import Database
from launcher.storage.history.history import History
from launcher.storage.history.identities import IS_TOKEN, Identity, store_identity
from launcher.storage.history.roster import Roster
from launcher.storage.history.rows import Snapshot, put_round
from launcher.storage.history.seats import add_player


class Memory(Struct, frozen=True, array_like=True):
    """What one game remembers of one player."""

    game: str
    player: str
    json: bytes


class Inventory(Struct, frozen=True):
    """What a database held at one moment: enough to tell later what has changed."""

    dates: dict[str, float] = {}  # when each round was last written, by its token
    memories: list[Memory] = []


class Changes(Struct, frozen=True):
    rounds: list[Snapshot]
    given_up: list[str]  # the tokens of saved rounds that were discarded, or resumed
    memories: list[Memory]
    players: tuple[Identity, ...]  # all: the other database may have renamed or removed some


def take_inventory(database: Database) -> Inventory:
    dates = database.read(tuple[str, float], "SELECT token, date FROM rounds ORDER BY id")
    query = f"SELECT game, player, json FROM memory WHERE NOT {IS_TOKEN}"
    return Inventory(dict(dates), database.read(Memory, query))


def changes_since(database: Database, before: Inventory) -> Changes:
    """What has been written since. For an empty inventory, that is all that the database holds."""
    now, rounds = take_inventory(database), []
    for token, date in now.dates.items():
        if before.dates.get(token) != date:
            try:
                rounds.append(_snapshot(database, token, date))
            except UserError as error:
                database.notices.add(str(error))
    given_up = [token for token in before.dates if token not in now.dates]
    memories = [memory for memory in now.memories if memory not in before.memories]
    roster = Roster(database)
    return Changes(rounds, given_up, memories, tuple(map(roster.identify, roster.names())))


def _snapshot(database: Database, token: str, date: float) -> Snapshot:
    history = History(database)
    query = "SELECT id, standing IS NULL FROM rounds WHERE token = ?"
    [(number, has_no_rank)] = database.read(tuple[int, bool], query, token)
    record, board = history.record(number), history.board_of(number)
    if board is None:
        raise UserError(_("Round {number} is damaged.").format(number=number))
    # A table does not say whether only wins are ranked, but a round that has no rank does.
    ranking = Ranking(board.title, board.lowest_wins, board.unit, wins_only=has_no_rank)
    return Snapshot(token, record, ranking, board.variant(), date)


def apply_changes(database: Database, changes: Changes) -> None:
    """Write them in one transaction. A round that has since gone further stays as it is."""

    def write(link: Connection) -> None:
        names = {name_key(player.name): store_identity(link, player) for player in changes.players}
        for name in filter(None, names.values()):
            add_player(link, name)
        for snapshot in changes.rounds:
            query = "SELECT 1 FROM rounds WHERE token = ? AND date >= ?"
            if not link.execute(query, (snapshot.token, snapshot.date)).fetchone():
                put_round(link, replace(snapshot, identities=changes.players))
        for token in changes.given_up:
            link.execute("DELETE FROM rounds WHERE token = ? AND NOT over", (token,))
        for memory in changes.memories:
            if owner := names.get(memory.player, memory.player):
                values = memory.game, name_key(owner), memory.json
                link.execute("INSERT OR REPLACE INTO memory VALUES (?, ?, ?)", values)

    database.write(write)
