"""Questions about the field: where a step leads, and where there is room."""

import math
from functools import cache
from typing import TYPE_CHECKING

from .body import Cell
from .item import SQUARE, footprint

if TYPE_CHECKING:
    from .model import Snake

STEPS = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}
START_LENGTH = 3


def on_field(game: "Snake", cell: Cell) -> bool:
    return 0 <= cell[0] < game.width and 0 <= cell[1] < game.height


def is_blocked(game: "Snake", cell: Cell) -> bool:
    return bool(game.context.hook.snake_blocked(game=game, cell=cell))


def step(game: "Snake", cell: Cell, direction: str) -> Cell:
    dx, dy = STEPS[direction]
    ahead = cell[0] + dx, cell[1] + dy
    return game.context.hook.snake_next_cell(game=game, cell=ahead) or ahead


def within_reach(game: "Snake", moves: int) -> set[Cell]:
    """The cells that the head could enter in so many moves, were nothing in its way."""
    head = game.body[0]
    if on_field(game, head) and not game.context.hook.snake_next_cell.get_hookimpls():
        # No extension bends a step, so the walk, which can last two frames, would give a diamond.
        return {head} | _diamond(game, head, moves)
    reached = frontier = {head}
    for _move in range(moves):
        around = {step(game, cell, direction) for cell in frontier for direction in STEPS}
        frontier = {cell for cell in around - reached if on_field(game, cell)}
        reached = reached | frontier
    return reached


def room_for(game: "Snake", radius: float, moves_away: int, rows: int) -> Cell | None:
    """A random centre for a disc that lies wholly on the field and touches nothing.

    Records depend on every draw made here and on every question put to the extensions, even
    when there is no room: one fewer, and the next items could land elsewhere.
    """
    taken = within_reach(game, moves_away).union(game.body, *(item.covers for item in game.items))
    margin = math.ceil(radius / SQUARE - 0.5)
    centres = [
        cell
        for cell in _inside(game.width, game.height, margin)
        if cell not in taken and cell[1] < rows
    ]
    offsets = footprint(radius, touching=True)
    in_the_way = game.in_the_way.setdefault(radius, {})

    def fits(centre: Cell) -> bool:
        # What was in the way last time is nearly always still there: one look instead of many.
        if in_the_way.get(centre) in taken:
            return False
        x, y = centre
        for dx, dy in offsets:
            if (x + dx, y + dy) in taken:
                in_the_way[centre] = x + dx, y + dy
                return False
        return True

    if not any(map(fits, centres)):  # the loop below would fail: make its draws, and nothing else
        for left in range(len(centres), 0, -1):
            game.context.random.randrange(left)
        return None
    while centres:  # each is tried once at most, so a full field cannot hang the game
        x, y = centres.pop(game.context.random.randrange(len(centres)))
        if not fits((x, y)):
            continue
        if not any(is_blocked(game, (x + dx, y + dy)) for dx, dy in footprint(radius)):
            return x, y
    return None


def start_place(game: "Snake") -> tuple[list[Cell], list[Cell]]:
    """A new snake's cells and those ahead of it: on clear ground, as near the middle as can be."""
    runway = min(math.ceil(game.ticks_per_second), (game.height - 1) // 2)  # a second's travel
    items = set[Cell]().union(*(item.covers for item in game.items))
    heads = _from_the_middle(game.width, game.height)
    for ahead, avoided in [(runway, items), (runway // 2, items), (runway, set()), (0, set())]:
        for x, y in heads:
            column = [(x, y + dy) for dy in range(ahead, -START_LENGTH, -1)]
            if all(
                on_field(game, c) and c not in avoided and not is_blocked(game, c) for c in column
            ):
                return column[ahead:], column[:ahead]
    raise ValueError("the field has no room for a snake")


def _diamond(game: "Snake", middle: Cell, moves: int) -> set[Cell]:
    cells = set[Cell]()
    for x in range(max(0, middle[0] - moves), min(game.width, middle[0] + moves + 1)):
        spare = moves - abs(x - middle[0])
        column = range(max(0, middle[1] - spare), min(game.height, middle[1] + spare + 1))
        cells.update((x, y) for y in column)
    return cells


@cache
def _inside(width: int, height: int, margin: int) -> list[Cell]:
    return [(x, y) for x in range(margin, width - margin) for y in range(margin, height - margin)]


@cache
def _from_the_middle(width: int, height: int) -> list[Cell]:
    cells = _inside(width, height, 0)
    return sorted(cells, key=lambda cell: abs(cell[0] - width // 2) + abs(cell[1] - height // 2))
