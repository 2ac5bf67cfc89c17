"""Goes through every file that a teacher has collected, also those in zips."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from msgspec import Struct

from launcher.contract.errors import UserError
from launcher.contract.translation import _
from launcher.storage.unpacker import (
    PUPILS_IN_A_CLASS,
    Unpacker,
    check_nesting,
    entries_of,
    is_zip,
    link_error,
    name_of,
    reason_for,
)


class Collected(Struct):
    """A file, or else a folder or a zip that cannot be opened."""

    name: Path  # as the teacher knows it, such as rendus.zip/Zoé/result.json
    path: Path  # where it can be read
    problem: str = ""


@contextmanager
def collected_at(path: Path) -> Iterator[list[Collected]]:
    """List the files at a path, at any depth. Those from zips last until the block ends."""
    with TemporaryDirectory(prefix="borne-", ignore_cleanup_errors=True) as scratch:
        yield list(_walk(path, path, scratch, None, 0))


def _walk(
    path: Path, name: Path, scratch: str, unpacker: Unpacker | None, nesting: int
) -> Iterator[Collected]:
    """List the files at a path. `unpacker` counts for the hand-in that it is in, if it is in one.

    A zip's `nesting` is 0 for the whole class, 1 for a hand-in, and more inside a hand-in.
    """
    try:
        if is_zip(path):
            check_nesting(nesting)
            own = unpacker or Unpacker(1 if nesting else PUPILS_IN_A_CLASS)
            folder = Path(mkdtemp(dir=scratch))
            if not own.unzip(path, folder):
                raise UserError(_("It is empty."))
            yield from _walk(folder, name, scratch, own if nesting else None, nesting + 1)
        elif path.is_dir():
            for entry in entries_of(path):
                inner_name = name / name_of(entry)
                if entry.is_symlink() and entry.is_dir():  # it might lead round in a circle
                    yield Collected(inner_name, entry, str(link_error(entry.name)))
                else:
                    yield from _walk(entry, inner_name, scratch, unpacker, max(nesting, 1))
        else:
            yield Collected(name, path)
    except (UserError, OSError) as error:
        yield Collected(name, path, reason_for(error, name.name))
