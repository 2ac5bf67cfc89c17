"""A program's `set`, `frozenset` and `hash`, which give the same at each run, so a replay holds.

Python orders a set by its items' hashes. Those of texts change at each start, those of tuples are
not the same in a page, and those of most objects are their addresses.
"""

import ast
import itertools
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any, Self

NAME = "__new_set__"  # among a program's built-in names, since it may use `set` for something else

_next_rank = itertools.count()


def steady_hash(item: object, /) -> int:
    """Do what `hash` does. A `__hash__` gets Python's own, since its object may equal a text."""
    if sys._getframe(1).f_code.co_name == "__hash__" or not isinstance(item, str | tuple):
        return hash(item)
    parts = [steady_hash(part) for part in item] if isinstance(item, tuple) else item
    return zlib.crc32(ascii(parts).encode())


def _in_order(group: Iterable[Any]) -> Iterable[Any]:
    """Sort one of Python's own sets, such as a library may give. Any other group has an order."""
    return sorted(group, key=repr) if type(group) in (set, frozenset) else group


def _operator(method: Callable[..., Any]) -> Any:
    """Make a sign such as | or |= of a method. Unlike the method, it only takes a set."""

    def operator(self: Any, other: object) -> Any:
        if not isinstance(other, set | frozenset):
            return NotImplemented
        result = method(self, other)
        return self if result is None else result

    return operator


class Ordered:
    """What both kinds of set share: their items come in the order in which they were added."""

    @cached_property
    def _ranks(self) -> dict[Any, int]:
        """The same items as the set, with numbers that go up."""
        return {}

    def __iter__(self) -> Iterator[Any]:
        items = list(self._ranks)
        if all(type(item) is int for item in items):
            items.sort()  # as Python's small numbers are, which programs count on
        return iter(items)

    def __getstate__(self) -> dict[str, Any]:
        """Leave the ranks out for `copy` and `pickle`, which add the items again."""
        return {name: value for name, value in vars(self).items() if name != "_ranks"}

    def _with(self, items: Iterable[Any]) -> Any:
        return Set(items) if isinstance(self, set) else FrozenSet(items)

    def copy(self) -> Any:
        return self._with(self)

    def union(self, *groups: Iterable[Any]) -> Any:
        return self._with(itertools.chain(self, *map(_in_order, groups)))

    def intersection(self, *groups: Iterable[Any]) -> Any:
        kept = super().intersection(*groups)  # type: ignore[misc]
        return self._with(sorted(kept, key=self._ranks.__getitem__))

    def difference(self, *groups: Iterable[Any]) -> Any:
        kept = super().difference(*groups)  # type: ignore[misc]
        return self._with(sorted(kept, key=self._ranks.__getitem__))

    def symmetric_difference(self, group: Iterable[Any]) -> Any:
        other = Set(group)
        return self.difference(other).union(other.difference(self))

    __or__, __and__ = _operator(union), _operator(intersection)
    __sub__, __xor__ = _operator(difference), _operator(symmetric_difference)


class FrozenSet(Ordered, frozenset[Any]):
    """A program's `frozenset`."""

    def __new__(cls, items: Iterable[Any] = ()) -> Self:
        ranks = Set(items)._ranks
        self = super().__new__(cls, ranks)
        self._ranks = ranks
        return self

    def __repr__(self) -> str:
        return f"frozenset({Set(self) or ''})"


class Set(Ordered, set[Any]):
    """A program's `set`."""

    def __init__(self, items: Iterable[Any] = ()) -> None:
        self.update(items)

    def __repr__(self) -> str:
        return "{" + ", ".join(map(repr, self)) + "}" if self else "set()"

    def add(self, item: Any) -> None:
        super().add(item)
        self._ranks.setdefault(item, next(_next_rank))

    def discard(self, item: Any) -> None:
        if item in self:
            self.remove(item)

    def remove(self, item: Any) -> None:
        super().remove(item)
        del self._ranks[frozenset(item) if isinstance(item, set) else item]

    def pop(self) -> Any:
        """Take out the oldest item."""
        if not self:
            raise KeyError("pop from an empty set")
        self.remove(item := next(iter(self._ranks)))
        return item

    def clear(self) -> None:
        super().clear()
        self._ranks.clear()

    def update(self, *groups: Iterable[Any]) -> None:
        for group in groups:
            for item in _in_order(group):
                self.add(item)

    def difference_update(self, *groups: Iterable[Any]) -> None:
        for item in itertools.chain(*groups):
            self.discard(item)

    def intersection_update(self, *groups: Iterable[Any]) -> None:
        self.difference_update(self - self.intersection(*groups))

    def symmetric_difference_update(self, group: Iterable[Any]) -> None:
        for item in Set(group):
            if item in self:
                self.remove(item)
            else:
                self.add(item)

    __ior__, __iand__ = _operator(update), _operator(intersection_update)
    __isub__, __ixor__ = _operator(difference_update), _operator(symmetric_difference_update)


class UseOurSets(ast.NodeTransformer):
    """Rewrites `{a, b}` and `{a for a in b}` in a syntax tree, so that they make a `Set`."""

    def visit_Set(self, node: ast.Set) -> ast.AST:
        self.generic_visit(node)
        return self._call(node, ast.List(node.elts, ast.Load()))

    def visit_SetComp(self, node: ast.SetComp) -> ast.AST:
        self.generic_visit(node)
        return self._call(node, ast.ListComp(node.elt, node.generators))

    def _call(self, node: ast.expr, items: ast.expr) -> ast.AST:
        call = ast.Call(ast.Name(NAME, ast.Load()), [items], [])
        return ast.fix_missing_locations(ast.copy_location(call, node))
