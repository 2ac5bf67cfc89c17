"""What each cell of a line holds. With no header, the rules are those of docs/games.md."""

import re
from collections import Counter
from typing import NamedTuple

from launcher import _

from .lines import Line, Unclear, cells_of, is_plural, separator_in

LONGEST_PHRASE = 4  # words: a file of one line that has more is a list
# One item of "chat, arc-en-ciel - lion". A hyphen that touches a letter is part of it.
ITEM = re.compile(r"(?:[^,;|\t–—-]|\b-|-\b)++")


class Layout(NamedTuple):
    roles: list[str]  # of each column: "word", "category" or "clue". Any other is skipped.
    separator: str = ""
    item: re.Pattern[str] | None = None  # finds each word of a cell, if it may hold several
    is_html: bool = False


class Table:
    """The lines that have a separator, cut into cells."""

    def __init__(self, lines: list[Line], separator: str, under_heading: bool) -> None:
        self.separator, self.under_heading = separator, under_heading
        self.lines = [line for line in lines if len(cells_of(line.text, separator, 2)) == 2]
        rows = [cells_of(line.text, separator) for line in self.lines]
        self.margin = []  # the first columns, if they are empty or number the rows
        while rows and all(len(row) > 1 and not any(map(str.isalpha, row[0])) for row in rows):
            self.margin.append("")
            rows = [row[1:] for row in rows]
        self.rows = [[row[0], *filter(None, row[1:])] for row in rows if any(row[1:])]
        pairs = {(row[0].lower(), row[1].lower()) for row in self.rows}  # a duplicate counts once
        self.left = [pair[0] for pair in pairs]
        self.right = [pair[1] for pair in pairs]
        long_rows = [row for row in self.rows if len(row) > 2]
        self.has_three_columns = separator != " : " and len(long_rows) > len(lines) / 2
        self.has_typed_commas = separator == "," and any(", " in line.text for line in self.lines)

    def doubt(self, cause: str = "") -> Unclear:
        """The refusal of this table, which says what header to add."""
        headers = _("“word;clue”, “word;category”, “category;word” or “word;word”")
        advice = _("{cause}: add the header {headers}, in place of any titles").format(
            cause=cause or _("the columns are unclear"),
            headers=headers.replace(";", self.separator),
        )
        return Unclear(self.lines[0], advice)


def plain_layout(lines: list[Line], under_heading: bool) -> Layout:
    """The layout of a list that has no header: that of the first rule that fits."""
    counts = Counter(filter(None, (separator_in(line.text) for line in lines)))
    if counts[","] < len(lines) / 2 and not under_heading:
        del counts[","]  # the odd comma is part of a phrase
    if not counts:
        return _one_entry_a_line(lines, under_heading)
    table = Table(lines, counts.most_common(1)[0][0], under_heading)
    if not table.rows:  # it is one column, beside a margin
        return Layout([*table.margin, "word"], table.separator)
    return (
        _words_between_commas(table)
        or _category_before_a_colon(table)
        or _word_and_category(table)
        or _word_and_clue(table)
    )


def _one_entry_a_line(lines: list[Line], under_heading: bool) -> Layout:
    """Reads "pomme de terre". A long line that is alone is cut at its spaces."""
    if len(lines) == 1 and not under_heading and len(lines[0].text.split()) > LONGEST_PHRASE:
        return Layout(["word"], item=re.compile(r"\S+"))
    return Layout(["word"])


def _words_between_commas(table: Table) -> Layout | None:
    """Reads "chat, chien, lion". Raises Unclear for three columns that are anything else."""
    words = Layout(["word"], item=ITEM)
    if table.has_typed_commas and (len(table.rows) == 1 or table.under_heading):
        return words
    if not table.has_three_columns:
        return None
    if len(table.rows) == 1:
        return words
    if _mostly_repeats(table.left) or _mostly_repeats(table.right) or _has_titles(table):
        raise table.doubt()
    if table.has_typed_commas and _mostly_words(table.rows):
        return words
    raise table.doubt()


def _category_before_a_colon(table: Table) -> Layout | None:
    """Reads "animaux : chat, chien". Raises Unclear if the lines may be definitions."""
    lists = [re.split("[,;]", cell) for cell in table.right if re.search("[,;]", cell)]
    half = len(table.right) / 2
    if table.separator != " : " or len(lists) < half:
        return None
    starts_with_one_word = ITEM.fullmatch(table.rows[0][1])
    if len(lists) == half or starts_with_one_word or not _mostly_words(lists):
        raise table.doubt()
    return Layout([*table.margin, "category", "word"], table.separator, ITEM)


def _word_and_category(table: Table) -> Layout | None:
    """Reads "chat;animaux" above "chien;animaux", or the other way round."""
    on_left, on_right = _mostly_repeats(table.left), _mostly_repeats(table.right)
    if table.under_heading or not (on_left or on_right):
        return None
    if on_left and on_right:
        raise table.doubt()
    first, *others = [row[0 if on_left else 1].lower() for row in table.rows]
    if others and others[0] and first not in others and ITEM.fullmatch(table.rows[0][1]):
        raise table.doubt()  # a first row that is alone in its category may hold titles
    if on_left:
        return Layout([*table.margin, "category", "word"], table.separator, ITEM)
    return Layout([*table.margin, "word", "category"], table.separator)


def _word_and_clue(table: Table) -> Layout:
    """Reads "chat;cat". Raises Unclear if the two columns may be something else."""
    if table.has_typed_commas or _has_titles(table):
        raise table.doubt()
    plurals = [column for column in (table.left, table.right) if all(map(is_plural, column))]
    if len(plurals) == 1 and len(set(plurals[0])) < len(plurals[0]) and not table.under_heading:
        raise table.doubt(_("a column of plurals repeats, so it may hold categories or clues"))
    return Layout([*table.margin, "word", "clue"], table.separator)


def _mostly_repeats(column: list[str]) -> bool:
    """Whether most cells come several times. An empty one repeats the one above."""
    counts = Counter(column)
    return sum(counts[cell] > 1 for cell in column) + counts[""] > len(column) / 2


def _mostly_words(rows: list[list[str]]) -> bool:
    """Whether most cells are single words, unlike the pieces of a definition."""
    cells = [cell.strip() for row in rows for cell in row]
    return sum(" " not in cell for cell in cells) > len(cells) / 2


def _has_titles(table: Table) -> bool:
    """Whether the first row has a capital in each cell, unlike most of the others."""
    first, *others = [all(cell[:1].isupper() for cell in row) for row in table.rows]
    return first and sum(others) < len(others) / 2
