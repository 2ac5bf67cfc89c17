"""What a page has written, and the browser has not stored yet.

The browser stores slowly, and drops what it has begun when the tab closes. So a closing page
leaves a note of what is not stored, which is small enough for a place that is written at once.
"""

import base64
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from sqlite3 import Connection

import msgspec
from msgspec import Struct

from launcher.storage.history.database import Database
from launcher.storage.history.transfer import Changes, apply_changes, changes_since, take_inventory
from launcher.storage.text import KB

LARGEST_NOTED_FILE = 256 * KB  # a site has about 5 MB for all its notes


class Note(Struct):
    """What a closing tab leaves for the next one."""

    changes: Changes  # of the database
    files: dict[str, bytes]  # the others, by their path


class Journal:
    """Follows the writes that the browser has not stored, to repeat them or to note them."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._writes: list[Callable[[Connection], object]] = []
        database.on_write = self._writes.append
        self._stored = take_inventory(database)
        self._storing, self._writes_storing = self._stored, 0

    def begin_storing(self, has_changes: bool) -> None:
        """Remember the state of the files, as they are being given to the browser."""
        self._storing = take_inventory(self._database) if has_changes else self._stored
        self._writes_storing = len(self._writes)

    def end_storing(self) -> None:
        """Forget the writes that the browser has now stored."""
        self._stored = self._storing
        del self._writes[: self._writes_storing]

    def write_again(self) -> None:
        """Make our writes again, on a database that another tab has stored in place of ours."""
        self._stored = take_inventory(self._database)
        writes = self._writes.copy()
        self._writes.clear()
        for work in writes:
            self._database.write(work)
        self._database.back_up(if_cheap=True)  # theirs may hold a player whom we have removed

    def note(self, changed_files: Iterable[Path]) -> str:
        """Give all that is not stored, as a text for `apply_note`."""
        files = {str(file): file.read_bytes() for file in changed_files if _fits_in_a_note(file)}
        note = Note(changes_since(self._database, self._stored), files)
        return base64.b64encode(zlib.compress(msgspec.json.encode(note))).decode()

    def apply_note(self, text: str) -> None:
        """Write what another tab has noted. Doing so twice does no harm."""
        note = msgspec.json.decode(zlib.decompress(base64.b64decode(text)), type=Note)
        apply_changes(self._database, note.changes)
        for path, data in note.files.items():
            Path(path).parent.mkdir(parents=True, exist_ok=True)
            Path(path).write_bytes(data)


def _fits_in_a_note(file: Path) -> bool:
    """Whether a file is noted whole. Of the database, only the changes are."""
    is_database = file.suffix == ".sqlite3"
    return not is_database and file.exists() and file.stat().st_size <= LARGEST_NOTED_FILE
