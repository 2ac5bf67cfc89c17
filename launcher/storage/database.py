"""The SQLite file: its tables, and what happens when it is damaged, newer or unwritable."""

import os
import re
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

import msgspec

from launcher.contract.translation import _
from launcher.storage.notices import Notices

FORMAT = 1
WAIT_SECONDS = 5  # for another launcher to end its write
SCHEMA = (
    "CREATE TABLE players (key TEXT PRIMARY KEY, name TEXT NOT NULL)",
    """CREATE TABLE memory (
        game TEXT NOT NULL, player TEXT NOT NULL, json BLOB NOT NULL,
        PRIMARY KEY (game, player))""",
    """CREATE TABLE boards (
        id INTEGER PRIMARY KEY, game TEXT NOT NULL, version INTEGER NOT NULL, title TEXT NOT NULL,
        variant TEXT NOT NULL, unit TEXT NOT NULL, lowest_wins INTEGER NOT NULL,
        UNIQUE (game, version, title, variant, unit, lowest_wins))""",
    """CREATE TABLE rounds (
        id INTEGER PRIMARY KEY AUTOINCREMENT, token TEXT NOT NULL UNIQUE,
        board INTEGER NOT NULL REFERENCES boards, player TEXT NOT NULL REFERENCES players,
        date REAL NOT NULL, over INTEGER NOT NULL, won INTEGER NOT NULL, score INTEGER NOT NULL,
        standing INTEGER, record BLOB NOT NULL)""",
    "CREATE INDEX by_standing ON rounds (board, over, standing IS NULL, standing)",
    "CREATE INDEX by_player ON rounds (player, over, board, standing)",
    f"PRAGMA user_version = {FORMAT}",
)
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

T = TypeVar("T")


def _is_damage(error: Exception) -> bool:
    """A locked or full database raises DatabaseError too. A garbled schema lacks its columns."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    garbled = re.search("no such (table|column)|columns but|unsupported file format", str(error))
    return code in DAMAGE or bool(garbled) or isinstance(error, UnicodeDecodeError)


class Database:
    """Each call has its own connection, so any thread may call. Failures become notices."""

    def __init__(self, path: Path, notices: Notices) -> None:
        self.path, self.notices = path, notices

    def read(self, kind: type[T], query: str, *values: object) -> list[T]:
        """The rows, each converted to `kind`. SQLite does not notice damage inside a value."""
        if not os.path.exists(self.path):
            return []
        rows = []
        for row in self._run(lambda link: link.execute(query, values).fetchall(), False) or []:
            try:
                rows.append(msgspec.convert(row, kind, strict=False))
            except (msgspec.DecodeError, ValueError):
                self.notice_damaged_row()
        return rows

    def notice_damaged_row(self) -> None:
        self.notices.add(
            _("{file} holds a damaged entry, which is skipped.").format(file=self.path)
        )

    def write(self, work: Callable[[sqlite3.Connection], T]) -> T | None:
        """Do the work in one transaction. None if nothing was written."""
        return self._run(work, writing=True)

    def _run(self, work: Callable[[sqlite3.Connection], T], writing: bool) -> T | None:
        try:
            if writing:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            seen = self._identity()
            try:
                return self._transaction(work, writing)
            except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
                if not _is_damage(error):
                    raise
                if seen == self._identity():  # else another launcher has just set it aside
                    self._set_aside()
                return self._transaction(work, writing) if writing else None
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            reason = getattr(error, "strerror", None) or error
            if writing:
                self.notices.not_saved(self.path, reason)
            else:
                message = _("{file} cannot be read: {reason}.")
                self.notices.add(message.format(file=self.path, reason=reason))
            return None

    def _transaction(self, work: Callable[[sqlite3.Connection], T], writing: bool) -> T | None:
        link = sqlite3.connect(self.path, timeout=WAIT_SECONDS, isolation_level=None)
        link.text_factory = lambda data: data.decode(errors="replace")
        with closing(link), link:
            link.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            (version,) = link.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                message = _("{file} comes from a newer version of Borne.").format(file=self.path)
                self.notices.add(message + " " + _("It is left untouched, and no round is saved."))
                return None
            if version == 0 and not writing:
                return None
            for statement in SCHEMA if version == 0 else ():
                link.execute(statement)
            return work(link)

    def _identity(self) -> int | None:
        return self.path.stat().st_ino if self.path.exists() else None

    def _set_aside(self) -> None:
        stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
        aside = self.path.with_name(f"{self.path.stem}-damaged-{stamp}.sqlite3")
        journal = Path(f"{self.path}-journal")
        if journal.exists():
            journal.rename(f"{aside}-journal")
        self.path.rename(aside)
        message = _("The scores file was damaged. It is kept as {file}, and a new one is started.")
        self.notices.add(message.format(file=aside))
