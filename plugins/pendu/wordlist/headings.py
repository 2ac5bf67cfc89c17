"""Lines that are not entries: the titles above a list, and the headings within it."""

import re
from typing import NamedTuple

from launcher import _

from .layout import Unclear, in_plural, role_of
from .lines import Line, separator_in

MOST_TITLES = 5
TITLE = re.compile(r"\b(liste? (de|des|of)|mots|words|word ?list|vocabula(ire|ry))\b", re.I)
MARK = re.compile(r"^#|:\"?$|\*\*$")  # "# Animaux", "Animaux :", "**Animaux**"
AROUND = ' \xa0\u202f\t;,"#:*'
# How much a line stands out.
IN_A_LIST, PLAIN, CAPITAL, CAPITALS, MARKED = range(5)


def weight_of(line: Line) -> int:
    text = line.text[:200].strip(" \t;,")
    has_cells = bool(separator_in(text))
    if MARK.search(text) and (text.startswith("# ") or not has_cells):
        return MARKED
    if line.has_bullet or has_cells:
        return IN_A_LIST
    return CAPITALS if text.isupper() else CAPITAL if text[:1].isupper() else PLAIN


class Headings(NamedTuple):
    """What the headings of one file look like. A marked line is one in any file."""

    weight: int = MARKED
    after_gap: bool = False

    def include(self, line: Line) -> bool:
        if self.weight == MARKED and line.text.isalpha():  # the quick way, for a dictionary
            return False
        weight = weight_of(line)
        return weight == MARKED or (weight == self.weight and line.after_gap >= self.after_gap)


def headings_of(lines: list[Line]) -> Headings:
    """They look like the first line, if that stands out from the second."""
    if len(lines) < 2 or weight_of(lines[0]) <= weight_of(lines[1]):
        return Headings()
    weight = weight_of(lines[0])
    alike = [line for line in lines if weight_of(line) == weight]
    if weight == PLAIN and not lines[1].has_bullet:  # a word that has no category, no more
        return Headings()
    # A mere capital sets nothing apart, since "Paris" has one too: it takes a blank line as well.
    merely_a_capital = (weight, weight_of(lines[1])) == (CAPITAL, PLAIN)
    headings = Headings(weight, merely_a_capital and not all(map(_names_a_group, alike)))
    count = sum(map(headings.include, lines))
    return headings if 2 <= count <= len(lines) / 2 else Headings()


def _names_a_group(line: Line) -> bool:
    return " " in line.text or in_plural([line.text])


def count_titles(lines: list[Line]) -> int:
    count = 0
    while count < min(MOST_TITLES, len(lines) - 1) and _starts_with_title(lines[count:]):
        count += 1
        if weight_of(lines[count]) < CAPITAL:
            break
    return count


def _starts_with_title(lines: list[Line]) -> bool:
    first, second, *rest = lines
    weight, text = weight_of(first), first.text.strip(AROUND)
    if weight == IN_A_LIST:
        return role_of(text.partition(":")[0]) == "category" and " : " not in second.text
    is_heading = headings_of(lines).include
    if is_heading(first) and not is_heading(second) and any(map(is_heading, rest)):
        return False  # it is the first of several headings
    if weight == MARKED or TITLE.search(text) or role_of(text) == "word":
        return True
    over_a_list = weight_of(second) == IN_A_LIST
    over_words = _names_a_group(first) and all(weight_of(one) < weight for one in lines[1:])
    stands_apart = second.after_gap and (" " in text or not any(one.after_gap for one in rest))
    return weight > PLAIN and (over_a_list or over_words or stands_apart)


def refuse_doubtful_headings(lines: list[Line]) -> None:
    """For a list that seems to have none: a few lines with a capital, or blocks under plurals."""
    if not lines:
        return
    capitals = [line for line in lines if weight_of(line) == CAPITAL]
    few = len(capitals) <= len(lines) / 3 or _names_a_group(lines[0])
    some = few and bool(capitals[1:]) and [*map(weight_of, lines[:2])] == [CAPITAL, PLAIN]
    openers = [line.text for line in lines if line.after_gap]
    others = [line.text for line in lines if not line.after_gap]
    blocks = 2 <= len(openers) <= len(others) and in_plural(openers) and not in_plural(others)
    if (some or blocks) and weight_of(lines[0]) > IN_A_LIST:
        advice = _("it may be a heading or a word: end headings with “:”, or add the header “word”")
        raise Unclear(lines[0], advice)
