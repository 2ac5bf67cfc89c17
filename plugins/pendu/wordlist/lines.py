"""Cuts a text into lines, and a line into cells."""

import csv
import re
from collections.abc import Iterator

from msgspec import Struct

BREAKS = "\n\v\f\u2028\u2029"  # word processors have their own
# A spreadsheet puts quotes around a cell that holds a line break.
QUOTED_CELL = r'(?<![^;,|\t\n])"(?:[^"]|""){0,1000}"(?![^;,|\t\n])'
LINE = re.compile(rf'((?:[^"{BREAKS}]+|{QUOTED_CELL}|")*+)[{BREAKS}]?')
HAS_CONTENT = re.compile(r"[^\W_]|\ufffd")  # blank lines and dividers have none
BULLET = re.compile(r"\s*+(?:(?P<sign>[-–—•·▪◦●\uf0b7]|\*(?!\*)|o(?=\t))|\d++[.)]|\d++ ?[-–] )")

SEPARATORS = {  # as a header writes each
    "\t": re.compile(r"\t"),
    "|": re.compile(r"\|"),
    ";": re.compile(";"),
    " : ": re.compile(r"\s?:(?!\W*$)"),
    " = ": re.compile("=>?|→|->"),
    " - ": re.compile(r"\s[-–—:]\s|(?<=\w) {3,}+(?=\w)"),
    ",": re.compile(","),
}
MOST_COLUMNS = 100


class Line(Struct):
    number: int
    text: str
    after_gap: bool  # it is the first, or follows a blank line or a divider
    has_bullet: bool = False


class Unclear(Exception):
    """The list can be read in two ways."""

    def __init__(self, line: Line, reason: str) -> None:
        self.line, self.reason = line.number, reason


def lines_of(whole: str) -> Iterator[Line]:
    """Yield the lines that hold something, without their bullets or numbers."""
    number, after_gap = 1, True
    for match in LINE.finditer(whole):
        line = Line(number, match[1], after_gap)
        number += 1 + line.text.count("\n")
        if line.text.isalpha():  # the quick way, for a dictionary
            after_gap = False
            yield line
            continue
        line.text = line.text.replace("\n", " ")  # within a quoted cell
        if bullet := BULLET.match(line.text):
            line.text, line.has_bullet = line.text[bullet.end() :], bool(bullet["sign"])
        line.text = line.text.lstrip(" ").rstrip(" \xa0\t;,|")
        after_gap = not HAS_CONTENT.search(line.text) or line.text.startswith("sep=")
        if not after_gap:
            yield line


def separator_in(text: str) -> str:
    """Find a line's separator: a tab if it has one, or else its first separator, or else ""."""
    text = re.sub('"[^"]*"', "quoted", text[:1000].strip().lstrip(";,"))
    matches = {name: pattern.search(text) for name, pattern in SEPARATORS.items()}
    places = {name: match.start() for name, match in matches.items() if match}
    return "\t" if "\t" in places else min(places, key=lambda name: places[name], default="")


def cells_of(text: str, separator: str, most: int = MOST_COLUMNS) -> list[str]:
    """Cut a line into at most so many cells: the last one takes the rest of it."""
    if '"' in text and len(separator) == 1 and len(text) < csv.field_size_limit():
        cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
        if len(cells) > most:
            cells[most - 1 :] = [separator.join(cells[most - 1 :])]
    elif separator and most > 1:
        cells = SEPARATORS[separator].split(text, most - 1)
    else:
        cells = [text]
    return [cell.strip() for cell in cells]
