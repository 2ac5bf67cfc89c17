"""Opening, checking and copying a SQLite file."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

IN_MEMORY = ":memory:"


class Damaged(sqlite3.DatabaseError):
    """Damage that SQLite itself raises no error for."""


@contextmanager
def connected(path: Path | str, wait: float = 0) -> Iterator[sqlite3.Connection]:
    """Open a file. A transaction begun in the block is committed at its end, or undone on error."""
    link = sqlite3.connect(path, timeout=wait, isolation_level=None)
    link.text_factory = lambda data: data.decode(errors="replace")
    with closing(link), link:
        link.execute("PRAGMA secure_delete = ON")  # or a repair could find deleted rounds
        yield link


def is_damage(error: Exception) -> bool:
    """Whether the file's bytes are wrong. A lock, a full disk or a wrong query is no damage."""
    return (
        _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or isinstance(error, Damaged | UnicodeDecodeError)  # SQLite quotes the garbled bytes
        or str(error) == "unsupported file format"
    )


def is_lock(error: Exception) -> bool:
    return _code(error) == sqlite3.SQLITE_BUSY


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF  # the higher bits only give details


def check_pages(link: sqlite3.Connection) -> None:
    """Have SQLite look at the whole file, and raise Damaged if it finds anything wrong."""
    if link.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise Damaged


def copy_to(link: sqlite3.Connection, target: Path) -> None:
    """Copy a database to a file, all or nothing. A damaged copy never replaces the file."""
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        with connected(draft) as copy:
            link.backup(copy)
            check_pages(copy)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
