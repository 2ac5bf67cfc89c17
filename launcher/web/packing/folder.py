"""Tells which files of a plugin's folder are for players, and so go into a page."""

import os
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

TOOLS = ".* venv node_modules pyproject.toml ruff.toml"
TESTS = "tests test_*.py conftest.py"
LEFT_OVERS = "__pycache__ *.pyc *~ *.bak *.egg-info *.html *.sqlite3 thumbs.db desktop.ini"
DOCUMENTS = "*.pdf *.doc *.docx *.odt *.rtf *.ppt *.pptx *.odp"  # such as a pupil's report
NOT_FOR_PLAYERS = f"{TOOLS} {TESTS} {LEFT_OVERS} {DOCUMENTS}".split()


def files_under(path: Path) -> Iterator[Path]:
    """A link that leads out of it is not followed."""
    if path.is_file():
        yield path
    for parent, folders, names in os.walk(path):
        folders[:] = sorted(filter(_is_for_players, folders))
        files = (Path(parent, name) for name in sorted(filter(_is_for_players, names)))
        yield from (
            one for one in files if one.is_file() and one.resolve().is_relative_to(path.resolve())
        )


def _is_for_players(name: str) -> bool:
    return not any(fnmatchcase(name.lower(), pattern) for pattern in NOT_FOR_PLAYERS)
