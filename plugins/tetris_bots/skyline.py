"""A stack as the expert sees it: the heights of its columns, its well, and a slot for a T.

X..   A slot. The T comes down upright, on the open side,
...   and its last turn takes it under the overhang.
X.X
"""

from itertools import pairwise
from typing import NamedTuple

from .stack import Stack

Cells = list[tuple[int, int]]

# What one of each costs. Below zero, it is a gain.
STEP, STEEPNESS = 2.0, 1.5  # a row of difference between two columns; its square
NOTCH = -3.9  # a well whose two sides are level
TOP, DANGER = -4.4, 1.0  # a row of the stack, which an attack needs; the square of those too many
HOLE, LID, DEPTH = 9.1, 48.3, 1.2  # a covered cell; a block right on one; a row to dig to one
SLOT = [5, -6, -59]  # by the lines that a spin would clear
CALM_HEIGHT = 8  # rows, with those that are waiting to rise


class Slot(NamedTuple):
    """Where a T can spin in, nose down."""

    x: int  # of the T's centre
    y: int
    open_side: int  # -1 if the overhang is on the right, 1 if it is on the left

    def cells(self) -> Cells:
        x, y = self.x, self.y
        return [(x - 1, y), (x, y - 1), (x, y), (x + 1, y)]

    def entrance(self) -> Cells:
        """Give the cells of the T before its last turn."""
        x, y = self.x, self.y
        return sorted([(x, y - 1), (x, y), (x, y + 1), (x + self.open_side, y)])


class Skyline:
    """Rows of blocks, bottom first. As in `Stack`, bit x of a row is column x."""

    def __init__(self, rows: list[int], width: int) -> None:
        """Take the rows up to the highest block. The full ones are cleared."""
        self.width, self.full = width, (1 << width) - 1
        self.rows = [row for row in rows if row != self.full]
        self.cleared = len(rows) - len(self.rows)
        self.heights = [0] * width
        roof = 0
        for y in reversed(range(len(self.rows))):
            tops = self.rows[y] & ~roof
            roof |= tops
            while tops:
                x = tops.bit_length() - 1
                self.heights[x] = y + 1
                tops -= 1 << x

    @classmethod
    def of(cls, stack: Stack) -> "Skyline":
        return cls(stack.rows[: stack.top], stack.width)

    def with_piece(self, cells: Cells) -> "Skyline":
        rows = self.rows.copy()
        for x, y in cells:
            rows += [0] * (y + 1 - len(rows))
            rows[y] |= 1 << x
        return Skyline(rows, self.width)

    def slot(self) -> Slot | None:
        """Find a slot for a T, if there is one."""
        heights = self.heights
        for x in range(1, self.width - 1):
            for side in (-1, 1):
                y = heights[x + side]
                if heights[x] < y < heights[x - side] - 1:
                    floor, gap, overhang = (
                        row >> (x - side) & 1 for row in self.rows[y - 1 : y + 2]
                    )
                    if floor and overhang and not gap:
                        return Slot(x, y, side)
        return None

    def cost(self, waiting: int) -> float:
        """Say how bad this stack is, with so many rows waiting to rise under it."""
        cost = DANGER * max(0, len(self.rows) + waiting - CALM_HEIGHT) ** 2
        if slot := self.slot():  # its overhang is no flaw: judge what the spin would leave
            after = self.with_piece(slot.cells())
            return cost + SLOT[after.cleared] + after.surface_cost() + after.holes_cost()
        return cost + self.surface_cost() + self.holes_cost()

    def surface_cost(self) -> float:
        """Add up the steps between columns. The lowest column is the well, which is no step."""
        heights = self.heights
        well = heights.index(min(heights))
        steps = [
            abs(left - right) for left, right in pairwise(heights[:well] + heights[well + 1 :])
        ]
        cost = sum([STEP * step + STEEPNESS * step * step for step in steps])
        if 0 < well < self.width - 1 and heights[well - 1] == heights[well + 1]:
            cost += NOTCH  # one overhang makes it a slot
        return cost + TOP * len(self.rows)

    def holes_cost(self) -> float:
        """Add up the empty cells that have a block somewhere above them."""
        cost, roof, above = 0.0, 0, 0
        for depth, row in enumerate(reversed(self.rows), start=1):
            if holes := roof & ~row:
                cost += HOLE * holes.bit_count() + LID * (above & ~row).bit_count() + DEPTH * depth
            roof, above = roof | row, row
        return cost
