"""Word lists with several cells on a line: which is the word, and which the category?"""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from anyascii import anyascii

from launcher import _

WORD_NAMES = {"mot", "mots", "word", "words"}
CATEGORY_NAMES = {"categorie", "categories", "category", "theme", "themes", "topic", "topics"}
TABS = re.compile(r"(?<![;\s])\t++(?![;\s])")

Line = tuple[int, str]
Entry = tuple[int, str, str, str]  # line, entry, category, and why it is left out, if it is


class Header(NamedTuple):
    separator: str
    word: int
    category: int | None
    certain: bool  # it names both: "mot;école" might also be a word and its category


def cells_of(line: str, separator: str) -> list[str]:
    cells = line.split(separator)
    if '"' in line and len(line) < csv.field_size_limit():
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def header_of(line: str) -> Header | None:
    for separator in ";\t,":
        names = [anyascii(name).lower() for name in cells_of(line[:1000], separator)]
        filled = [index for index, name in enumerate(names) if name]
        words = [index for index in filled if names[index] in WORD_NAMES]
        categories = [index for index in filled if names[index] in CATEGORY_NAMES]
        if words and categories:
            return Header(separator, words[0], categories[0], True)
        if len(filled) == 2 and (words or categories):  # the other column is the other thing
            (other,) = set(filled) - {(words or categories)[0]}
            word, category = (words[0], other) if words else (other, categories[0])
            return Header(separator, word, category, False)
        if len(filled) > 2 and words and ", " not in line:
            return Header(separator, words[0], None, False)
    return None


def under_header(lines: list[Line], header: Header) -> Iterator[Entry]:
    for number, line in lines:
        cells: dict[int | None, str] = dict(enumerate(cells_of(line, header.separator)))
        word, category = cells.get(header.word, ""), cells.get(header.category, "")
        repeats_header = word.lower() in WORD_NAMES and anyascii(category).lower() in CATEGORY_NAMES
        if not repeats_header:  # as when two files were joined
            yield number, word, category, ""


def without_header(lines: list[Line], separator: str) -> Iterator[Entry]:
    if separator != ",":  # tabs typed to line things up, or among semicolons
        lines = [(number, TABS.sub(separator, line.strip())) for number, line in lines]
    rows = [cells_of(line.strip(), separator) for _number, line in lines]
    if all(not row[0] or row[0].isdigit() for row in rows):  # a margin, or the rows' numbers
        rows = [row[1:] or [""] for row in rows]
    layout = _comma_layout(lines, rows) if separator == "," else "columns"
    pairs = {(row[0].lower(), row[1].lower()) for row in rows if row[1:] and row[1]}
    firsts, seconds = {first for first, _b in pairs}, {second for _a, second in pairs}
    if layout == "pairs" and len(firsts) == len(seconds) == len(pairs):  # no category comes twice
        layout = "unclear"
    category_first = len(firsts) < len(seconds) == len(pairs) and 3 * len(firsts) <= 2 * len(pairs)
    for (number, line), row in zip(lines, rows, strict=True):
        word, category = [*row, ""][:2]
        if layout == "list":
            yield from ((number, cell, "", "") for cell in row if cell)
        elif any(row[2:]) or (layout == "unclear" and category):
            yield number, line, "", _("write one entry a line, or add the header word;category")
        elif "," in category:  # as in "animals: cat, dog"
            yield from ((number, cell, word, "") for cell in cells_of(category, ",") if cell)
        elif category_first and category:
            yield number, category, word, ""
        else:
            yield number, word, category, ""


def _comma_layout(lines: list[Line], rows: list[list[str]]) -> str:
    """A spreadsheet writes "a,b" in even columns; people who list words write "a, b, c"."""
    widths = {len(list(filter(None, row))) for row in rows}
    spaced = sum(", " in line for _number, line in lines) > len(lines) / 2
    if max(widths, default=0) > 2 and (spaced or len(widths) > 1):
        return "list"
    return "pairs" if spaced else "columns"
