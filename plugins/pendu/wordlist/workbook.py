"""Turns the sheets of an .xlsx or .ods workbook into text, which is then read like any list."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from launcher import read_workbook

ZIP = b"PK\3\4"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # an .xls, or the wrapping of an .xlsx that has a password


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLD_OFFICE))


def sheets_of(file: str | Path) -> dict[str, str]:
    """Give the text of the visible sheets that hold something, by name."""
    texts = {name: _as_text(rows) for name, rows in read_workbook(file).items()}
    return {name: text for name, text in texts.items() if text.strip(';"\n')}


def _as_text(rows: Iterable[Sequence[object]]) -> str:
    """Write each row as one line, so that a message gives its number."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";", lineterminator="\n")
    writer.writerows([_as_cell(value) for value in row] for row in rows)
    return text.getvalue()


def _as_cell(value: object) -> str:
    if isinstance(value, bool | float):
        return f"{value:.15g}"  # 3 and not 3.0; 1 and not "True", which would be played
    return " ".join(str(value).split())
