"""Measures a workbook before calamine opens it.

Calamine makes room for every cell up to the furthest one, and copies a text for each cell that
repeats it. A file of 2 KB can so ask for more memory than there is, which ends the process.
"""

import io
import re
import zlib
from pathlib import Path
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile

from python_calamine import PasswordError

from launcher.contract.errors import UserError
from launcher.contract.translation import _

LARGEST_UNPACKED_MB = 32
MOST_CELLS = 1_000_000  # from A1 to the last filled row and column, in all sheets together
MOST_CHARACTERS = 4_000_000
MANIFEST = "META-INF/manifest.xml"  # of an .ods
# What zipfile, expat and int() raise for a broken file.
DAMAGE = BadZipFile, zlib.error, EOFError, RuntimeError, expat.ExpatError, ValueError, LookupError


def check_size(data: bytes, file: str | Path) -> None:
    """Refuse a workbook that is too large. May also raise PasswordError, or one of DAMAGE."""
    with ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED_MB * 2**20:
            message = _("{file} is too large: the limit is {count} MB once unpacked.")
            raise UserError(message.format(file=file, count=LARGEST_UNPACKED_MB))
        names = archive.namelist()
        if not {"xl/workbook.xml", MANIFEST} & set(names):
            raise BadZipFile(_("it is neither .xlsx nor .ods"))
        if MANIFEST in names and b"encryption-data" in part_of(archive, MANIFEST):
            raise PasswordError
        size = Size()
        # The shared texts come first, since the sheets refer to them.
        for name in sorted(names, key=lambda name: "sharedstrings" not in name.lower()):
            if name.lower().endswith(".xml") and archive.getinfo(name).file_size:
                size.add_part(part_of(archive, name))
    if size.cells > MOST_CELLS:
        message = _(
            "{file} is too large: the limit is {count} cells, from A1 to the last filled one."
        )
        raise UserError(message.format(file=file, count=MOST_CELLS))
    if size.characters > MOST_CHARACTERS:
        message = _("{file} is too large: the limit is {count} characters in its cells.")
        raise UserError(message.format(file=file, count=MOST_CHARACTERS))


def part_of(archive: ZipFile, name: str) -> bytes:
    """Unpack no more of a part than the size that it declares, which has been checked."""
    with archive.open(name) as part:
        return part.read(archive.getinfo(name).file_size)


class Size:
    """Counts cells and characters, from the tags of both formats. The short ones are .xlsx's."""

    def __init__(self) -> None:
        self.cells = self.characters = 0
        self.shared: list[int] = []  # the length of each text that .xlsx cells refer to
        self.row = self.column = 0  # where the current cell ends
        self.height = self.width = 0  # of the current sheet, as far as it is filled
        self.rows = self.columns = 1  # how many times .ods repeats the current cell
        self.length, self.digits = 0, ""  # of the current text
        self.is_shared = self.is_filled = False

    def add_part(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self.start, self.end
        parser.CharacterDataHandler = self.text
        parser.Parse(xml, True)

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "sheetData" | "table":
                self.row = self.height = self.width = 0
            case "row" | "table-row":
                self.rows = _count(attributes, "table:number-rows-repeated")
                self.row, self.column = int(attributes.get("r", self.row + self.rows)), 0
            case "si" | "c" | "table-cell" | "covered-table-cell":
                self.columns = _count(attributes, "table:number-columns-repeated")
                self.column += self.columns
                if "r" in attributes:
                    self.row, self.column = _position(attributes["r"])
                self.length, self.digits = len(attributes.get("office:string-value", "")), ""
                self.is_shared = attributes.get("t") == "s"
                self.is_filled = any(
                    name.startswith(("office:", "table:formula")) for name in attributes
                )
            case "v" | "is":
                self.is_filled = True
            case "s" | "p":  # spaces, or a line break
                self.length += _count(attributes, "text:c")

    def text(self, text: str) -> None:
        self.length += len(text)
        self.digits = (self.digits + text.strip())[:20]

    def end(self, tag: str) -> None:
        match tag.rpartition(":")[2]:
            case "si":
                self.shared.append(self.length)
            case "c" | "table-cell" | "covered-table-cell" if self.is_filled:
                is_reference = self.is_shared and self.digits
                length = self.shared[int(self.digits)] if is_reference else self.length
                self.characters += length * self.rows * self.columns
                self.height, self.width = max(self.height, self.row), max(self.width, self.column)
            case "sheetData" | "table":
                self.cells += self.height * self.width
                self.height = self.width = 0


def _count(attributes: dict[str, str], name: str) -> int:
    return max(1, int(attributes.get(name, 1)))


def _position(reference: str) -> tuple[int, int]:
    """Give the row and column of a reference: 12 and 28 for "AB12"."""
    letters = re.sub(r"\d", "", reference[:20]).upper()
    column = 0
    for letter in letters:
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(reference[len(letters) :]), column
