"""What each cell of a line holds: as the header says, or as the shape of the list shows."""

import re
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from anyascii import anyascii

from launcher import _

from .lines import Line, cells_of, separator_in

NAMES = {  # of columns, in the singular and without capitals or accents
    "word": ("mot", "word", "wort"),
    "category": ("categorie", "category", "theme", "topic", "kategorie"),
    "clue": ("indice", "definition", "clue", "hint"),
}
OTHER_TITLES = ("français", "anglais", "french", "english", "nom", "name", "question")
FEW_ROWS = 10  # in a longer list, some category would come twice
BETWEEN_WORDS = re.compile(r"[,;\t]|\s[-–—]\s|\.$")


class Layout(NamedTuple):
    roles: list[str]  # of each column: a key of NAMES, "" to skip it, or "excess" to object to it
    separator: str = ""
    between_words: re.Pattern[str] | None = None  # if a cell may hold several


class Unclear(Exception):
    """The list can be read in two ways."""

    def __init__(self, line: Line, reason: str) -> None:
        self.line, self.reason = line.number, reason


def role_of(title: str) -> str:
    name = re.sub(r"\(.*| a deviner$", "", anyascii(title[:40]).lower()).strip().removesuffix("s")
    return next((role for role, names in NAMES.items() if name in names), "")


def header_layout(line: Line, is_first: bool) -> Layout | None:
    """A header names the words' column and another. On the first line, one of two is enough."""
    separator = separator_in(line.text)
    cells = cells_of(line.text, separator)
    roles = [role_of(cell) for cell in cells]
    named = [role for role in roles if role]
    if len(named) == 1 and is_first and separator not in ("", " : ") and ", " not in line.text:
        unnamed = [index for index, cell in enumerate(cells) if cell and not roles[index]]
        if len(unnamed) == 1:  # the other column is the other thing
            roles[unnamed[0]] = "category" if named == ["word"] else "word"
    elif len(named) < 2:
        return None
    if "word" not in roles:
        return None
    if roles.count("word") > 1 and set(named) != {"word"}:
        raise Unclear(line, _("these tables stand side by side: put one under the other"))
    holds_several = "category" in roles[: roles.index("word")]
    rest = [""] if roles[-1] == "category" else []  # or further cells would join its name
    return Layout(roles + rest, separator, BETWEEN_WORDS if holds_several else None)


def plain_layout(lines: list[Line], under_headings: bool) -> Layout:
    """For a list with no header. Raises Unclear unless it has one of the documented shapes."""
    kinds = Counter(separator_in(line.text).replace("\t", ";") for line in lines)
    if len(lines) == 1 and kinds[""] and not under_headings:
        return Layout(["word"], between_words=re.compile(r"\s"))
    # Most lines have no separator: the odd comma is then part of a phrase.
    if 2 * kinds.pop("", 0) > len(lines) or not kinds:
        return Layout(["word", "category", "excess"], ";")
    separator = kinds.most_common(1)[0][0]
    split = [line for line in lines if cells_of(line.text, separator, 2)[1:]]
    rows = [cells_of(line.text, separator, 2 if separator == " : " else 100) for line in split]
    margin: list[str] = []
    while rows and all(row[1:] and not any(map(str.isalpha, row[0])) for row in rows):
        margin, rows = [*margin, ""], [row[1:] for row in rows]  # it is empty, or numbers the rows
    spaced = separator == "," and any(", " in line.text for line in split)
    if margin and all(len(row) == 1 for row in rows):
        return Layout([*margin, "word"], separator)
    if not rows or (under_headings and separator == ","):
        roles = ["word"]
    else:
        roles = _roles_of([[*row, ""][: max(2, len(row))] for row in rows], separator, spaced)
    if under_headings and roles == ["word", "category"]:  # but the headings are the categories
        roles = ["word", "clue"]
    if roles == ["word"]:
        return Layout(roles, between_words=BETWEEN_WORDS)
    if roles == ["category", "word"]:
        return Layout(margin + roles, separator, BETWEEN_WORDS)
    if roles:
        return Layout([*margin, *roles, "excess"], separator)
    headers = _("“word;category”, “category;word”, “word;clue” or “word;word”")
    advice = _(
        "the words could be in either column: add the header {headers}, "
        "in place of any titles of columns"
    )
    raise Unclear(split[0], advice.format(headers=headers.replace(";", separator)))


def _roles_of(rows: list[list[str]], separator: str, spaced: bool) -> list[str]:
    """A category is known by coming several times, or by being in the plural. [] if unclear."""
    first, *rest = rows
    left, right = ({row[side].lower() for row in rows} - {""} for side in (0, 1))
    pieces = [piece.strip() for cell in right for piece in BETWEEN_WORDS.split(cell)]
    repeats = len(rows) > 2 and min(len(left), len(right)) < len(rows)
    if rest and _look_like_titles(first, rest):
        return []
    if len(rows) == 1 and (separator == "," or first[2:]):
        return ["word"]
    if 2 * sum(len(row) > 2 for row in rows) >= len(rows):
        # A spreadsheet writes "a,b,c" in even columns; people who list words write "a, b, c".
        is_list = spaced and not repeats and not _mostly_phrases([row[1] for row in rows])
        return ["word"] if is_list else []
    if len(right) < len(left) or (in_plural(right) and not in_plural(left)):
        return ["word", "category"]
    if separator == " : ":
        lists_words = len(pieces) > len(right) and not _mostly_phrases(pieces)
        return ["category", "word"] if lists_words or in_plural(left) else []
    if len(left) < len(right):
        return ["category", "word"] if 3 * len(left) <= 2 * len(right) else []
    if in_plural(left) and not in_plural(right):
        return ["category", "word"] if len(pieces) > len(right) else []
    return [] if spaced or len(rows) >= FEW_ROWS else ["word", "category"]


def _look_like_titles(first: list[str], rest: list[list[str]]) -> bool:
    """Every cell of the first row has a capital, or a plural, that the next row lacks."""
    if any(cell.lower() == other.lower() for cell in first for row in rest for other in row):
        return False
    capitals = all(cell[:1].isupper() for cell in first) and rest[0][0][:1].islower()
    plurals = all(in_plural([cell]) for cell in first) and not in_plural(rest[0])
    return capitals or plurals or all(cell.lower() in OTHER_TITLES for cell in first)


def in_plural(texts: Collection[str]) -> bool:
    """Most are like "animaux" or "Semaine 2", which name groups."""
    return 2 * sum(text[-1:].lower() in "sx0123456789" for text in texts if text) > len(texts)


def _mostly_phrases(texts: list[str]) -> bool:
    """Like the pieces of a definition."""
    return 2 * sum(" " in text for text in texts) >= len(texts)
