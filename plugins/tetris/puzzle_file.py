"""Reading the text of a puzzle. docs/games.md gives the format."""

import re
from typing import NamedTuple

from launcher import _, ngettext

from .grille import FormatException

HEADINGS = ("title", "goal", "pieces", "tip")
GOAL = re.compile(r"(lines) *([1-9][0-9]?)|(t-spin) *([123])|empty")
PIECES = re.compile("[IOTLJZS]{1,50}")
NARROWEST, WIDEST, MOST_ROWS = 4, 16, 16
LARGEST_KB = 4


class Plan(NamedTuple):
    title: str
    tip: str
    goal: str  # "lines", "t-spin" or "empty"
    lines: int
    pieces: str
    rows: list[str]  # from the top

    def goal_in_words(self) -> str:
        if self.goal == "lines":
            words = ngettext("Clear {count} line", "Clear {count} lines", self.lines)
            return words.format(count=self.lines)
        spins = [_("Make a T-spin single"), _("Make a T-spin double"), _("Make a T-spin triple")]
        return spins[self.lines - 1] if self.goal == "t-spin" else _("Empty the field")


def check_size(size: int, file: str) -> None:
    if size > LARGEST_KB * 1024:
        raise FormatException(file, _("a puzzle is {size} KB at most.").format(size=LARGEST_KB))


def read_plan(text: str, file: str) -> Plan:
    check_size(len(text), file)  # a challenge or a record may hold any text
    given: dict[str, str] = {}
    rows: list[str] = []
    for number, line in enumerate(text.splitlines(), 1):
        heading, colon, value = (part.strip() for part in line.replace("\xa0", " ").partition(":"))
        mistake = ""
        if colon:
            mistake = mistake_in_heading(heading.lower(), value)
            given[heading.lower()] = value
        elif heading:
            rows.append(heading.upper().replace("…", "..."))  # from a word processor
            mistake = mistake_in_last_row(rows)
        if mistake:
            raise FormatException(file, mistake, number)
    for heading in ("goal", "pieces"):
        if heading not in given:
            raise FormatException(file, _("the line “{name}:” is missing.").format(name=heading))
    if not rows:
        raise FormatException(file, _("the grid is missing."))
    goal = given["goal"].lower().rstrip("0123456789")
    lines = int(given["goal"][len(goal) :] or 0)
    pieces = letters_in(given["pieces"])
    return Plan(given.get("title", ""), given.get("tip", ""), goal.strip(), lines, pieces, rows)


def letters_in(pieces: str) -> str:
    return re.sub(r"[\s,;]", "", pieces.upper())


def mistake_in_heading(heading: str, value: str) -> str:
    if heading not in HEADINGS:
        return _("expected “title”, “goal”, “pieces” or “tip” before the colon.")
    if heading == "goal" and not GOAL.fullmatch(value.lower()):
        return _("a goal is “lines 1” to “lines 99”, “t-spin 1” to “t-spin 3”, or “empty”.")
    if heading == "pieces" and not PIECES.fullmatch(letters_in(value)):
        return _("expected 1 to 50 pieces, among I, O, T, L, J, Z and S.")
    return ""


def mistake_in_last_row(rows: list[str]) -> str:
    row, width = rows[-1], len(rows[0])
    if strange := row.strip(".X"):
        return _("expected “.” or “X”, found {found}.").format(found=repr(strange[0]))
    if len(row) != width:
        message = _("expected {expected} characters, found {found}.")
        return message.format(expected=width, found=len(row))
    if not NARROWEST <= width <= WIDEST or len(rows) > MOST_ROWS:
        message = _("a grid is {low} to {high} wide, and at most {rows} high.")
        return message.format(low=NARROWEST, high=WIDEST, rows=MOST_ROWS)
    return "" if "." in row else _("this row is already full.")
