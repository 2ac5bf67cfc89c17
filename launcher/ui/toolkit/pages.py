"""A list that is shown a page at a time."""

import math
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from launcher.contract.drawing.geometry import Box
from launcher.ui.toolkit.layout import REST, columns, grid
from launcher.ui.toolkit.widgets import PAGER_WIDTH, SMALL, Ui

T = TypeVar("T")


class Pages(Generic[T]):
    """A list that is too long for its room, shown a page at a time."""

    def __init__(self, items: Callable[[], Sequence[T]], name: str = "page") -> None:
        """`items` gives the whole list as it is now."""
        self._items, self._name = items, name
        self._size = 1  # how many items a page has, which `lay_out` decides
        self._in_sight = 0  # the index of an item that stays in sight when the room changes

    @property
    def count(self) -> int:
        return max(1, math.ceil(len(self._items()) / self._size))

    @property
    def number(self) -> int:
        return min(self._in_sight // self._size, self.count - 1)

    @property
    def first(self) -> int:
        """The index of the page's first item."""
        return self.number * self._size

    def shown(self) -> Sequence[T]:
        return self._items()[self.first : self.first + self._size]

    def lay_out(
        self, room: Box, height: float, gap: float = 0, across: int = 1
    ) -> list[tuple[T, Box]]:
        """Make a page as long as the room holds. Gives each item of this page with its box."""
        self._size = across * max(1, int((room.height + gap) / (height + gap) + 1e-6))
        return list(zip(self.shown(), grid(room, across, height, gap), strict=False))

    def show_item(self, index: int) -> None:
        self._in_sight = index

    def turn(self, direction: int) -> None:
        """Turn a page. After the last one comes the first."""
        self.show_item((self.number + direction) % self.count * self._size)

    def scroll(self, direction: int) -> None:
        """Turn a page, but stop at the ends, since a touchpad goes on scrolling for a while."""
        self.show_item(min(max(0, self.number + direction), self.count - 1) * self._size)

    def draw(self, ui: Ui, box: Box | None = None) -> None:
        """Draw the button that turns the pages, by default at the right of the toolbar."""
        if self.count > 1:
            box = box or columns(ui.viewport.toolbar, REST, PAGER_WIDTH)[1]
            ui.chooser(self._name, f"{self.number + 1} / {self.count}", box, self.turn, SMALL)
