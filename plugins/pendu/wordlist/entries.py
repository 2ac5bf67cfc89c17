"""Decides how a list is laid out, from its first lines, then reads every line in that way."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from launcher import _

from .headings import AROUND, MARKED, Headings, count_titles, headings_of, refuse_doubtful_headings
from .layout import Layout, header_layout, plain_layout, role_of
from .lines import HAS_CONTENT, Line, cells_of, lines_of

SAMPLE_LINES, SAMPLE_WIDTH = 500, 1000
HEADER_WITHIN = 10  # lines


class Entry(Struct):
    line: int
    text: str
    category: str = ""
    clue: str = ""
    reason: str = ""  # why it is left out, if it is


def entries_of(text: str) -> Iterator[Entry]:
    """Raises Unclear if the list can be read in two ways."""
    sample = _sample(text)
    if header := _header(sample):
        skipped, layout = header
        titles = [line for line in sample[:skipped] if not header_layout(line, is_first=False)]
        # Where a line may be a word alone, or a word without its category, only marks count.
        has_clues_alone = "clue" in layout.roles and "category" not in layout.roles
        headings = headings_of(sample[skipped:]) if has_clues_alone else Headings()
    else:
        skipped = count_titles(sample)
        titles, body = sample[:skipped], sample[skipped:]
        headings = headings_of(body)
        if headings.weight == MARKED and not any(map(headings.include, body)):
            refuse_doubtful_headings(body)
        rows = [line for line in body if not headings.include(line)]
        layout = plain_layout(rows, under_headings=rows[:1] != body[:1])
    yield from map(_title, titles)
    yield from _read(islice(lines_of(text), skipped, None), layout, headings)


def has_header(text: str) -> bool:
    return _header(_sample(text)) is not None


def _sample(text: str) -> list[Line]:
    lines = islice(lines_of(text), SAMPLE_LINES)
    return [replace(line, text=line.text[:SAMPLE_WIDTH]) for line in lines]


def _header(sample: list[Line]) -> tuple[int, Layout] | None:
    """How many lines go up to the header's end, and what it says."""
    first = count_titles(sample)
    for index, line in enumerate(sample[:HEADER_WITHIN]):
        if layout := header_layout(line, is_first=index == first and len(sample) > 1):
            return index + 1, layout
    if sample[1:] and sample[0].text.lower() in ("mot", "word"):
        return 1, Layout(["word", "category", "excess"], ";")
    return None


def _read(lines: Iterable[Line], layout: Layout, headings: Headings) -> Iterator[Entry]:
    category = ""
    unused: list[Line] = []  # the last heading, until a line comes under it
    for line in lines:
        if headings.include(line):
            yield from map(_title, unused)
            category, unused = line.text.strip(AROUND), [line]
            continue
        unused = []
        if line.text.isalpha() and layout.roles[0] == "word":  # the quick way, for a dictionary
            yield Entry(line.number, line.text, category)
            continue
        for entry in _in_line(line, layout, category):
            if layout.between_words:  # a category that comes first holds until the next one
                category = entry.category or category
            yield entry
    yield from map(_title, unused)


def _in_line(line: Line, layout: Layout, category: str) -> Iterator[Entry]:
    cells = cells_of(line.text, layout.separator, len(layout.roles))
    line.text = line.text[:SAMPLE_WIDTH]  # enough for a message; a line may take 64 MB to hold
    if len(cells) == 1 and layout.roles == ["category", "word"]:  # the line above runs on
        cells.insert(0, "")
    held = dict(zip(layout.roles, cells, strict=False))
    words = [cell for role, cell in zip(layout.roles, cells, strict=False) if role == "word"]
    if not any(map(HAS_CONTENT.search, words)):
        yield Entry(line.number, line.text, reason=_("it has no letter in the column of words"))
    elif "excess" in held:
        reason = _("write one entry a line, or add the header word;category")
        yield Entry(line.number, line.text, reason=reason)
    # The header comes again where two files were joined.
    elif not (len(words[0]) < 6 and role_of(words[0]) and header_layout(line, is_first=False)):
        for word in (word for cell in words for word in _split(cell, layout.between_words)):
            yield Entry(line.number, word, held.get("category") or category, held.get("clue", ""))


def _split(cell: str, between: re.Pattern[str] | None) -> Iterator[str]:
    """Like `between.split`, but one at a time: a line may hold two million words."""
    start = 0
    for match in between.finditer(cell) if between else ():
        if HAS_CONTENT.search(cell, start, match.start()):
            yield cell[start : match.start()].strip()
        start = match.end()
    if HAS_CONTENT.search(cell, start):
        yield cell[start:].strip()


def _title(line: Line) -> Entry:
    return Entry(line.number, line.text, reason=_("it is taken for a title"))
