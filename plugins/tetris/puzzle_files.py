"""The files of puzzles: reading one, listing them, adding one. docs/games.md has the format."""

import re
from pathlib import Path
from typing import NamedTuple

from launcher import Level, Player, UserError, _, keep_file, ngettext, read_text

from .grille import FormatException

OURS = Path(__file__).parent / "levels"
HEADINGS = ("title", "goal", "pieces", "tip")
GOAL = re.compile(r"(lines) *([1-9][0-9]?)|(t-spin) *([123])|empty")
PIECES = re.compile("[IOTLJZS]{1,50}")
NARROWEST, WIDEST, MOST_ROWS = 4, 16, 16
LARGEST_KB = 4


class Plan(NamedTuple):
    """What the text of a puzzle says."""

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


def read_plan(text: str, file: str) -> Plan:
    """Read a puzzle. Raises FormatException, with the file, the line and the cause."""
    if len(text) > LARGEST_KB * 1024:  # a challenge or a record may hold any text
        raise FormatException(file, _("a puzzle is {size} KB at most.").format(size=LARGEST_KB))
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


def levels(player: Player) -> list[Level]:
    """List our puzzles, then those in the players' folder."""
    ours = [level_in(file, file.stem) for file in sorted(OURS.glob("*.txt"))]
    theirs = sorted((player.folder / "levels").glob("[!.]*.[tT][xX][tT]"))
    return ours + [level_in(file, file.name) for file in theirs]


def read_puzzle(file: Path) -> tuple[str, Plan]:
    text = read_text(file, LARGEST_KB * 1024)
    return text, read_plan(text, file.name)


def level_in(file: Path, name: str) -> Level:
    own_file = None if file.parent == OURS else file
    try:
        text, plan = read_puzzle(file)
    except UserError as error:
        return Level(name, file.stem, problem=str(error), file=own_file)
    return Level(
        name,
        plan.title or file.stem,
        setup=text,
        description=plan.goal_in_words(),
        file=own_file,
        content=[plan.goal, plan.lines, plan.pieces, plan.rows],
    )


def add_level(player: Player, name: str, data: bytes) -> str:
    """Keep a puzzle that can be played. It never replaces another of the same name."""
    return keep_file(player.folder / "levels", name, data, read_puzzle).name
