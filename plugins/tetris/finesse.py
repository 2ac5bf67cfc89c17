"""Finesse: placing a piece with no more keys than it takes on an empty field."""

from collections import deque
from collections.abc import Sequence
from functools import cache

Cells = tuple[tuple[int, int], ...]


def footprint(cells: Sequence[tuple[int, int]], dx: int = 0) -> Cells:
    """The same for a piece at any height."""
    bottom = min(y for _x, y in cells)
    return tuple(sorted((x + dx, y - bottom) for x, y in cells))


@cache
def fewest_keys(states: tuple[Cells, ...], turns: tuple[int, ...], width: int) -> dict[Cells, int]:
    """By footprint, for a piece that enters as `states[0]`. A key held to the wall is one key."""
    leftmost = [-min(cells)[0] for cells in states]
    rightmost = [width - 1 - max(cells)[0] for cells in states]
    fewest: dict[Cells, int] = {}
    seen, waiting = set(), deque([(0, 0, 0)])
    while waiting:
        state, dx, keys = waiting.popleft()
        if (state, dx) not in seen and leftmost[state] <= dx <= rightmost[state]:
            seen.add((state, dx))
            fewest.setdefault(footprint(states[state], dx), keys)
            for shifted in (dx - 1, dx + 1, leftmost[state], rightmost[state]):
                waiting.append((state, shifted, keys + 1))
            waiting += [((state + way) % 4, dx, keys + 1) for way in turns]
    return fewest
