"""A `set` that a loop goes through in the same order at each run, so that a replay holds.

Python orders a set by its items' hashes. Those of texts change at each start, and those of most
objects are their addresses.
"""

import ast
import itertools
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from typing import Any
from weakref import WeakKeyDictionary

NAME = "__new_set__"  # among a program's built-in names, since it may use `set` for something else

_ranks: WeakKeyDictionary[object, int] = WeakKeyDictionary()  # which object was in a set first
_next_rank = itertools.count()


def _has_an_address_hash(item: object) -> bool:
    kind: Any = type(item)
    return kind.__hash__ is object.__hash__ and kind.__weakrefoffset__ != 0


def _has_a_steady_hash(item: object) -> bool:
    if type(item) is int:
        return True
    if isinstance(item, tuple):
        return all(map(_has_a_steady_hash, item))
    return not (item is None or isinstance(item, str | bytes | Enum) or _has_an_address_hash(item))


def _sort_key(item: object) -> tuple[int, Any]:
    """Give what to sort an item by. Items of different kinds are told apart by the first number."""
    if isinstance(item, tuple):
        return 0, tuple(map(_sort_key, item))
    if _has_an_address_hash(item):
        return 1, _ranks.setdefault(item, next(_next_rank))
    return (2, hash(item)) if _has_a_steady_hash(item) else (3, repr(item))


def _keeping_the_class(operation: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap one of Python's operations, which would give a plain set."""

    def method(self: "Set", *others: Any) -> Any:
        result = operation(self, *others)
        return result if result is NotImplemented else Set(result)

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
        if all(map(_has_a_steady_hash, super().__iter__())):
            return super().__iter__()
        return iter(sorted(super().__iter__(), key=_sort_key))

    def pop(self) -> Any:
        item = super().pop()
        if not _has_a_steady_hash(item):
            super().add(item)
            self.remove(item := next(iter(self)))
        return item

    def __repr__(self) -> str:
        return "{" + ", ".join(map(repr, self)) + "}" if self else "set()"

    copy = _keeping_the_class(set.copy)
    union = _keeping_the_class(set.union)
    intersection = _keeping_the_class(set.intersection)
    difference = _keeping_the_class(set.difference)
    symmetric_difference = _keeping_the_class(set.symmetric_difference)
    __or__ = _keeping_the_class(set.__or__)
    __and__ = _keeping_the_class(set.__and__)
    __sub__ = _keeping_the_class(set.__sub__)
    __xor__ = _keeping_the_class(set.__xor__)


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
