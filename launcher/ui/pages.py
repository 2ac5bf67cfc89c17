"""A list that is too long for its place, shown a page at a time."""

import math
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from launcher.contract.drawing.geometry import Box
from launcher.ui.layout import REST, TOOLBAR, columns, padded
from launcher.ui.widgets import SMALL, Ui

T = TypeVar("T")
USUAL_PLACE = padded(columns(TOOLBAR, REST, 160)[1], 0, 2)


class Pages(Generic[T]):
    def __init__(self, items: Callable[[], Sequence[T]], size: int, name: str = "page") -> None:
        """`items` gives the whole list as it is now."""
        self._items, self._size, self._name = items, size, name
        self._wanted = 0

    @property
    def count(self) -> int:
        return max(1, math.ceil(len(self._items()) / self._size))

    @property
    def number(self) -> int:
        return min(self._wanted, self.count - 1)

    def shown(self) -> Sequence[T]:
        start = self.number * self._size
        return self._items()[start : start + self._size]

    def show_item(self, index: int) -> None:
        self._wanted = index // self._size

    def turn(self, direction: int) -> None:
        self._wanted = (self.number + direction) % self.count

    def scroll(self, direction: int) -> None:
        """Unlike `turn`, it stops at the ends: a touchpad goes on for a while."""
        self._wanted = min(max(0, self.number + direction), self.count - 1)

    def draw(self, ui: Ui, box: Box = USUAL_PLACE) -> None:
        if self.count > 1:
            ui.chooser(self._name, f"{self.number + 1} / {self.count}", box, self.turn, SMALL)
