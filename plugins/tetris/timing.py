"""Speeds and delays, in ticks."""

import math
from functools import cache

TICKS_PER_SECOND = 60
ROW = (
    6_000_000  # a fall is added up in whole parts of a row, so that it comes out the same anywhere
)
FASTEST_LEVEL, FASTEST_ROWS = 19, 20


@cache
def gravity(level: int) -> int:
    """How far a piece falls in one tick."""
    steps = min(level, FASTEST_LEVEL) - 1
    seconds_per_row = (0.8 - 0.007 * steps) ** steps
    return min(FASTEST_ROWS * ROW, math.ceil(ROW / TICKS_PER_SECOND / seconds_per_row))


def to_ticks(milliseconds: int) -> int:
    """The nearest number of ticks; only 0 gives 0."""
    return max(1, round(milliseconds * TICKS_PER_SECOND / 1000)) if milliseconds else 0


class AutoShift:
    """Left and right repeat while held. The later key wins, and the other takes over after it."""

    def __init__(self, das: int, arr: int) -> None:
        self.das, self.arr = to_ticks(das), to_ticks(arr)
        self.held: list[int] = []  # -1 is left, 1 is right
        self._charge = 0

    def press(self, direction: int) -> None:
        self.release(direction)
        self.held.append(direction)
        self._charge = 0

    def release(self, direction: int) -> None:
        if direction in self.held:
            if self.held[-1] == direction:
                self._charge = 0
            self.held.remove(direction)

    def tick(self) -> int:
        """The direction to shift in now, or 0."""
        if not self.held:
            return 0
        self._charge += 1
        late = self._charge - self.das
        return self.held[-1] if late >= 0 and (not self.arr or late % self.arr == 0) else 0
