"""Reads the text of a level. The format is in docs/games.md."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from launcher import UserError, _, printable
from plugins.snake import STEPS, Cell

WALL, APPLE, FLOOR = "#", "*", ". "
HEADS = {"^": "up", "v": "down", "<": "left", ">": "right"}
HAZARDS = {"-": "right", "|": "up"}
TUNNELS, KEYS, DOORS = "1234", "abc", "ABC"
SIGNS = {WALL, APPLE, *FLOOR, *HEADS, *HAZARDS, *TUNNELS, *KEYS, *DOORS}
SMALLEST, WIDEST, TALLEST = 5, 40, 26
LARGEST_FILE = 16 * 1024
AS_TYPED = str.maketrans({"…": "...", "\xa0": " "})  # before a word processor changed it


@dataclass
class Plan:
    """What the text of a level says."""

    title: str
    hint: str
    width: int
    height: int
    signs: dict[Cell, str]  # all but the floor, in reading order

    def cells(self, signs: str) -> list[Cell]:
        return [cell for cell, sign in self.signs.items() if sign in signs]

    @cached_property
    def tunnels(self) -> dict[Cell, Cell]:
        """The other end of each tunnel's end."""
        pairs = map(self.cells, TUNNELS)
        return {end: other for ends in pairs for end, other in zip(ends, ends[::-1], strict=True)}

    def is_open(self, cell: Cell) -> bool:
        """Whether a cell is on the field, and is no wall."""
        x, y = cell
        return 0 <= x < self.width and 0 <= y < self.height and self.signs.get(cell) != WALL

    def start(self) -> tuple[list[Cell], str]:
        """Give the snake's three squares, and where it is heading."""
        x, y = self.cells("".join(HEADS))[0]
        direction = HEADS[self.signs[x, y]]
        dx, dy = STEPS[direction]
        return [(x - dx * back, y - dy * back) for back in range(3)], direction


def read_plan(text: str, file: str) -> Plan:
    """Read a level. Raises UserError, with the file, the line and the cause."""
    if len(text) > LARGEST_FILE:  # a challenge or a record may hold any text
        message = _("{file} is too large for a level: the limit is {count} KB.")
        raise UserError(message.format(file=printable(file), count=LARGEST_FILE // 1024))
    headings, rows = {"title": "", "hint": ""}, list[str]()
    first = 1  # the line of the top row
    for number, line in enumerate(text.rstrip().split("\n"), 1):
        name, colon, value = line.partition(":")
        row = line.translate(AS_TYPED).rstrip()
        if colon and not rows and name.strip().lower() in headings:
            headings[name.strip().lower()] = printable(value.strip())[:100]
        elif colon:
            raise refusal(
                file, number, _("A heading is “title” or “hint”, and comes above the drawing.")
            )
        elif rows:
            rows.append(row)
        elif row:
            first, rows = number, [row]
    signs = {
        (x, len(rows) - 1 - down): sign
        for down, row in enumerate(rows)
        for x, sign in enumerate(row)
        if sign not in FLOOR
    }
    width = max(map(len, rows), default=0)
    plan = Plan(headings["title"], headings["hint"], width, len(rows), signs)
    if mistake := first_mistake(plan):
        cell, cause = mistake
        raise refusal(file, first + (plan.height - 1 - cell[1] if cell else 0), cause)
    return plan


def refusal(file: str, line: int, cause: str) -> UserError:
    message = _("{file}, line {line}: {cause}")
    return UserError(message.format(file=printable(file), line=line, cause=cause))


def first_mistake(plan: Plan) -> tuple[Cell | None, str] | None:
    """Find a mistake, if there is one. Give its cell, or None for the whole level, and why."""
    places = defaultdict(list)
    for cell, sign in plan.signs.items():
        if sign not in SIGNS:
            return cell, _("“{sign}” means nothing in a level.").format(sign=printable(sign))
        places[sign].append(cell)
    if not (SMALLEST <= plan.width <= WIDEST and SMALLEST <= plan.height <= TALLEST):
        cause = _("A level is from {least} × {least} to {width} × {height} squares.")
        return None, cause.format(least=SMALLEST, width=WIDEST, height=TALLEST)
    heads = plan.cells("".join(HEADS))
    if len(heads) != 1:
        return heads[1] if heads else None, _("A level needs exactly one snake: ^, v, < or >.")
    for x, y in plan.start()[0][1:]:
        if (x, y) in plan.signs or not plan.is_open((x, y)):
            return heads[0], _("The snake needs two free squares behind its head.")
    if not places[APPLE]:
        return None, _("A level needs at least one apple: *.")
    for sign in TUNNELS:
        if len(places[sign]) not in (0, 2):
            return places[sign][-1], _("Tunnel {sign} needs exactly two ends.").format(sign=sign)
    for key, door in zip(KEYS, DOORS, strict=True):
        if places[door] and not places[key]:
            return places[door][0], _("Door {door} needs a key, {key}.").format(door=door, key=key)
    return None
