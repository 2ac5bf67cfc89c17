"""The pointer over a game. The mouse moves it, and so do arrows and pads."""

import math

from launcher.contract.drawing.geometry import Point
from launcher.ui.focus import DIRECTIONS

SLOWEST, FASTEST = 0.2, 1.2  # times the canvas's longer side, a second
SECONDS_TO_FASTEST = 0.3  # so that a tap is precise, and a held key quick
COARSE_SIDE = 200  # on a smaller canvas, whole units would be too coarse


class GamePointer:
    """Its places are on the game's canvas."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._size = size
        self._x, self._y = size[0] / 2, size[1] / 2
        self.is_over = False  # the canvas
        self.is_steered = False  # by keys or a pad, so that the system shows no pointer there
        self.arrows: dict[str, str] = {}  # each key that is down, and its direction
        self.stick: Point = (0, 0)
        self._moving_for = 0.0
        self._last_time: float | None = None

    @property
    def place(self) -> Point:
        """Rounded, which keeps a record short."""
        digits = 2 if max(self._size) < COARSE_SIDE else None
        return round(self._x, digits), round(self._y, digits)

    @property
    def exact_place(self) -> Point:
        return round(self._x, 2), round(self._y, 2)

    @property
    def is_moving(self) -> bool:
        return self._direction() != (0, 0)

    def move_to(self, x: float, y: float, is_steered: bool = False) -> None:
        """It stops at the edge, where a drag that leaves the canvas goes on."""
        width, height = self._size
        self.is_over = is_steered or (0 <= x < width and 0 <= y < height)
        self.is_steered = is_steered
        last = 0.01 if max(self._size) < COARSE_SIDE else 1
        self._x, self._y = min(max(0, x), width - last), min(max(0, y), height - last)

    def advance(self, now: float) -> None:
        if not self.is_moving:
            self._moving_for, self._last_time = 0, None
            return
        seconds = 0 if self._last_time is None else now - self._last_time
        self._moving_for, self._last_time = self._moving_for + seconds, now
        speed = SLOWEST + (FASTEST - SLOWEST) * min(1, self._moving_for / SECONDS_TO_FASTEST)
        distance, (dx, dy) = speed * max(self._size) * seconds, self._direction()
        self.move_to(self._x + dx * distance, self._y + dy * distance, is_steered=True)

    def stop(self) -> None:
        self.arrows.clear()
        self.stick = 0, 0

    def _direction(self) -> Point:
        pushes = [self.stick, *(DIRECTIONS[arrow] for arrow in set(self.arrows.values()))]
        dx, dy = sum(dx for dx, _dy in pushes), sum(dy for _dx, dy in pushes)
        length = max(1, math.hypot(dx, dy))
        return dx / length, dy / length
