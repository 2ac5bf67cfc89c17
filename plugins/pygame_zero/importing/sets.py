"""Sets that a loop goes through in the same order at each run, so that a replay holds.

Python orders a set by its items' hashes. Those of texts change at each start, and those of most
objects are their addresses.
"""

import ast
import dataclasses
import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator
from enum import Enum
from typing import Any, Self
from weakref import WeakKeyDictionary

NAME = "__new_set__"  # among a program's built-in names, since it may use `set` for something else
OPERATIONS = (  # those that give a new set
    *("copy", "union", "intersection", "difference", "symmetric_difference"),
    *("__or__", "__and__", "__sub__", "__xor__"),
)

_ranks: WeakKeyDictionary[object, int] = WeakKeyDictionary()  # which object was in a set first
_next_rank = itertools.count()


def _has_an_address_hash(item: object) -> bool:
    kind: Any = type(item)
    return kind.__hash__ is object.__hash__ and kind.__weakrefoffset__ != 0


def _hashed_parts(item: Any) -> Iterable[object] | None:
    """Give the values from which an item's hash is made, or None if it has no parts."""
    if isinstance(item, tuple | frozenset):
        return item
    options = getattr(type(item), "__dataclass_params__", None)
    if options and options.eq and (options.frozen or options.unsafe_hash):
        values = [getattr(item, field.name) for field in dataclasses.fields(item) if field.compare]
        return [value for value in values if isinstance(value, Hashable)]
    return None


def _has_a_steady_hash(item: object) -> bool:
    """Whether an item's hash is the same at each start of Python."""
    if type(item) is int:
        return True
    if (parts := _hashed_parts(item)) is not None:
        return all(map(_has_a_steady_hash, parts))
    return not (item is None or isinstance(item, str | bytes | Enum) or _has_an_address_hash(item))


def _sort_key(item: object) -> tuple[int, Any]:
    """Give what to sort an item by. Items of different kinds are told apart by the first number."""
    if (parts := _hashed_parts(item)) is not None:
        return 0, tuple(map(_sort_key, parts))
    if _has_an_address_hash(item):
        return 1, _ranks.setdefault(item, next(_next_rank))
    return (2, hash(item)) if _has_a_steady_hash(item) else (3, repr(item))


def _in_steady_order(items: Callable[[], Iterator[Any]]) -> Iterator[Any]:
    """Go through a set, whose `items()` come in Python's order."""
    if all(map(_has_a_steady_hash, items())):
        return items()
    return iter(sorted(items(), key=_sort_key))


def _keeping_the_class(name: str) -> Callable[..., Any]:
    """Wrap one of Python's operations, which would give a plain set or frozenset."""

    def method(self: "Set | FrozenSet", *others: Any) -> Any:
        plain, ours = (set, Set) if isinstance(self, Set) else (frozenset, FrozenSet)
        result = getattr(plain, name)(self, *others)
        return result if result is NotImplemented else ours(result)

    return method


class Set(set[Any]):
    """Numbers and actors are in Python's order, texts sorted, and other objects as first added."""

    def __init__(self, items: Iterable[Any] = ()) -> None:
        self.update(items)

    def add(self, item: Any) -> None:
        if not _has_a_steady_hash(item):
            _sort_key(item)  # an object gets its rank now
        super().add(item)

    def update(self, *groups: Iterable[Any]) -> None:
        for group in groups:
            if isinstance(group, set):  # Python sizes its table for these at once
                super().update(group)
            else:
                for item in group:
                    self.add(item)

    def __iter__(self) -> Iterator[Any]:
        return _in_steady_order(super().__iter__)

    def pop(self) -> Any:
        item = super().pop()
        if not _has_a_steady_hash(item):
            super().add(item)
            self.remove(item := next(iter(self)))
        return item

    def __repr__(self) -> str:
        return "{" + ", ".join(map(repr, self)) + "}" if self else "set()"


class FrozenSet(frozenset[Any]):
    """A `frozenset` in the order of a `Set`."""

    def __new__(cls, items: Iterable[Any] = ()) -> Self:
        return super().__new__(cls, Set(items))

    def __iter__(self) -> Iterator[Any]:
        return _in_steady_order(super().__iter__)

    def __repr__(self) -> str:
        return f"frozenset({Set(self) or ''})"


for _name in OPERATIONS:
    setattr(Set, _name, _keeping_the_class(_name))
    setattr(FrozenSet, _name, _keeping_the_class(_name))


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
