"""Players, their memory, and their finished and saved rounds."""

import sqlite3
import time
import zlib
from typing import Annotated, Any

import msgspec
from msgspec import Struct

from launcher.contract.errors import UserError
from launcher.contract.player import name_key
from launcher.contract.ranking import Ranking
from launcher.contract.record import Record
from launcher.contract.translation import _
from launcher.storage.database import Database
from launcher.storage.record_file import decode_record

ENTRIES = """SELECT rounds.id, players.name, score, date, won, standing IS NOT NULL, token
    FROM rounds JOIN players ON players.key = rounds.player"""


class Board(Struct, frozen=True, array_like=True):
    """One score table: rounds of one game, played under the same rules."""

    id: int
    game: str
    version: int
    title: str
    variant: str  # the extensions and changed settings, as JSON: {} for the standard game
    unit: str
    lowest_wins: bool

    def __post_init__(self) -> None:
        msgspec.json.decode(self.variant, type=dict[str, Any])

    def format(self, score: int) -> str:
        return Ranking(unit=self.unit).format(score)


class Entry(Struct, frozen=True, array_like=True):
    id: int
    player: str
    score: int
    date: Annotated[float, msgspec.Meta(ge=0, le=2**34)]
    won: bool
    ranked: bool
    token: str

    @property
    def when(self) -> str:
        return time.strftime(_("%Y-%m-%d %H:%M"), time.localtime(self.date))


class Snapshot(Struct, frozen=True):
    """A round to store. Storing the same token again replaces it."""

    token: str
    record: Record
    ranking: Ranking
    variant: str
    date: float


class Placing(Struct, frozen=True, array_like=True):
    rank: int
    out_of: int
    personal_best: bool


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._unsaved_memory: dict[tuple[str, str], bytes] = {}

    def players(self) -> list[str]:
        return [
            name
            for (name,) in self.database.read(tuple[str], "SELECT name FROM players ORDER BY key")
        ]

    def add_player(self, name: str) -> None:
        self.database.write(lambda link: _add_player(link, name))

    def memory(self, game: str, player: str) -> dict[str, Any]:
        key = game, name_key(player)
        rows = self.database.read(
            tuple[bytes], "SELECT json FROM memory WHERE game = ? AND player = ?", *key
        )
        data = self._unsaved_memory.get(key) or (rows[0][0] if rows else b"{}")
        try:
            return msgspec.json.decode(data, type=dict[str, Any])
        except (msgspec.DecodeError, ValueError):
            self.database.notice_damaged_row()
            return {}

    def remember(self, game: str, player: str, data: bytes) -> None:
        key = game, name_key(player)
        self._unsaved_memory[key] = data
        query = "INSERT OR REPLACE INTO memory VALUES (?, ?, ?)"
        if self.database.write(lambda link: link.execute(query, (*key, data)).rowcount):
            del self._unsaved_memory[key]

    def put(self, snapshot: Snapshot) -> int | None:
        """The round's number, or None if it could not be stored."""
        return self.database.write(lambda link: put_round(link, snapshot))

    def claim(self, token: str, new_token: str) -> None:
        """Take a saved round over. A launcher that is still playing it will save its own copy."""
        query = "UPDATE rounds SET token = ? WHERE token = ? AND NOT over"
        self.database.write(lambda link: link.execute(query, (new_token, token)).rowcount)

    def discard(self, token: str) -> None:
        query = "DELETE FROM rounds WHERE token = ? AND NOT over"
        self.database.write(lambda link: link.execute(query, (token,)).rowcount)

    def record(self, number: int) -> Record:
        query = "SELECT record FROM rounds WHERE id = ?"
        rows = self.database.read(tuple[bytes], query, number) if number < 2**63 else []
        if not rows:
            raise UserError(_("There is no round {number}.").format(number=number))
        try:
            text = zlib.decompress(rows[0][0])
        except zlib.error:
            raise UserError(_("Round {number} is damaged.").format(number=number)) from None
        return decode_record(text, _("Round {number}").format(number=number))

    def saved(self, game: str, player: str) -> list[Entry]:
        """A player's unfinished rounds, the latest first."""
        query = f"""{ENTRIES} WHERE player = ? AND over = 0
            AND board IN (SELECT id FROM boards WHERE game = ?) ORDER BY date DESC"""
        return self.database.read(Entry, query, name_key(player), game)

    def boards(self, game: str | None = None) -> list[Board]:
        """The tables that hold a finished round, the standard ones first."""
        query = """SELECT * FROM boards WHERE game = coalesce(?, game)
            AND EXISTS (SELECT 1 FROM rounds WHERE board = boards.id AND over = 1)
            ORDER BY game, version DESC, variant != '{}', title, variant"""
        return self.database.read(Board, query, game)

    def board_of(self, number: int) -> Board | None:
        query = "SELECT boards.* FROM boards JOIN rounds ON boards.id = board WHERE rounds.id = ?"
        return next(iter(self.database.read(Board, query, number)), None)

    def count(self, board: int) -> int:
        query = "SELECT count(*) FROM rounds WHERE board = ? AND over = 1"
        return sum(count for (count,) in self.database.read(tuple[int], query, board))

    def top(self, board: int, count: int = 10, skip: int = 0) -> list[Entry]:
        """The best first, and of equals the earliest; then those that the ranking leaves out."""
        query = f"""{ENTRIES} WHERE board = ? AND over = 1
            ORDER BY standing IS NULL, standing, rounds.id LIMIT ? OFFSET ?"""
        return self.database.read(Entry, query, board, count, skip)

    def placing(self, number: int) -> Placing | None:
        rivals = """SELECT count(*) FROM rounds AS rival
            WHERE rival.board = mine.board AND rival.over = 1 AND rival.standing IS NOT NULL"""
        ahead = f"{rivals} AND (rival.standing, rival.id) < (mine.standing, mine.id)"
        query = f"""SELECT 1 + ({ahead}), ({rivals}), NOT ({ahead} AND rival.player = mine.player)
            FROM rounds AS mine WHERE id = ? AND standing IS NOT NULL"""
        return next(iter(self.database.read(Placing, query, number)), None)


def put_round(link: sqlite3.Connection, snapshot: Snapshot) -> int:
    record, ranking, result = snapshot.record, snapshot.ranking, snapshot.record.result
    _add_player(link, record.player)
    rules = record.game.name, record.game.version, ranking.table, snapshot.variant
    table = *rules, ranking.unit, ranking.lowest_wins
    link.execute("INSERT OR IGNORE INTO boards VALUES (NULL, ?, ?, ?, ?, ?, ?)", table)
    (board,) = link.execute(
        """SELECT id FROM boards
        WHERE (game, version, title, variant, unit, lowest_wins) = (?, ?, ?, ?, ?, ?)""",
        table,
    ).fetchone()
    standing = None  # the lowest standing is the best, whichever way the game counts
    if result.over and (result.won or not ranking.wins_only):
        standing = result.score if ranking.lowest_wins else -result.score
    whose = snapshot.token, board, name_key(record.player), snapshot.date
    data = zlib.compress(msgspec.json.encode(record))
    cursor = link.execute(
        """INSERT OR REPLACE INTO rounds
        VALUES ((SELECT id FROM rounds WHERE token = ?), ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        (snapshot.token, *whose, result.over, result.won, result.score, standing, data),
    )
    return int(cursor.lastrowid or 0)


def _add_player(link: sqlite3.Connection, name: str) -> None:
    link.execute("INSERT OR IGNORE INTO players VALUES (?, ?)", (name_key(name), name))
