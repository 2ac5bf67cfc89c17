"""The SQLite file. Each use is one transaction, which first creates, upgrades or repairs it."""

import os
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from sqlite3 import Connection
from typing import Any, TypeVar

import msgspec

from launcher.contract.translation import _
from launcher.storage.history.migrations import FORMAT, format_of, migrate
from launcher.storage.history.salvage import find_mends, put_mends, salvage
from launcher.storage.history.sqlite_file import (
    IN_MEMORY,
    Damaged,
    check_pages,
    connected,
    copy_to,
    is_damage,
    is_lock,
)
from launcher.storage.notices import Notices
from launcher.storage.text import MB

WAIT_SECONDS = 5.0  # for another launcher to end its write
LARGE_FILE = 4 * MB
LARGE_BACKUP_SECONDS = 600  # between two backups of a large file
IMPLAUSIBLE_FORMAT = 100  # from this one on, the number is taken for damage
FAILURES = (sqlite3.Error, OSError, UnicodeDecodeError)

T = TypeVar("T")


class NewerFormat(Exception):
    """The file is of a format that this release does not know."""


def check_format(link: Connection) -> int:
    """Give the file's format, or raise NewerFormat or Damaged."""
    version = format_of(link)
    if FORMAT < version < IMPLAUSIBLE_FORMAT:
        raise NewerFormat(_("it comes from a newer version of Borne"))
    if not 1 <= version <= FORMAT:  # 0 too: a new file is only ever put in place whole
        raise Damaged
    return version


class Database:
    """Reads and writes the file, and turns each failure into a notice.

    Each call has its own connection, so any thread may call.
    """

    def __init__(self, path: Path, notices: Notices) -> None:
        self.path, self.notices = path, notices
        self.backup = self._beside("backup")
        self.wait = WAIT_SECONDS
        self.read_failed = False  # whether the last read has failed
        # It is given each write that is done. A page repeats them if another tab has come between.
        self.on_write: Callable[[Callable[[Connection], Any]], None] = lambda work: None
        self._locked = False  # whether the last use has met a lock
        self._changed = False  # since the last backup

    def look_up(self, work: Callable[[Connection], T]) -> T | None:
        """Do work that only reads, in one transaction. Gives None if there is nothing to read."""
        self.read_failed = False
        try:
            if os.path.exists(self.path):
                return self._run(work, writing=False)
        except NewerFormat:
            pass  # `_run` has said so, and there is nothing to try again
        except FAILURES as error:
            message = _("{file} cannot be read: {reason}.")
            message = message.format(file=self.path, reason=reason_for(error))
            self.notices.replace(self.path, [message])
            self.read_failed = True
        return None

    def read(self, row_type: type[T], query: str, *values: object) -> list[T]:
        """Give a query's rows, checked against a type: SQLite sees no damage inside a value."""
        rows = []
        for row in self.look_up(lambda link: link.execute(query, values).fetchall()) or []:
            try:
                rows.append(msgspec.convert(row, row_type, strict=False))
            except (msgspec.DecodeError, ValueError):
                self.notice_damaged_row()
        return rows

    def read_first(self, row_type: type[T], query: str, *values: object) -> T | None:
        rows = self.read(row_type, query, *values)
        return rows[0] if rows else None

    def try_reading_again(self) -> None:
        """Take away the notice of a failed read, if the file has become readable."""
        self.notices.replace(self.path, [])
        self.read(tuple[int], "PRAGMA user_version")

    def notice_damaged_row(self) -> None:
        self.notices.add(
            _("{file} holds a damaged entry, which is skipped.").format(file=self.path)
        )

    def write(self, work: Callable[[Connection], T]) -> T | None:
        """Do the work in one transaction, and give its result. Gives None if that has failed."""
        try:
            if not os.path.exists(self.path):
                self._create()
            result = self._run(work, writing=True)
        except NewerFormat:
            return None
        except FAILURES as error:
            self.notices.not_saved(self.path, reason_for(error))
            return None
        self.notices.saved(self.path)
        self.on_write(work)
        self._changed = True
        return result

    def back_up(self, if_cheap: bool = False) -> None:
        """Back the file up if it has changed. With `if_cheap`, a large one is copied seldom."""
        trouble = []
        try:
            can_wait = if_cheap and self._is_large_with_a_recent_backup()
            if self._changed and not can_wait:
                self.mend_records()
                self._run(lambda link: copy_to(link, self.backup), writing=False)
                self._changed = False
        except (NewerFormat, *FAILURES) as error:
            message = _("{file} cannot be written: {reason}.")
            trouble = [message.format(file=self.backup, reason=reason_for(error))]
        self.notices.replace(self.backup, trouble)

    def compact(self) -> None:
        """Write the file afresh: deleted rows may linger in its free pages, and between rows."""
        try:
            with connected(self.path, self.wait) as link:
                link.execute("VACUUM")
        except FAILURES as error:
            self.notices.name_left(self.path, reason_for(error))

    def old_copies(self) -> list[Path]:
        """List what upgrades, deletions, repairs and unfinished writes have left beside it."""
        kinds = ("format", "backup", "damaged")
        patterns = [f"{self.path.stem}-{kind}-*{self.path.suffix}*" for kind in kinds]
        patterns.append(f".{self.path.stem}*.tmp*")
        return sorted(path for pattern in patterns for path in self.path.parent.glob(pattern))

    def mend_records(self) -> bool:
        """Take from the backup each record or autosave that is garbled. Says whether any was."""
        mends = find_mends(self.path, self.backup)
        return bool(mends and self.write(lambda link: put_mends(link, mends)))

    def set_wait(self, seconds: float) -> None:
        """Set how long to wait for a lock. A lock that lasts longer is not waited for again."""
        self.wait, self._locked = seconds, False

    def _is_large_with_a_recent_backup(self) -> bool:
        if not self.backup.exists() or self.path.stat().st_size < LARGE_FILE:
            return False
        return time.time() - self.backup.stat().st_mtime < LARGE_BACKUP_SECONDS

    def _run(self, work: Callable[[Connection], T], writing: bool) -> T:
        """Do the work. If the file proves damaged, repair it and try once more."""
        try:
            result = self._transaction(work, writing)
        except FAILURES as error:
            self._locked = is_lock(error)
            if not is_damage(error):
                raise
            self._repair()
            result = self._transaction(work, writing)
        self._locked = self._locked and not writing  # a lock may stop writers alone
        return result

    def _transaction(self, work: Callable[[Connection], T], writing: bool) -> T:
        with connected(self.path, 0 if self._locked else self.wait) as link:
            link.execute("BEGIN")
            if self._checked_format(link) < FORMAT:
                try:
                    self._upgrade(link)
                except FAILURES as error:
                    if writing or is_damage(error):
                        raise
                    return self._on_upgraded_copy(link, work)  # the disk is full, or read-only
            if writing:
                link.execute("ROLLBACK")  # SQLite does not wait to turn a reader into a writer
                link.execute("BEGIN IMMEDIATE")
                self._checked_format(link)
            return work(link)

    def _checked_format(self, link: Connection) -> int:
        try:
            return check_format(link)
        except NewerFormat:
            message = _("{file} comes from a newer version of Borne.").format(file=self.path)
            self.notices.add(message + " " + _("It is left untouched, and no round is saved."))
            raise

    def _upgrade(self, link: Connection) -> None:
        """Keep a copy of the file, bring it to today's format, and back it up."""
        copy_to(link, self._beside(f"format-{format_of(link)}"))
        link.execute("ROLLBACK")
        mends = find_mends(self.path, self.backup)  # the backup is about to be replaced
        link.execute("BEGIN IMMEDIATE")
        migrate(link)
        put_mends(link, mends)
        link.execute("COMMIT")
        link.execute("BEGIN")
        copy_to(link, self.backup)

    def _on_upgraded_copy(self, link: Connection, work: Callable[[Connection], T]) -> T:
        """Read an older file that cannot be upgraded, through a copy in memory."""
        link.rollback()
        link.execute("BEGIN")
        format_of(link)  # takes the reader's lock, for which backup() would wait for ever
        with connected(IN_MEMORY) as copy:
            link.backup(copy)
            migrate(copy)
            return work(copy)

    def _create(self) -> None:
        with self._exclusive(), connected(IN_MEMORY) as new:
            if not self.path.exists():
                if self.backup.exists():  # of a database that was deleted, perhaps by mistake
                    self.backup.rename(self._beside(f"backup-{_unique_date()}"))
                migrate(new)
                self._put_in_place(new)

    def _repair(self) -> None:
        """Put the damaged file aside, and in its place a new one with all that can be saved."""
        with self._exclusive(), connected(IN_MEMORY) as new:
            if self._is_sound():  # another launcher has just repaired it
                return
            aside = self._beside(f"damaged-{_unique_date()}")
            try:
                shutil.copyfile(self.path, aside)
                kept, restored = salvage(aside, self.backup, new)
                new.execute("INSERT INTO repairs VALUES (?, ?, ?)", (aside.name, kept, restored))
                self._put_in_place(new)
            except BaseException:
                aside.unlink(missing_ok=True)  # the damaged file is still in its place
                raise
            self.notices.repaired = True
            copy_to(new, self.backup)

    def _is_sound(self) -> bool:
        try:
            with connected(self.path, self.wait) as link:
                self._checked_format(link)
                check_pages(link)
        except FAILURES as error:
            if not is_damage(error):
                raise
            return False
        return True

    def _put_in_place(self, new: Connection) -> None:
        journal = Path(f"{self.path}-journal")
        if journal.exists():  # SQLite would play it back into the new file
            journal.rename(f"{self._beside(f'damaged-{_unique_date()}')}-journal")
        copy_to(new, self.path)

    @contextmanager
    def _exclusive(self) -> Iterator[None]:
        """Keep other launchers out while the file is replaced: SQLite's own locks cannot."""
        from filelock import FileLock  # slow to import

        self.path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self.path.with_suffix(".lock"), timeout=self.wait):
            yield

    def _beside(self, kind: str) -> Path:
        return self.path.with_stem(f"{self.path.stem}-{kind}")


def _unique_date() -> str:
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"


def reason_for(error: Exception) -> object:
    """Say why a file cannot be used, in words that fit inside a message."""
    if is_lock(error):
        return _("another program is using it")
    return getattr(error, "strerror", None) or error
