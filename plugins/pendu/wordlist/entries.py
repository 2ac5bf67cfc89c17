"""Decides how a list is laid out, from its first lines, then reads every line in that way."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from launcher import _

from .header import ANKI_OPTION, anki_layout, header_layout, role_of, without_html
from .headings import AROUND, MARKED, count_titles, heading_weight, weight_of
from .layout import Layout, plain_layout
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
    """Yield every entry of a list. Raises Unclear if it can be read in two ways."""
    sample = _sample(text)
    heading = MARKED
    if options := [line for line in sample[:-1][:HEADER_WITHIN] if ANKI_OPTION.match(line.text)]:
        skipped = sample.index(options[-1]) + 1
        titles = [line for line in sample[:skipped] if line not in options]
        layout = anki_layout(options, sample[skipped])
    elif header := _header(sample):
        skipped, layout = header
        titles = sample[: skipped - 1]
        # Where a line may be a word alone, or a word without its category, only marks count.
        if "clue" in layout.roles and "category" not in layout.roles:
            heading = heading_weight(sample[skipped:])
    else:
        skipped = count_titles(sample)
        titles, body = sample[:skipped], sample[skipped:]
        heading = heading_weight(body)
        rows = [line for line in body if weight_of(line) not in (heading, MARKED)]
        layout = plain_layout(rows, under_heading=rows[:1] != body[:1])
    yield from map(_title, titles)
    yield from _read(islice(lines_of(text), skipped, None), layout, heading)


def has_header(text: str) -> bool:
    return _header(_sample(text)) is not None


def _sample(text: str) -> list[Line]:
    lines = islice(lines_of(text), SAMPLE_LINES)
    return [replace(line, text=line.text[:SAMPLE_WIDTH]) for line in lines]


def _header(sample: list[Line]) -> tuple[int, Layout] | None:
    """Find the header. Give the number of lines up to its end, and the layout that it names."""
    if len(sample) > 1 and sample[0].text.lower() in ("mot", "word"):
        rows = [line for line in sample[1:] if weight_of(line) != MARKED]
        return 1, plain_layout(rows, under_heading=True)
    for index, line in enumerate(sample[:HEADER_WITHIN]):
        if layout := header_layout(line, is_first=False):
            return index + 1, layout
    first = count_titles(sample)
    if len(sample) > first + 1 and (layout := header_layout(sample[first], is_first=True)):
        return first + 1, layout
    return None


def _read(lines: Iterable[Line], layout: Layout, heading: int) -> Iterator[Entry]:
    category = ""
    unused: list[Line] = []  # the last heading, until a line comes under it
    for line in lines:
        is_one_word = line.text.isalpha()  # it takes the quick way, for a dictionary
        if not (is_one_word and heading == MARKED) and weight_of(line) in (heading, MARKED):
            yield from map(_title, unused)
            category, unused = line.text.strip(AROUND), [line]
            continue
        unused = []
        if is_one_word and layout.roles[0] == "word":
            yield Entry(line.number, line.text, category)
            continue
        for entry in _in_line(line, layout, category):
            if layout.item:  # a category that comes first holds until the next one
                category = entry.category or category
            yield entry
    yield from map(_title, unused)


def _in_line(line: Line, layout: Layout, category: str) -> Iterator[Entry]:
    cells = cells_of(line.text, layout.separator, len(layout.roles))
    cells = list(map(without_html, cells)) if layout.is_html else cells
    line.text = line.text[:SAMPLE_WIDTH]  # enough for a message; a line may take 64 MB to hold
    if len(cells) == 1 and layout.roles == ["category", "word"]:  # the line above runs on
        cells.insert(0, "")
    held = dict(zip(layout.roles, cells, strict=False))
    words = [cell for role, cell in zip(layout.roles, cells, strict=False) if role == "word"]
    if not any(map(HAS_CONTENT.search, words)):
        yield Entry(line.number, line.text, reason=_("it has no letter in the column of words"))
    # The header comes again where two files were joined.
    elif not (len(held) > 1 and all(role_of(held[role]) == role for role in held if role)):
        for word in (word for cell in words for word in _words_in(cell, layout)):
            yield Entry(line.number, word, held.get("category") or category, held.get("clue", ""))


def _words_in(cell: str, layout: Layout) -> Iterable[str]:
    """Give a cell's words one at a time: a line may hold two million words."""
    items = (item[0].strip(" .") for item in layout.item.finditer(cell)) if layout.item else [cell]
    return filter(HAS_CONTENT.search, items)


def _title(line: Line) -> Entry:
    advice = _("it is taken for a title: to play it, add the header “word”")
    reason = advice if line.text.isalpha() else _("it is taken for a title")
    return Entry(line.number, line.text, reason=reason)
