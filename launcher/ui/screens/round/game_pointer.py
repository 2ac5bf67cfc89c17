"""A pointer over a game. The mouse moves it, and so do keys and pads."""

import math
from typing import NamedTuple

from launcher.contract.drawing.geometry import Point
from launcher.contract.record import MouseButton
from launcher.contract.seat import Mouse
from launcher.ui.screens.round.stage import Area
from launcher.ui.toolkit.focus import DIRECTIONS

SLOWEST, FASTEST = 0.2, 1.2  # times the canvas's longer side, a second
SECONDS_TO_FASTEST = 0.3  # it speeds up, so that a tap is precise and a held key is quick
SMALL_CANVAS = 200  # if its longer side is below this, whole units would be too coarse


class Click(NamedTuple):
    """A button of the pointer that is down, the seat that has pressed it, and where."""

    button: MouseButton
    seat: int
    start: Point


class GamePointer:
    """Where a pointer is on the game's canvas, what steers it, and which buttons are down."""

    def __init__(self, area: Area, start: Mouse | None, seat: int | None = None) -> None:
        """`start` is where a resumed round has left it. With no `seat`, all seats share it."""
        self.seat, self._area = seat, area
        self._x, self._y = area.size[0] / 2, area.size[1] / 2
        if start:
            self.move_to(start.x, start.y)
        self.is_on_canvas = False
        self.is_steered = False  # by keys or a pad, so the system shows no pointer there
        self.reported_position = self.position  # the last one that the round was told
        self.arrows: dict[str, str] = {}  # each key that is down, and its direction
        self.stick: Point = (0, 0)
        self.clicks: dict[str, Click] = {}  # by the key or mouse button that holds them down
        self._seconds_moving = 0.0
        self._last_time: float | None = None

    @property
    def _is_on_small_canvas(self) -> bool:
        return max(self._area.size) < SMALL_CANVAS

    @property
    def position(self) -> Point:
        """The position for a move. It is rounded, which keeps a record short."""
        digits = 2 if self._is_on_small_canvas else None
        return round(self._x, digits), round(self._y, digits)

    @property
    def exact_position(self) -> Point:
        """The position for a click."""
        return round(self._x, 2), round(self._y, 2)

    @property
    def position_for_view(self) -> Point | None:
        """The position, or None if the pointer has left the canvas and drags nothing."""
        return self.exact_position if self.is_on_canvas or self.clicks else None

    @property
    def is_moving(self) -> bool:
        return self._direction() != (0, 0)

    def holds(self, button: MouseButton) -> bool:
        return any(click.button == button for click in self.clicks.values())

    def move_to(self, x: float, y: float, is_steered: bool = False) -> None:
        """Go to a point, or stop at the edge. A drag that leaves the canvas goes on there."""
        width, height = self._area.size
        self.is_on_canvas = is_steered or (0 <= x < width and 0 <= y < height)
        self.is_steered = is_steered
        unit = 0.01 if self._is_on_small_canvas else 1
        self._x, self._y = min(max(0, x), width - unit), min(max(0, y), height - unit)

    def advance(self, now: float) -> None:
        """Move as far as the keys and the stick have pushed it since the last call."""
        if not self.is_moving:
            self._seconds_moving, self._last_time = 0, None
            return
        seconds = 0 if self._last_time is None else now - self._last_time
        self._seconds_moving += seconds
        self._last_time = now
        speed = SLOWEST + (FASTEST - SLOWEST) * min(1, self._seconds_moving / SECONDS_TO_FASTEST)
        distance = speed * max(self._area.size) * seconds
        dx, dy = self._direction()
        self.move_to(self._x + dx * distance, self._y + dy * distance, is_steered=True)

    def let_go(self) -> None:
        """Forget the keys, the stick and the clicks."""
        self.arrows.clear()
        self.clicks.clear()
        self.stick = 0, 0

    def _direction(self) -> Point:
        """Add up the stick and the arrows. The result is never longer than 1."""
        pushes = [self.stick, *(DIRECTIONS[arrow] for arrow in set(self.arrows.values()))]
        dx, dy = sum(dx for dx, _dy in pushes), sum(dy for _dx, dy in pushes)
        length = max(1, math.hypot(dx, dy))
        return dx / length, dy / length
