"""Writes a table for a spreadsheet: no text turns into a formula, a number or a date."""

import csv
import hashlib
import io
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from anyascii import anyascii

from launcher.contract.errors import UserError
from launcher.contract.files import write_file
from launcher.contract.translation import _, language
from launcher.storage import folders
from launcher.storage.text import read_bytes

FORMULA_STARTS = tuple("=+-@＝＋－＠")
TRUTH_VALUES = ("true", "false", "vrai", "faux")
# What a spreadsheet accepts after a digit, as in 1e5, 3 pm and 5 €, which is 5 EUR in ASCII
NUMBER_WORD = re.compile("(?<=[0-9]) ?(e|t|[ap]m?|eur)(?![a-z])")
MONTHS = """january february march april may june july august september october november december
    janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre"""
PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})([.,][0-9]+)?")


class Figure(str):
    """A text that the spreadsheet may take for a number, if it is a plain one."""


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """Encode rows for Excel, which needs a byte order mark, and the separator of its language."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if language() == "fr" else ",")
    for row in rows:
        writer.writerow([_as_text(cell) if _is_text(cell) else cell for cell in row])
    return text.getvalue().encode("utf-8-sig", "replace")


def _is_text(cell: object) -> bool:
    if isinstance(cell, Figure):
        return not PLAIN_NUMBER.fullmatch(cell)
    return isinstance(cell, str)


def _as_text(cell: object) -> str:
    """Add the apostrophes that keep a cell a text, even if it is cut at the other separator."""
    text = " ".join(str(cell).split())
    for start in FORMULA_STARTS:
        for before in (",", ";", ", ", "; ", '"'):
            text = text.replace(before + start, f"{before}'{start}")
    return "'" + text if text.startswith(FORMULA_STARTS) or _looks_like_a_value(text) else text


def _looks_like_a_value(text: str) -> bool:
    """Whether a spreadsheet would convert a text, such as 007, 3-4, 1e5, TRUE or "Mai 2"."""
    text = anyascii(text).lower()
    words = re.findall("[a-z]+", NUMBER_WORD.sub("", text))
    is_number_or_date = any(map(str.isdigit, text)) and all(map(_is_month, words))
    return is_number_or_date or text in TRUTH_VALUES


def _is_month(word: str) -> bool:
    return len(word) >= 3 and any(month.startswith(word) for month in MONTHS.split())


def check_replaceable(file: Path) -> None:
    """Refuse a file that holds anything but what `save` once wrote, such as marks added to it."""
    if file.exists() and file.stat().st_size and not _receipt(read_bytes(file)).exists():
        message = _("{file} exists, and is not as Borne wrote it. Choose another name.")
        raise UserError(message.format(file=file))


def save(file: Path, rows: Iterable[Sequence[object]]) -> None:
    """Write the table, and note that it is ours to replace."""
    check_replaceable(file)
    data = as_csv(rows)
    write_file(file, data)
    with suppress(OSError):  # without its receipt, the next table only needs another name
        _receipt(data).parent.mkdir(parents=True, exist_ok=True)
        _receipt(data).touch()


def _receipt(data: bytes) -> Path:
    """Give the path of the empty file that says that we wrote this table. Its name is a digest."""
    return folders.data() / "written" / hashlib.sha256(data).hexdigest()
