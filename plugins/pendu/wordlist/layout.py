"""What each cell of a line holds, and how that is decided for a list with no header."""

import re
from collections import Counter
from typing import NamedTuple

from launcher import _

from .lines import Line, Unclear, cells_of, separator_in

LONGEST_PHRASE = 4  # words: a file of one line that has more is a list
# One item of "chat, arc-en-ciel - lion". A hyphen that touches a letter is part of it.
ITEM = re.compile(r"(?:[^,;|\t–—-]|\b-|-\b)++")


class Layout(NamedTuple):
    roles: list[str]  # of each column: "word", "category" or "clue". Any other is skipped.
    separator: str = ""
    item: re.Pattern[str] | None = None  # finds each word of a cell, if it may hold several
    is_html: bool = False


def plain_layout(lines: list[Line], under_heading: bool) -> Layout:
    """Find the layout of a list that has no header. Raises Unclear if no rule settles it."""
    counts = Counter(filter(None, (separator_in(line.text) for line in lines)))
    if 2 * counts[","] < len(lines) and not under_heading:
        del counts[","]  # the odd comma is part of a phrase
    if not counts:
        is_list = len(lines) == 1 and len(lines[0].text.split()) > LONGEST_PHRASE
        return Layout(["word"], "", re.compile(r"\S+") if is_list and not under_heading else None)
    separator = counts.most_common(1)[0][0]
    table = [line for line in lines if len(cells_of(line.text, separator, 2)) == 2]
    rows = [cells_of(line.text, separator) for line in table]
    margin = []  # the first columns, if they are empty or number the rows
    while rows and all(len(row) > 1 and not any(map(str.isalpha, row[0])) for row in rows):
        margin.append("")
        rows = [row[1:] for row in rows]
    rows = [[row[0], *filter(None, row[1:])] for row in rows if any(row[1:])]
    if not rows:
        return Layout([*margin, "word"], separator)
    is_prose = separator == "," and any(", " in line.text for line in table)
    is_wide = separator != " : " and 2 * sum(len(row) > 2 for row in rows) > len(lines)
    roles = _roles_of(rows, separator, under_heading)
    is_clear = bool(roles) and not _may_have_titles(rows, roles)
    runs_on = is_wide and is_clear and "clue" in roles and _mostly_words(rows)
    is_one_line_of_words = len(rows) == 1 and (is_prose or is_wide)
    is_words_between_commas = is_prose and (under_heading or runs_on)
    if is_one_line_of_words or is_words_between_commas:
        return Layout(["word"], "", ITEM)
    clues_may_be_words = is_prose and "clue" in roles
    if not is_clear or is_wide or clues_may_be_words:
        headers = _("“word;clue”, “word;category”, “category;word” or “word;word”")
        advice = _("the columns are unclear: add the header {headers}, in place of any titles")
        raise Unclear(table[0], advice.format(headers=headers.replace(";", separator)))
    return Layout(margin + roles, separator, ITEM if roles[0] == "category" else None)


def _roles_of(rows: list[list[str]], separator: str, under_heading: bool) -> list[str]:
    """Say what two columns hold: a word and its clue, unless one is a category. [] if unclear."""
    pairs = {(row[0].lower(), row[1].lower()) for row in rows}  # a duplicate counts once
    lefts, rights = zip(*pairs, strict=True)
    lists = [re.split("[,;]", right) for right in rights if re.search("[,;]", right)]
    if separator == " : " and 2 * len(lists) >= len(pairs):
        return ["category", "word"] if _mostly_words(lists) and 2 * len(lists) > len(pairs) else []
    if not under_heading and _repeated_share(rights) > 0.5:
        return [] if _repeated_share(lefts) > 0.5 else ["word", "category"]
    if not under_heading and _repeated_share(lefts) > 0.5:
        return ["category", "word"]
    is_half_repeated = 0.5 in (_repeated_share(lefts), _repeated_share(rights))
    return [] if is_half_repeated and not under_heading else ["word", "clue"]


def _repeated_share(column: tuple[str, ...]) -> float:
    """Give the share of cells that come several times. An empty one repeats the one above."""
    counts = Counter(column)
    return (sum(counts[cell] > 1 for cell in column) + counts[""]) / len(column)


def _mostly_words(rows: list[list[str]]) -> bool:
    """Whether most cells are single words, unlike the pieces of a definition."""
    return 2 * sum(" " not in cell.strip() for row in rows for cell in row) > sum(map(len, rows))


def _may_have_titles(rows: list[list[str]], roles: list[str]) -> bool:
    """Whether the first row is unlike the others: alone in its category, or by its capitals."""
    if "category" in roles and len(rows) > 1 and ITEM.fullmatch(rows[0][1]):
        first, *others = [row[roles.index("category")].lower() for row in rows]
        return first not in others and others[0] != ""
    capitals = [all(cell[:1].isupper() for cell in row) for row in rows]
    return capitals[0] and 2 * sum(capitals[1:]) < len(rows) - 1
