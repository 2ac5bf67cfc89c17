"""Speeds and delays, in ticks."""

import math
from functools import cache

TICKS_PER_SECOND = 60
# A fall is added up in whole parts of a row, so that it comes out the same on any machine.
ROW = 6_000_000
FASTEST_LEVEL, FASTEST_ROWS = 19, 20


@cache
def gravity(level: int) -> int:
    """Say how far a piece falls in one tick, in parts of a ROW."""
    steps = min(level, FASTEST_LEVEL) - 1
    seconds_per_row = (0.8 - 0.007 * steps) ** steps
    return min(FASTEST_ROWS * ROW, math.ceil(ROW / TICKS_PER_SECOND / seconds_per_row))


def to_ticks(milliseconds: int) -> int:
    """Round to the nearest number of ticks. Only 0 gives 0."""
    return max(1, round(milliseconds * TICKS_PER_SECOND / 1000)) if milliseconds else 0


class AutoShift:
    """Left and right repeat while held. The later key wins, and the other takes over after it."""

    def __init__(self, delay: int, interval: int) -> None:
        """Take the milliseconds before the first repeat (DAS), and between two (ARR)."""
        self.delay, self.interval = to_ticks(delay), to_ticks(interval)
        self.held: list[int] = []  # -1 is left, 1 is right
        self._ticks_held = 0

    def press(self, direction: int) -> None:
        if direction in self.held:
            self.held.remove(direction)
        self.held.append(direction)
        self._ticks_held = 0

    def release(self, direction: int) -> None:
        if direction in self.held:
            if self.held[-1] == direction:
                self._ticks_held = 0
            self.held.remove(direction)

    def charge(self, ticks: int) -> None:
        """Count the ticks for which the latest key was held before the round began."""
        self._ticks_held = max(0, min(ticks, self.delay - 1))  # at most: repeat at the next tick

    def tick(self) -> int:
        """Count one tick, and give the direction to shift in now, or 0."""
        if not self.held:
            return 0
        self._ticks_held += 1
        since_delay = self._ticks_held - self.delay
        if since_delay >= 0 and since_delay % max(1, self.interval) == 0:
            return self.held[-1]
        return 0
