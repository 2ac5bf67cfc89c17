"""Lines that are not entries: the titles above a list, and the headings within it."""

import re

from launcher import _

from .lines import Line, Unclear, separator_in

MOST_TITLES = 5
TITLE = re.compile(r"(?i)\b(liste? (de|des|of)|mots|words|word ?list|vocabula(ire|ry)|th[eè]me)\b")
MARK = re.compile(r"^#|:\"?$|\*\*$")  # "# Animaux", "Animaux :", "**Animaux**"
AROUND = ' \xa0\u202f\t;,"#:*'
# How much a line stands out. A marked line is a heading in any file.
IN_A_LIST, PLAIN, CAPITAL, CAPITALS, MARKED = range(5)


def weight_of(line: Line) -> int:
    text = line.text[:200].strip(" \t;,")
    has_cells = not text.isalpha() and bool(separator_in(text))
    if MARK.search(text) and (text.startswith("# ") or not has_cells):
        return MARKED
    if line.has_bullet or has_cells:
        return IN_A_LIST
    return CAPITALS if text.isupper() else CAPITAL if text[:1].isupper() else PLAIN


def heading_weight(lines: list[Line]) -> int:
    """Give the weight of headings: the first line's, if it stands out and others are like it."""
    if len(lines) < 2:
        return MARKED
    first, second = weight_of(lines[0]), weight_of(lines[1])
    alike = [line for line in lines if weight_of(line) == first]
    if first <= second or len(alike) == 1 or (first == PLAIN and not lines[1].has_bullet):
        return MARKED
    if (first, second) == (CAPITAL, PLAIN) and not all(line.after_gap for line in alike):
        if lines[1].after_gap:  # a title, above a list that has names such as "Paris"
            return MARKED
        advice = _("it may be a heading or a word: end headings with “:”, or add the header “word”")
        raise Unclear(lines[0], advice)
    return first if 2 * len(alike) <= len(lines) else MARKED


def count_titles(lines: list[Line]) -> int:
    """Count the titles at the top of a list."""
    count = 0
    while count < min(MOST_TITLES, len(lines) - 1) and _starts_with_title(lines[count:]):
        count += 1
        if weight_of(lines[count]) < CAPITAL:
            break
    return count


def _starts_with_title(lines: list[Line]) -> bool:
    first, second, *rest = lines
    weight = weight_of(first)
    if weight == IN_A_LIST:
        is_unlike = separator_in(first.text) != separator_in(second.text)
        return is_unlike and bool(TITLE.search(first.text))
    stands_out = weight > weight_of(second)
    if stands_out and weight == heading_weight(lines) and weight in map(weight_of, rest):
        return False  # it is the first of several headings
    stands_apart = second.after_gap and not all(line.after_gap for line in rest[:1])
    is_set_off = weight == MARKED or (weight > PLAIN and (stands_out or stands_apart))
    return is_set_off or bool(TITLE.search(first.text))
