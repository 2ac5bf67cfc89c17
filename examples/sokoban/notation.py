"""Reads Sokoban's standard notation, in which a file holds one room or a whole collection.

# is a wall, $ a crate, . a goal, * a crate on a goal, @ the player, and + the player on a goal.
A space, - or _ is floor. Any line that is no row of a room is a note, such as a title.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from launcher import UserError, _, printable

Cell = tuple[int, int]
WALLS, CRATES, GOALS, PLAYERS = "#", "$*", ".*+", "@+"
LONGEST_SIDE, MOST_ROOMS = 64, 1000
AS_SPACES = str.maketrans("-_\N{NO-BREAK SPACE}", "   ")


class Room(NamedTuple):
    title: str
    rows: list[str]  # from the top


def signs_of(rows: list[str]) -> dict[Cell, str]:
    return {(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}


def find(signs: dict[Cell, str], wanted: str) -> set[Cell]:
    return {cell for cell, sign in signs.items() if sign in wanted}


def floor_around(start: Cell, signs: dict[Cell, str]) -> set[Cell]:
    """Give the cells that can be reached from `start`, if no crate is in the way."""
    floor, to_visit = {start}, [start]
    while to_visit:
        for cell in neighbours(to_visit.pop()):
            if cell in signs and signs[cell] not in WALLS and cell not in floor:
                floor.add(cell)
                to_visit.append(cell)
    return floor


def neighbours(cell: Cell) -> list[Cell]:
    x, y = cell
    return [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]


@lru_cache  # the levels are listed often, and a collection may be long
def read_rooms(text: str, file: str) -> list[Room]:
    """Read every room of a file. Raise UserError, with its line, for one that cannot be played."""
    rooms: dict[int, list[str]] = {}  # by the number of their first line
    notes: list[list[str]] = [[]]  # those before each room, then those after the last
    rows: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        row = line.partition(";")[0].translate(AS_SPACES).rstrip()
        if not is_row(row):
            rows = []
            notes[-1].append(line.strip("; \t"))
        elif rows:
            rows.append(row)
        else:
            rows = rooms[number] = [row]
            notes.append([])
    if not rooms:
        raise UserError(_("{file} holds no room. Draw the walls with #.").format(file=file))
    if len(rooms) > MOST_ROOMS:
        message = _("{file} holds more than {count} rooms. Split it.")
        raise UserError(message.format(file=file, count=MOST_ROOMS))
    for first_line, rows in rooms.items():
        if mistake := mistake_in(rows):
            y, reason = mistake
            message = _("{file}, line {line}: {reason}")
            raise UserError(message.format(file=file, line=first_line + y, reason=reason))
    return [Room(*pair) for pair in zip(titles_in(notes), rooms.values(), strict=True)]


def is_row(line: str) -> bool:
    """Tell whether a line has a wall and only signs, or has a wall at each end."""
    has_only_signs = "#" in line and set(line) <= set("#$.*@+ ")
    return has_only_signs or (line.lstrip().startswith("#") and line.endswith("#"))


def titles_in(notes: list[list[str]]) -> list[str]:
    """Give each room's title. Titles stand above the rooms, unless the last has one below it."""
    are_below = bool(title_line(notes[-1])) or (any(notes[-1]) and not any(notes[0]))
    return [title_among(lines) for lines in (notes[1:] if are_below else notes[:-1])]


def title_line(notes: list[str]) -> str:
    titles = [note for note in notes if re.match(r"(title|titre)\s*:", note, re.IGNORECASE)]
    return titles[-1].partition(":")[2].strip() if titles else ""


def title_among(notes: list[str]) -> str:
    """Take the line "Title: …", or else the last note that is no field such as "Author: …"."""
    plain = [note for note in notes if note and ":" not in note]
    return printable(title_line(notes) or (plain[-1] if plain else ""))[:60]


def mistake_in(rows: list[str]) -> tuple[int, str] | None:
    """Give the row, counted from 0, and the reason why a room cannot be played. None if it can."""
    for y, row in enumerate(rows):
        if y >= LONGEST_SIDE or len(row) > LONGEST_SIDE:
            return y, _("A room measures {side} by {side} at most.").format(side=LONGEST_SIDE)
        if unknown := re.search(r"[^#$.*@+ ]", row):
            return y, _("{sign} is none of the signs # $ . * @ +.").format(sign=repr(unknown[0]))
    signs = signs_of(rows)
    players, crates, goals = find(signs, PLAYERS), find(signs, CRATES), find(signs, GOALS)
    if not players:
        return 0, _("This room has no player: put an @ in it.")
    if len(players) > 1:
        return sorted(y for _x, y in players)[1], _("This room has a second player.")
    if len(crates) != len(goals):
        message = _("This room needs as many crates ({crates}) as goals ({goals}).")
        return 0, message.format(crates=len(crates), goals=len(goals))
    floor = floor_around(players.pop(), signs)
    if gaps := [y for x, y in floor if not all(cell in signs for cell in neighbours((x, y)))]:
        return min(gaps), _("The walls do not close this room.")
    if walled_off := (crates ^ goals) - floor:
        return min(y for _x, y in walled_off), _("A crate or a goal is out of the player's reach.")
    if crates == goals:
        return 0, _("This room has no crate to push onto a goal.")
    return None
