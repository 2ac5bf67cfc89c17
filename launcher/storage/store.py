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
from launcher.storage.boards import Board, Variant, board_id
from launcher.storage.database import Database
from launcher.storage.record_file import decode_record

ENTRIES = """SELECT rounds.id, players.name, score, date, won, standing IS NOT NULL, token
    FROM rounds JOIN players ON players.key = rounds.player"""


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

    def result(self, board: Board) -> str:
        """Where only wins are ranked, a lost round has no score: a lost race is no quick time."""
        return board.format(self.score) if self.ranked else _("Lost")


class Snapshot(Struct, frozen=True):
    """A round to store. Storing the same token again replaces it."""

    token: str
    record: Record
    ranking: Ranking
    variant: Variant
    date: float
    replaces: str = ""  # the token of the saved round that it goes on from


class Placing(Struct, frozen=True, array_like=True):
    rank: int
    out_of: int
    personal_best: bool


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._unsaved_memory: dict[tuple[str, str], bytes] = {}
        self._last_memory: dict[tuple[str, str], bytes] = {}  # for when the file cannot be read

    def players(self) -> list[str]:
        return [
            name
            for (name,) in self.database.read(tuple[str], "SELECT name FROM players ORDER BY key")
        ]

    def add_player(self, name: str) -> None:
        self.database.write(lambda link: _add_player(link, name))

    def rename_player(self, old: str, new: str) -> bool:
        """Whether it was done, like the next two. No other player may have the new name."""
        keys = {"old": name_key(old), "new": name_key(new), "name": new}
        return self._tidy(
            keys,
            "DELETE FROM players WHERE key = :old",
            "INSERT INTO players VALUES (:new, :name)",
            "UPDATE rounds SET player = :new WHERE player = :old",
            "UPDATE OR REPLACE memory SET player = :new WHERE player = :old",
        )

    def remove_player(self, name: str) -> bool:
        return self._tidy(
            {"key": name_key(name)},
            "DELETE FROM rounds WHERE player = :key",
            "DELETE FROM memory WHERE player = :key",
            "DELETE FROM players WHERE key = :key",
        )

    def delete_score(self, number: int) -> bool:
        return self._tidy({"id": number}, "DELETE FROM rounds WHERE id = :id AND over")

    def _tidy(self, values: dict[str, Any], *queries: str) -> bool:
        """The backup follows at once, or a repair would bring back what was deleted."""
        self.flush_memory()
        done = self.database.write(lambda link: [link.execute(one, values) for one in queries])
        if done:
            self._last_memory.clear()
            self.database.back_up()
        return bool(done)

    def count_rounds(self, player: str) -> int:
        query = "SELECT count(*) FROM rounds WHERE player = ?"
        return sum(count for (count,) in self.database.read(tuple[int], query, name_key(player)))

    def memory(self, game: str, player: str) -> dict[str, Any] | None:
        """None if it is there but cannot be read for now: it must then not be written over."""
        key = game, name_key(player)
        rows = self.database.read(
            tuple[bytes], "SELECT json FROM memory WHERE game = ? AND player = ?", *key
        )
        if not self.database.read_failed:
            self._last_memory[key] = rows[0][0] if rows else b"{}"
        data = self._unsaved_memory.get(key) or self._last_memory.get(key)
        try:
            return None if data is None else msgspec.json.decode(data, type=dict[str, Any])
        except (msgspec.DecodeError, ValueError):
            self.database.notice_damaged_row()
            return {}

    def remember(self, game: str, player: str, data: bytes) -> None:
        key = game, name_key(player)
        self._unsaved_memory[key] = self._last_memory[key] = data
        self.flush_memory()

    def flush_memory(self) -> None:
        rows = [(*key, data) for key, data in self._unsaved_memory.items()]
        query = "INSERT OR REPLACE INTO memory VALUES (?, ?, ?)"
        if self.database.write(lambda link: link.executemany(query, rows)):
            self._unsaved_memory.clear()

    def put(self, snapshot: Snapshot) -> int | None:
        """The round's number, or None if it could not be stored."""
        return self.database.write(lambda link: put_round(link, snapshot))

    def discard(self, token: str) -> bool:
        """Whether that saved round is now gone."""
        query = "DELETE FROM rounds WHERE token = ? AND NOT over"
        return self.database.write(lambda link: link.execute(query, (token,))) is not None

    def record(self, number: int) -> Record:
        """Under its player's name of today."""
        query = "SELECT record, name FROM rounds JOIN players ON key = player WHERE id = ?"
        rows = self.database.read(tuple[bytes, str], query, number) if number < 2**63 else []
        if not rows:
            raise UserError(_("There is no round {number}.").format(number=number))
        try:
            text = zlib.decompress(rows[0][0])
        except zlib.error:
            if self.database.mend_records():
                return self.record(number)
            raise UserError(_("Round {number} is damaged.").format(number=number)) from None
        record = decode_record(text, _("Round {number}").format(number=number))
        return msgspec.structs.replace(record, player=rows[0][1])

    def finished(self, number: int) -> Entry | None:
        query = f"{ENTRIES} WHERE rounds.id = ? AND over = 1"
        return next(iter(self.database.read(Entry, query, number)), None)

    def number_of(self, token: str) -> int:
        """0 if no round has this token."""
        rows = self.database.read(tuple[int], "SELECT id FROM rounds WHERE token = ?", token)
        return rows[0][0] if rows else 0

    def saved(self, game: str, player: str) -> list[Entry]:
        """A player's unfinished rounds, the latest first."""
        query = f"""{ENTRIES} WHERE player = ? AND over = 0
            AND board IN (SELECT id FROM boards WHERE game = ?) ORDER BY date DESC"""
        return self.database.read(Entry, query, name_key(player), game)

    def boards(self, game: str | None = None) -> list[Board]:
        """The tables that hold a finished round, the oldest first."""
        query = """SELECT * FROM boards WHERE game = coalesce(?, game)
            AND EXISTS (SELECT 1 FROM rounds WHERE board = boards.id AND over = 1)
            ORDER BY id"""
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

    def unseen_repairs(self) -> list[str]:
        """What was done about damage, in words, until `forget_repairs`."""
        message = _(
            "The scores file was damaged. Rounds kept: {kept}, of which {restored} came from the "
            "backup. The damaged file is kept as {file}."
        )
        rows = self.database.read(tuple[str, int, int], "SELECT * FROM repairs")
        return [
            message.format(kept=kept, restored=restored, file=self.database.path.parent / file)
            for file, kept, restored in rows
        ]

    def forget_repairs(self) -> None:
        self.database.write(lambda link: link.execute("DELETE FROM repairs").rowcount)


def put_round(link: sqlite3.Connection, snapshot: Snapshot) -> int:
    record, ranking, result = snapshot.record, snapshot.ranking, snapshot.record.result
    _add_player(link, record.player)
    board = board_id(link, record.game, ranking, snapshot.variant)
    standing = None  # the lowest standing is the best, whichever way the game counts
    if result.over and (result.won or not ranking.wins_only):
        standing = result.score if ranking.lowest_wins else -result.score
    whose = snapshot.token, board, name_key(record.player), snapshot.date
    data = zlib.compress(msgspec.json.encode(record))
    # Taken over: a launcher that is still playing that round will save its own copy.
    query = "UPDATE OR IGNORE rounds SET token = ? WHERE token = ? AND NOT over"
    link.execute(query, (snapshot.token, snapshot.replaces))
    cursor = link.execute(
        """INSERT OR REPLACE INTO rounds
        VALUES ((SELECT id FROM rounds WHERE token = ?), ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        (snapshot.token, *whose, result.over, result.won, result.score, standing, data),
    )
    return int(cursor.lastrowid or 0)


def _add_player(link: sqlite3.Connection, name: str) -> None:
    link.execute("INSERT OR IGNORE INTO players VALUES (?, ?)", (name_key(name), name))
