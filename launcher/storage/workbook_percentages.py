"""Finds the cells that a workbook shows as percentages. Calamine only gives 0.5 for 50%."""

import io
import re
from collections import defaultdict
from itertools import product
from pathlib import PurePosixPath
from zipfile import ZipFile

from launcher.storage.workbook_size import MANIFEST, Size, part_of

BUILT_IN_FORMATS = {"9", "10"}  # the numbers of "0%" and "0.00%" in an .xlsx
LITERAL_TEXT = re.compile(r'"[^"]*"|\\.')  # in a format. A % sign in it multiplies nothing.
XLSX_INDEXES = ("xl/styles.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels")


def find_percentages(data: bytes) -> dict[str, set[tuple[int, int]]]:
    """Give the row and column of each, from 0, by its sheet's name. Call `check_size` first."""
    finder = PercentageFinder()
    with ZipFile(io.BytesIO(data)) as archive:
        names = archive.namelist()
        if MANIFEST in names and b"percentage" in (content := part_of(archive, "content.xml")):
            finder.add_part(content)
        for name in XLSX_INDEXES:
            if name in names:
                finder.add_part(part_of(archive, name))
        for name in names if any(finder.styles) else []:
            if sheet := finder.sheets_by_file.get(PurePosixPath("/", name)):
                finder.sheet = sheet
                finder.add_part(part_of(archive, name))
    return finder.found


class PercentageFinder(Size):
    """Follows the cells as `Size` does. An .ods cell tells its type, and an .xlsx one its style."""

    def __init__(self) -> None:
        super().__init__()
        self.found: dict[str, set[tuple[int, int]]] = defaultdict(set)
        self.formats = set(BUILT_IN_FORMATS)
        self.styles: list[bool] = []  # whether each is a percentage
        self.sheets_by_id: dict[str, str] = {}
        self.sheets_by_file: dict[PurePosixPath, str] = {}  # by its whole path in the zip
        self.sheet, self.is_percentage = "", False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        super().start(tag, attributes)
        local = {name.rpartition(":")[2]: value for name, value in attributes.items()}
        match tag.rpartition(":")[2]:
            case "numFmt" if "%" in LITERAL_TEXT.sub("", local["formatCode"]):
                self.formats.add(local["numFmtId"])
            case "cellXfs":  # the styles that cells refer to start here
                self.styles = []
            case "xf":
                self.styles.append(local.get("numFmtId") in self.formats)
            case "sheet":
                self.sheets_by_id[local["id"]] = local["name"]
            case "Relationship" if sheet := self.sheets_by_id.get(local["Id"]):
                self.sheets_by_file[PurePosixPath("/xl", local["Target"])] = sheet
            case "c":
                style = int(local.get("s", 0))
                self.is_percentage = style < len(self.styles) and self.styles[style]
            case "table":
                self.sheet = local.get("name", "")
            case "table-cell" | "covered-table-cell":
                self.is_percentage = attributes.get("office:value-type") == "percentage"

    def end(self, tag: str) -> None:
        is_cell = tag.rpartition(":")[2] in ("c", "table-cell", "covered-table-cell")
        if is_cell and self.is_filled and self.is_percentage:
            rows = range(self.row - self.rows, self.row)
            columns = range(self.column - self.columns, self.column)
            self.found[self.sheet].update(product(rows, columns))
