"""Finesse: placing a piece with no more keys than it takes on an empty field."""

from collections import deque

Cells = list[tuple[int, int]]
Footprint = frozenset[tuple[int, int]]


def footprint(cells: Cells, dx: int = 0) -> Footprint:
    """Give the cells of a piece once it is on the floor, and shifted by `dx`."""
    bottom = min([y for _x, y in cells])
    return frozenset([(x + dx, y - bottom) for x, y in cells])


def fewest_keys(states: list[Cells], turns: tuple[int, ...], width: int) -> dict[Footprint, int]:
    """Count the fewest keys that lead to each footprint. A key held to the wall is one key.

    `states` has the cells of the piece as it enters, then after each quarter turn to the right.
    """
    leftmost = [-min(cells)[0] for cells in states]
    rightmost = [width - 1 - max(cells)[0] for cells in states]
    fewest: dict[Footprint, int] = {}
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
