"""Builds a sound database from what can still be read of a damaged one, and from its backup."""

import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from tempfile import TemporaryDirectory
from typing import Any

from launcher.contract.errors import UserError
from launcher.storage.history.migrations import FORMAT, format_of, migrate
from launcher.storage.history.record_file import decode_record
from launcher.storage.history.rows import put_seats
from launcher.storage.history.sqlite_file import IN_MEMORY, connected

# The tables that are copied, each with the format that brought it
TABLES = {"players": 1, "memory": 1, "boards": 1, "rounds": 1, "seats": 2, "autosaves": 3}
LOST_TITLE = "Recovered rounds"  # of a table whose own entry is lost
UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError)
PAGE_SIZE = 4096  # bytes. The first page says where the tables are.
ROWS_PAGE = 13  # the first byte of a page that holds rows
PAGE_COUNT = slice(28, 32)  # the bytes of the first page that say how many there are
DATE_COLUMN = 4  # in both `rounds` and `autosaves`
SMALLEST_ROW = 100  # bytes, about

Row = tuple[Any, ...]
Mend = tuple[str, Row]  # an UPDATE, and its values


def salvage(damaged: Path, backup: Path, new: Connection) -> tuple[int, int]:
    """Fill `new`. Gives how many rounds it holds, and how many of those the backup gave."""
    _read_damaged(damaged, backup, new)
    records = new.execute("SELECT id, record FROM rounds")
    garbled = {number for number, data in records if is_garbled(data)}
    own_count = _count_rounds(new)
    with connected(IN_MEMORY) as older:
        if backup.exists() and _copy_readable(backup, older):
            migrate(older)
            for table in TABLES:
                for row in older.execute(f"SELECT * FROM {table}"):
                    is_garbled_round = table == "rounds" and row[0] in garbled
                    is_sound_autosave = table == "autosaves" and not is_garbled(row[-1])
                    _insert(new, table, row, replace=is_garbled_round or is_sound_autosave)
    _add_what_rounds_refer_to(new)
    _tidy_autosaves(new)
    return _count_rounds(new), _count_rounds(new) - own_count


def salvage_alone(damaged: Path, backup: Path, new: Connection) -> None:
    """Fill `new` with the damaged file's own rows, and none of the backup's."""
    _read_damaged(damaged, backup, new)
    _add_what_rounds_refer_to(new)
    _tidy_autosaves(new)


def _tidy_autosaves(link: Connection) -> None:
    """Delete the autosaves of no unfinished round, and have the next save of each written whole.

    Some may have been lost, so a round that is still in play must not add to those that are left.
    """
    unfinished = "SELECT token FROM rounds WHERE NOT over"
    link.execute(f"DELETE FROM autosaves WHERE token NOT IN ({unfinished})")
    link.execute("UPDATE autosaves SET input_count = NULL")


def _read_damaged(damaged: Path, backup: Path, new: Connection) -> None:
    """Copy every row that can be read. The work is done on a scratch copy of the file."""
    with TemporaryDirectory() as folder:
        scratch = Path(shutil.copyfile(damaged, Path(folder, "scratch.sqlite3")))
        if not _copy_readable(scratch, new):
            _lend_first_page(scratch, backup)
            _copy_readable(scratch, new)
        migrate(new)
        for table in ("rounds", "autosaves"):
            rows = _rows_on_loose_pages(scratch, table)
            for row in sorted(rows, key=lambda row: row[DATE_COLUMN], reverse=True):
                _insert(new, table, row)


def _copy_readable(source: Path, new: Connection) -> bool:
    """Copy the rows into tables of the source's own format. False if it cannot even be opened."""
    with connected(source) as old:
        try:
            old.execute("PRAGMA writable_schema = ON")  # go on, even if the file is cut short
            version = format_of(old)
            old.execute("SELECT 1 FROM rounds WHERE 0")
        except UNREADABLE:
            return False
        if not 1 <= version <= FORMAT:
            return False
        migrate(new, version)
        most_rows = source.stat().st_size // SMALLEST_ROW
        for table in [table for table, since in TABLES.items() if since <= version]:
            for row in _readable_rows(old, table, most_rows):
                with suppress(*UNREADABLE):  # its values do not fit its columns
                    _insert(new, table, row)
    return True


def _lend_first_page(file: Path, backup: Path) -> None:
    """Give a file that has lost its first page the one that leads to the most rounds.

    Tables only move when the file is compacted. So the backup's page will do; or else that of a
    blank file of some format, as it is when new or when compacted.
    """
    lenders = [backup] if backup.exists() else []
    for version in range(1, FORMAT + 1):
        new, compacted = file.with_stem(f"new-{version}"), file.with_stem(f"compacted-{version}")
        for blank in (new, compacted):
            with connected(blank) as link:
                link.execute("PRAGMA synchronous = OFF")  # it is thrown away in a moment
                migrate(link, version)
                if blank == compacted:
                    link.execute("VACUUM")
            lenders.append(blank)

    def rounds_and_autosaves_found(lender: Path) -> list[int]:
        _copy_first_page(lender, file)
        with connected(IN_MEMORY) as trial:
            if not _copy_readable(file, trial):
                return []
            migrate(trial)
            queries = "SELECT record FROM rounds", "SELECT data FROM autosaves"
            return [
                sum(not is_garbled(data) for (data,) in trial.execute(query)) for query in queries
            ]

    _copy_first_page(max(lenders, key=rounds_and_autosaves_found), file)


def _copy_first_page(lender: Path, file: Path) -> None:
    with lender.open("rb") as source, file.open("r+b") as target:
        page = bytearray(source.read(PAGE_SIZE))
        page[PAGE_COUNT] = bytes(4)  # 0 lets SQLite count them
        target.write(page)


def _rows_on_loose_pages(file: Path, table: str) -> Iterator[Row]:
    """Find the rounds or the autosaves of a file that has lost the page which leads to them.

    Each page of rows is read in turn, as if it were the whole table.
    """
    with suppress(*UNREADABLE), connected(file) as link:
        link.execute(f"SELECT count(*) FROM {table} NOT INDEXED").fetchone()
        return
    data = file.read_bytes()
    first_bytes = data[::PAGE_SIZE]
    pages_of_rows = [page for page, kind in enumerate(first_bytes, 1) if kind == ROWS_PAGE]
    for page in pages_of_rows:
        with suppress(*UNREADABLE), connected(file) as link:
            link.executescript(f"""PRAGMA synchronous = OFF; PRAGMA writable_schema = ON;
                UPDATE sqlite_master SET rootpage = {page} WHERE name = '{table}';
                PRAGMA schema_version = {page + len(data)}""")  # so that it is read again
            for row in link.execute(f"SELECT * FROM {table}"):
                if isinstance(row[DATE_COLUMN], float) and not is_garbled(row[-1]):
                    yield row


def _readable_rows(link: Connection, table: str, most_rows: int) -> Iterator[Row]:
    """Read a table row by row, since one query for all would stop at the first damaged page."""
    query = f"SELECT rowid, * FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1"
    number = failures = 0
    while failures <= most_rows and number < 2**63:
        try:
            row = link.execute(query, (number,)).fetchone()
        except UNREADABLE:
            number, failures = number + 1, failures + 1
            continue
        if row is None:
            return
        yield row[1:]
        number = max(number, row[0]) + 1


def _insert(link: Connection, table: str, row: Row, replace: bool = False) -> None:
    on_conflict = "REPLACE" if replace else "IGNORE"
    placeholders = ", ".join("?" * len(row))
    link.execute(f"INSERT OR {on_conflict} INTO {table} VALUES ({placeholders})", row)


def find_mends(path: Path, backup: Path) -> list[Mend]:
    """Find each finished record and each autosave that is garbled, but sound in the backup."""
    searches = {
        "UPDATE rounds SET record = ? WHERE token = ?": """
            SELECT now.record, old.record, token
            FROM main.rounds AS now JOIN backup.rounds AS old USING (token)
            WHERE old.over AND old.record != now.record""",
        "UPDATE autosaves SET data = ? WHERE (token, steps, first_input) = (?, ?, ?)": """
            SELECT now.data, old.data, token, steps, first_input
            FROM main.autosaves AS now JOIN backup.autosaves AS old
            USING (token, steps, first_input) WHERE old.data != now.data""",
    }
    mends: list[Mend] = []
    if path.exists() and backup.exists():
        # Damage to either file is found, and named, by what reads or copies it next. And a file
        # from before format 3 has no autosaves to look through.
        with suppress(*UNREADABLE), connected(path) as link:
            link.execute("ATTACH ? AS backup", (str(backup),))
            for update, search in searches.items():
                for now, old, *row_key in link.execute(search).fetchall():
                    if is_garbled(now) and not is_garbled(old):
                        mends.append((update, (old, *row_key)))
    return mends


def put_mends(link: Connection, mends: list[Mend]) -> int:
    """Write what `find_mends` has found. Gives how many rows have changed."""
    return sum(link.execute(update, values).rowcount for update, values in mends)


def is_garbled(data: bytes) -> bool:
    """Whether a compressed record or autosave is no longer as it was written."""
    try:
        zlib.decompress(data)  # it ends with a checksum
    except (zlib.error, TypeError):
        return True
    return False


def _count_rounds(link: Connection) -> int:
    return int(link.execute("SELECT count(*) FROM rounds").fetchone()[0])


def _add_what_rounds_refer_to(link: Connection) -> None:
    """Make again, from the records, the rows of players, score tables and seats that are lost."""
    orphans = link.execute(
        """SELECT player, board, coalesce(standing > 0 AND standing = score, 0), record FROM rounds
        WHERE player NOT IN (SELECT key FROM players) OR board NOT IN (SELECT id FROM boards)
        ORDER BY standing IS NULL"""
    )
    for player, table_id, lowest_wins, data in orphans.fetchall():
        with suppress(zlib.error, TypeError, UserError):  # another round may still tell
            record = decode_record(zlib.decompress(data), "")
            _insert(link, "players", (player, record.player))
            game = record.game.name, record.game.version
            table = table_id, *game, LOST_TITLE, "{}", "points", lowest_wins, "{}"
            _insert(link, "boards", table)
    link.execute("INSERT OR IGNORE INTO players SELECT player, player FROM rounds")
    unseated = link.execute(
        """SELECT rounds.id, record FROM rounds JOIN boards ON boards.id = board
        WHERE standing IS NULL AND rounds.id NOT IN (SELECT round FROM seats)"""
    )
    for number, data in unseated.fetchall():
        with suppress(zlib.error, TypeError, UserError):  # the damage is told when it is replayed
            put_seats(link, number, decode_record(zlib.decompress(data), ""))
