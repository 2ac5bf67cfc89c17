"""Turns the sheets of an .xlsx or .ods workbook into text, which is then read like any list."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

from launcher import UserError, _

ZIP = b"PK\3\4"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # an .xls, or the wrapping of an .xlsx that has a password


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLD_OFFICE))


def sheets_of(data: bytes, file: str | Path) -> dict[str, str]:
    """Give the text of the visible sheets that hold something, by name."""
    # Imported here, so that a list in a text file does not wait for them.
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

    from .workbook_size import DAMAGE, check_size

    locked = _(
        "{file} has a password or an old format: save it as .xlsx or .ods, with no password."
    )
    if data.startswith(OLD_OFFICE):
        raise UserError(locked.format(file=file))
    try:
        check_size(data, file)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        visible = SheetVisibleEnum.Visible
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == visible]
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
        texts = {sheet.name: _as_text(sheet.to_python(skip_empty_area=False)) for sheet in sheets}
    except PasswordError:
        raise UserError(locked.format(file=file)) from None
    except (CalamineError, *DAMAGE) as error:
        message = _("{file} is a damaged workbook, or another binary file ({reason}).")
        raise UserError(message.format(file=file, reason=str(error)[:100])) from None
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
