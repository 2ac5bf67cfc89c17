"""The squares of the snake."""

from collections import Counter
from collections.abc import Iterable, Iterator, MutableSequence
from typing import Any

Cell = tuple[int, int]


class Body(MutableSequence[Cell]):
    """A list of cells, head first, in which `cell in body` is as quick for 700 cells as for 3."""

    def __init__(self, cells: Iterable[Cell] = ()) -> None:
        self._cells = list(cells)
        self._counts = Counter(self._cells)

    def __contains__(self, cell: Any) -> bool:
        return self._counts.get(cell, 0) > 0

    def __len__(self) -> int:
        return len(self._cells)

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._cells)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Iterable) and self._cells == list(other)

    def __repr__(self) -> str:
        return repr(self._cells)

    def __getitem__(self, index: Any) -> Any:
        return self._cells[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        self._cells[index] = value
        self._counts = Counter(self._cells)

    def __delitem__(self, index: int | slice) -> None:
        for cell in self._cells[index] if isinstance(index, slice) else [self._cells[index]]:
            self._counts[cell] -= 1
        del self._cells[index]

    def insert(self, index: int, value: Cell) -> None:
        self._cells.insert(index, value)
        self._counts[value] += 1
