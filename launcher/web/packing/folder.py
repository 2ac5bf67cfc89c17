"""Tells which files of a plugin's folder are for players, and so go into a page."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from launcher.contract.errors import UserError
from launcher.storage.history.record_file import read_record

TOOLS = ".* venv node_modules pyproject.toml ruff.toml"
TESTS = "tests test_*.py conftest.py"
LEFT_OVERS = "__pycache__ *.pyc *~ *.bak *.egg-info *.html *.sqlite3 thumbs.db desktop.ini"
DOCUMENTS = "*.pdf *.doc *.docx *.odt *.rtf *.ppt *.pptx *.odp"  # such as a pupil's report
NOT_FOR_PLAYERS = f"{TOOLS} {TESTS} {LEFT_OVERS} {DOCUMENTS}".split()
MARKS = re.compile(rb"(Rank\W+Player|Rang\W+Joueur)\W+Score")  # the header of `results --csv`


def files_under(path: Path) -> Iterator[Path]:
    """A link that leads out of it is not followed."""
    if path.is_file() and not _holds_scores(path):
        yield path
    for parent, folders, names in os.walk(path):
        folders[:] = sorted(filter(_is_for_players, folders))
        for file in (Path(parent, name) for name in sorted(filter(_is_for_players, names))):
            if file.is_file() and file.resolve().is_relative_to(path.resolve()):
                yield from files_under(file)


def _is_for_players(name: str) -> bool:
    return not any(fnmatchcase(name.lower(), pattern) for pattern in NOT_FOR_PLAYERS)


def _holds_scores(file: Path) -> bool:
    """A record, or what `results` writes. Either has a player's name."""
    if file.suffix.lower() == ".csv":
        with file.open("rb") as sheet:
            return bool(MARKS.search(sheet.readline(100)))
    with suppress(UserError):  # it is something else
        return file.suffix.lower() == ".json" and bool(read_record(file))
    return False
