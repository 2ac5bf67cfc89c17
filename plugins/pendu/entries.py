"""Cuts the text of a word list into entries, in whichever way it was laid out."""

import re
from collections.abc import Iterator

from launcher import _

from . import columns
from .columns import Entry, Line

HEADER_WITHIN = 5  # lines
TITLE = re.compile(
    r"\b(liste? (de|des|of)|mots|words|word ?list|vocabula(ire|ry))\b", re.IGNORECASE
)
HAS_CONTENT = re.compile(r"[^\W_]|\ufffd")  # blank lines and dividers have none
# What a word processor leaves: its own line breaks, bullets and numbers.
LINE_BREAK = re.compile("[\v\f\u2028\u2029]")
BULLET = re.compile(r"^[ \t]*+(?:[-–—•*·▪\uf0b7]|o(?=\t)|\d++[.)])[ \t]*", re.MULTILINE)
TYPED_COLUMN = re.compile(r"(?<=\w)(?: [-–—:] | {3,}+)(?=\w)")


def entries_of(text: str) -> Iterator[Entry]:
    text = BULLET.sub("", LINE_BREAK.sub("\n", text))
    lines = [pair for pair in enumerate(text.split("\n"), 1) if HAS_CONTENT.search(pair[1])]
    if lines and lines[0][1].startswith("sep="):  # a spreadsheet's note to itself
        del lines[0]
    if len(TYPED_COLUMN.findall(text)) >= (len(lines) / 2 if lines[1:] else 2):
        lines = [(number, TYPED_COLUMN.sub("\t", line)) for number, line in lines]
        text += "\t"
    for index, (_number, line) in enumerate(lines[:HEADER_WITHIN]):
        header = columns.header_of(line)
        if header and (header.certain or (index == 0 and lines[1:])):
            yield from _titles(lines[: index if header.certain else 1])
            yield from columns.under_header(lines[index + 1 :], header)
            return
    if _starts_with_title(lines):
        yield from _titles([lines.pop(0)])
    separator = _separator(text, lines)
    if len(lines) == 1:
        yield from _one_line(lines[0], separator)
    elif separator:
        yield from columns.without_header(lines, separator)
    else:
        yield from ((number, line, "", "") for number, line in lines)


def _starts_with_title(lines: list[Line]) -> bool:
    if len(lines) < 2:
        return False
    (number, first), (next_number, second), rest = lines[0], lines[1], lines[1:]
    first = first.strip(' \t;,"')
    if re.search("[;\t,]", first):
        return False
    if TITLE.search(first) or first.lower() in columns.WORD_NAMES or first.endswith(":"):
        return True
    stands_out = first[:1].isupper() and (" " in first or second.strip()[:1].islower())
    only_gap = next_number > number + 1 and rest[-1][0] - next_number == len(rest) - 1
    over_one_line = len(rest) == 1 and len(second.split()) > 3
    over_columns = all(re.search("[;\t,]", line.strip()) for _number, line in rest)
    return stands_out and (only_gap or over_one_line or over_columns)


def _titles(lines: list[Line]) -> list[Entry]:
    return [(number, line, "", _("it is taken for a title")) for number, line in lines]


def _separator(text: str, lines: list[Line]) -> str:
    """A comma only counts if half of the lines have one: a phrase may hold a stray one."""
    for separator, least in [(";", 1), ("\t", 1), (",", len(lines) / 2)]:
        if separator in text and sum(separator in line.strip() for _n, line in lines) >= least:
            return separator
    return ""


def _one_line(line: Line, separator: str) -> Iterator[Entry]:
    number, text = line
    cells = list(filter(None, columns.cells_of(text, separator))) if separator else text.split()
    if len(cells) == 2 and separator in (";", "\t"):
        yield number, cells[0], cells[1], ""
    else:
        yield from ((number, cell, "", "") for cell in cells if HAS_CONTENT.search(cell))
