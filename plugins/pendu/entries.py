"""Cuts the text of a word list into entries, in whichever way it was laid out."""

import csv
import re
from collections.abc import Iterator

from launcher import _

WORD_HEADERS = {"mot", "mots", "word", "words"}
CATEGORY_HEADERS = {"catégorie", "categorie", "catégories", "category", "categories"}
CATEGORY_HEADERS |= {"thème", "theme", "topic"}
HEADER_WITHIN = 5  # lines
TITLE = re.compile(
    r"\b(liste? (de|des|of)|mots|words|word ?list|vocabula(ire|ry))\b", re.IGNORECASE
)
HAS_CONTENT = re.compile(r"[^\W_]|\ufffd")  # blank lines and dividers have none

Line = tuple[int, str]
Entry = tuple[int, str, str, str]  # line, entry, category, and why it is left out, if it is


def entries_of(text: str) -> Iterator[Entry]:
    lines = [pair for pair in enumerate(text.split("\n"), 1) if HAS_CONTENT.search(pair[1])]
    if lines and lines[0][1].startswith("sep="):  # a spreadsheet's note to itself
        del lines[0]
    for index, (_number, line) in enumerate(lines[:HEADER_WITHIN]):
        if (header := _header(line)) and lines[index + 1 :]:
            yield from _titles(lines[:index])
            yield from _columns(lines[index + 1 :], *header)
            return
    if _starts_with_title(lines):
        yield from _titles([lines.pop(0)])
    separator = _separator(text, lines)
    if len(lines) == 1:
        yield from _one_line(lines[0], separator)
    elif separator:
        yield from _without_header(lines, separator)
    else:
        yield from ((number, line, "", "") for number, line in lines)


def _cells(line: str, separator: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:  # a cell longer than any word
        cells = line.split(separator)
    return [cell.strip() for cell in cells]


def _header(line: str) -> tuple[str, int, int] | None:
    """The separator, the words' column and the categories' column, if this line names them."""
    for separator in ";\t,":
        names = _cells(line.lower(), separator) if separator in line else []
        words = [index for index, name in enumerate(names) if name in WORD_HEADERS]
        categories = [index for index, name in enumerate(names) if name in CATEGORY_HEADERS]
        if words and categories:
            return separator, words[0], categories[0]
    return None


def _starts_with_title(lines: list[Line]) -> bool:
    if len(lines) < 2:
        return False
    first = lines[0][1].strip(' \t;,"')
    if re.search("[;\t,]", first):
        return False
    over_columns = " " in first and all(re.search("[;\t,]", line.strip()) for _n, line in lines[1:])
    return bool(over_columns or TITLE.search(first) or first.lower() in WORD_HEADERS)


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
    cells = list(filter(None, _cells(text, separator))) if separator else text.split()
    if len(cells) == 2 and separator in (";", "\t"):
        yield number, cells[0], cells[1], ""
    else:
        yield from ((number, cell, "", "") for cell in cells if HAS_CONTENT.search(cell))


def _without_header(lines: list[Line], separator: str) -> Iterator[Entry]:
    rows = [_cells(line.strip(), separator) for _number, line in lines]
    wide = [row for row in rows if any(row[2:])]
    if wide and separator == "," and len({row[1] for row in wide}) == len(wide):
        # No second cell comes twice, as a category would: this is one list over several lines.
        for (number, _line), row in zip(lines, rows, strict=True):
            yield from ((number, cell, "", "") for cell in row if cell)
        return
    for (number, line), row in zip(lines, rows, strict=True):
        if any(row[2:]):
            yield number, line, "", _("it has more than two columns: add the header word;category")
        else:
            yield number, row[0], row[1] if row[1:] else "", ""


def _columns(lines: list[Line], separator: str, word: int, category: int) -> Iterator[Entry]:
    for number, line in lines:
        cells = dict(enumerate(_cells(line, separator)))
        if _header(line) is None:  # two files may have been joined
            yield number, cells.get(word, ""), cells.get(category, ""), ""
