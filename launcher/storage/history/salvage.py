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
from launcher.storage.history.seats import put_seats
from launcher.storage.history.sqlite_file import IN_MEMORY, connected

TABLES = ("players", "memory", "boards", "rounds", "seats")
LOST_TITLE = "Recovered rounds"  # of a table whose own entry is lost
UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError)
PAGE = 4096  # bytes. The first page says where the tables are.
ROWS_PAGE = 13  # the first byte of a page that holds rows
DATE = 4  # its column in `rounds`
SMALLEST_ROW = 100  # bytes, about

Row = tuple[Any, ...]


def salvage(damaged: Path, backup: Path, new: Connection) -> tuple[int, int]:
    """Fill `new`. Gives how many rounds it holds, and how many of those the backup gave."""
    _read_damaged(damaged, backup, new)
    garbled = {id for id, data in new.execute("SELECT id, record FROM rounds") if is_garbled(data)}
    read = _count(new)
    with connected(IN_MEMORY) as older:
        if backup.exists() and _copy_readable(backup, older):
            migrate(older)
            for table in TABLES:
                for row in older.execute(f"SELECT * FROM {table}"):
                    _insert(new, table, row, replace=table == "rounds" and row[0] in garbled)
    _add_what_rounds_refer_to(new)
    return _count(new), _count(new) - read


def salvage_alone(damaged: Path, backup: Path, new: Connection) -> None:
    """Fill `new` with the damaged file's own rows, and none of the backup's."""
    _read_damaged(damaged, backup, new)
    _add_what_rounds_refer_to(new)


def _read_damaged(damaged: Path, backup: Path, new: Connection) -> None:
    with TemporaryDirectory() as folder:
        scratch = Path(shutil.copyfile(damaged, Path(folder, "scratch.sqlite3")))
        if not _copy_readable(scratch, new):
            _lend_first_page(scratch, backup)
            _copy_readable(scratch, new)
        migrate(new)
        for row in sorted(_rounds_on_loose_pages(scratch), key=lambda row: -row[DATE]):
            _insert(new, "rounds", row)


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
        for table in TABLES if version > 1 else TABLES[:-1]:
            for row in _readable_rows(old, table, source.stat().st_size // SMALLEST_ROW):
                with suppress(*UNREADABLE):  # its values do not fit its columns
                    _insert(new, table, row)
    return True


def _lend_first_page(file: Path, backup: Path) -> None:
    """Borrow the first page that leads to the most rounds.

    Tables only move when the file is compacted. So the backup's page will do; or else that of a
    blank file, as it is when new or when compacted.
    """
    new, compacted = file.with_stem("new"), file.with_stem("compacted")
    with connected(new) as link:
        migrate(link, 1)
    with connected(compacted) as link:
        migrate(link)
        link.execute("VACUUM")

    def rounds_found(lender: Path) -> int:
        _copy_first_page(lender, file)
        with connected(IN_MEMORY) as trial:
            if not _copy_readable(file, trial):
                return 0
            records = trial.execute("SELECT record FROM rounds")
            return sum(not is_garbled(record) for (record,) in records)

    lenders = [lender for lender in (backup, new, compacted) if lender.exists()]
    _copy_first_page(max(lenders, key=rounds_found), file)


def _copy_first_page(lender: Path, file: Path) -> None:
    with lender.open("rb") as source, file.open("r+b") as target:
        page = bytearray(source.read(PAGE))
        page[28:32] = bytes(4)  # the number of pages: 0 lets SQLite count them
        target.write(page)


def _rounds_on_loose_pages(file: Path) -> Iterator[Row]:
    """If the page that leads to the others is lost, each is read as if it were the whole table."""
    with suppress(*UNREADABLE), connected(file) as link:
        link.execute("SELECT count(*) FROM rounds NOT INDEXED").fetchone()
        return
    data = file.read_bytes()
    for page in (page for page, kind in enumerate(data[::PAGE], 1) if kind == ROWS_PAGE):
        with suppress(*UNREADABLE), connected(file) as link:
            link.executescript(f"""PRAGMA synchronous = OFF; PRAGMA writable_schema = ON;
                UPDATE sqlite_master SET rootpage = {page} WHERE name = 'rounds';
                PRAGMA schema_version = {page + len(data)}""")  # so that it is read again
            for row in link.execute("SELECT * FROM rounds"):
                if isinstance(row[DATE], float) and not is_garbled(row[-1]):
                    yield row


def _readable_rows(link: Connection, table: str, most_rows: int) -> Iterator[Row]:
    """Row by row, since one query for all would stop at the first damaged page."""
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
    verb, places = "REPLACE" if replace else "IGNORE", ", ".join("?" * len(row))
    link.execute(f"INSERT OR {verb} INTO {table} VALUES ({places})", row)


def sound_copies(path: Path, backup: Path) -> list[tuple[bytes, int]]:
    """Record and id of each finished round that is garbled in the file, but not in the backup."""
    query = """SELECT old.record, now.id, now.record FROM main.rounds AS now
        JOIN backup.rounds AS old USING (token) WHERE old.over AND old.record != now.record"""
    if path.exists() and backup.exists():
        # Damage to either file is found, and named, by what reads or copies it next.
        with suppress(*UNREADABLE), connected(path) as link:
            link.execute("ATTACH ? AS backup", (str(backup),))
            rows = link.execute(query).fetchall()
            return [(old, id) for old, id, now in rows if is_garbled(now) and not is_garbled(old)]
    return []


def is_garbled(record: bytes) -> bool:
    try:
        zlib.decompress(record)  # it ends with a checksum
    except (zlib.error, TypeError):
        return True
    return False


def _count(link: Connection) -> int:
    return int(link.execute("SELECT count(*) FROM rounds").fetchone()[0])


def _add_what_rounds_refer_to(link: Connection) -> None:
    """A round's record names its players and its game, should their own rows be lost."""
    orphans = link.execute(
        """SELECT player, board, coalesce(standing > 0 AND standing = score, 0), record FROM rounds
        WHERE player NOT IN (SELECT key FROM players) OR board NOT IN (SELECT id FROM boards)
        ORDER BY standing IS NULL"""
    )
    for player, board, lowest_wins, data in orphans.fetchall():
        with suppress(zlib.error, TypeError, UserError):  # another round may still tell
            record = decode_record(zlib.decompress(data), "")
            _insert(link, "players", (player, record.player))
            game = record.game.name, record.game.version
            _insert(link, "boards", (board, *game, LOST_TITLE, "{}", "points", lowest_wins, "{}"))
    link.execute("INSERT OR IGNORE INTO players SELECT player, player FROM rounds")
    unseated = link.execute(
        """SELECT rounds.id, record FROM rounds JOIN boards ON boards.id = board
        WHERE standing IS NULL AND rounds.id NOT IN (SELECT round FROM seats)"""
    )
    for number, data in unseated.fetchall():
        with suppress(zlib.error, TypeError, UserError):  # it is named when it is asked for
            put_seats(link, number, decode_record(zlib.decompress(data), ""))
