"""Takes a rename or a removal to the old copies of the database, which keep all the rest."""

from collections.abc import Collection
from pathlib import Path
from sqlite3 import Connection

from msgspec.structs import replace

from launcher.contract.translation import _
from launcher.storage.history.database import FAILURES, Database, Newer, check_format, reason_for
from launcher.storage.history.renaming import NameChange, change_name, has_player
from launcher.storage.history.salvage import salvage_alone
from launcher.storage.history.sqlite_file import (
    IN_MEMORY,
    check_pages,
    connected,
    copy_to,
    is_damage,
)


def change_copies(database: Database, change: NameChange, solo_rounds: Collection[str]) -> None:
    """`solo_rounds` are the tokens of the player's own, by which a copy's older name is found."""
    for path in database.old_copies():
        try:
            if path.suffix == database.path.suffix:
                _change_copy(path, database.backup, change, solo_rounds)
            elif change.new is None:  # a journal or a draft: pages of a write that never ended
                path.unlink(missing_ok=True)
        except (Newer, *FAILURES) as error:
            message = _("{file} may still hold the name, since it cannot be changed ({reason}).")
            database.notices.add(message.format(file=path, reason=reason_for(error)))


def _change_copy(
    path: Path, backup: Path, change: NameChange, solo_rounds: Collection[str]
) -> None:
    with connected(IN_MEMORY) as copy:
        _load(path, backup, copy)
        if check_format(copy) == 1:  # it has no table of seats, and is to stay in its format
            copy.execute("CREATE TEMP TABLE seats (round, number, kind, who)")
        name = _name_in(copy, solo_rounds) or change.old
        if change.new is None or has_player(copy, name):
            change_name(copy, replace(change, old=name))
        copy.execute("VACUUM")  # deleted rows may linger in the unused parts of a page
        copy_to(copy, path)


def _load(path: Path, backup: Path, copy: Connection) -> None:
    """Of a damaged file, every row that can be read: its other bytes cannot be told apart."""
    try:
        with connected(path) as source:
            source.execute("BEGIN")
            check_format(source)
            check_pages(source)
            source.backup(copy)
    except FAILURES as error:
        if not is_damage(error):
            raise
        salvage_alone(path, backup, copy)


def _name_in(copy: Connection, solo_rounds: Collection[str]) -> str | None:
    """Release 2.0 renamed a player without telling the copies."""
    rows = copy.execute("SELECT token, name FROM rounds JOIN players ON key = player").fetchall()
    return next((name for token, name in rows if token in solo_rounds), None)
