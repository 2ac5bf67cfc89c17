"""Reading the cells of an .xlsx or .ods file."""

import io
from pathlib import Path
from typing import Any

from launcher.contract.errors import UserError
from launcher.contract.translation import _
from launcher.storage.text import MB, read_bytes

OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # how an .xls starts, and an .xlsx that has a password


def read_workbook(path: str | Path, limit: int = 16 * MB) -> dict[str, list[list[Any]]]:
    """Give the rows of each visible sheet, from A1 on, by the sheet's name. An empty cell is "".

    A percentage is a text, such as "50%".
    Raises UserError if the file is missing, damaged, locked or too large.
    """
    # Imported here, since they are slow to load, and most plugins read no workbook.
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

    from launcher.storage.workbook_percentages import find_percentages
    from launcher.storage.workbook_size import DAMAGE, check_size

    data = read_bytes(path, limit)
    locked = _(
        "{file} has a password or an old format: save it as .xlsx or .ods, with no password."
    )
    if data.startswith(OLD_OFFICE):
        raise UserError(locked.format(file=path))
    try:
        check_size(data, path)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        visible = SheetVisibleEnum.Visible
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == visible]
        sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
        cells = {sheet.name: sheet.to_python(skip_empty_area=False) for sheet in sheets}
        percentages = find_percentages(data)
        for name, rows in cells.items():
            _show_percentages(rows, percentages.get(name, set()))
        return cells
    except PasswordError:
        raise UserError(locked.format(file=path)) from None
    except (CalamineError, *DAMAGE) as error:
        message = _("{file} is a damaged workbook, or another binary file ({reason}).")
        raise UserError(message.format(file=path, reason=str(error)[:100])) from None


def _show_percentages(rows: list[list[Any]], positions: set[tuple[int, int]]) -> None:
    for row, cells in enumerate(rows if positions else []):
        for column, value in enumerate(cells):
            if (row, column) in positions and isinstance(value, float):
                cells[column] = f"{100 * value:.15g}%"
