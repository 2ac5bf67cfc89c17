"""A deep copy that is quick enough for a bot to look ahead.

`copy.deepcopy` gives the same result, but goes through each of a random stream's 625 numbers, and
asks each cell of a grid how it wants to be copied. It still gets whatever is unusual.
"""

from collections import Counter, deque
from copy import deepcopy
from functools import lru_cache
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import force_setattr

from launcher.contract.seat import SortedSet

PLAIN = frozenset({type(None), bool, int, float, str, bytes, range, type})
WAYS_TO_COPY = ("__deepcopy__", "__reduce_ex__", "__reduce__", "__getstate__", "__setstate__")
WAYS_TO_BUILD = ("__new__", "__slots__", "__getnewargs__")


def copied(value: Any, copies: dict[int, Any]) -> Any:
    """`copies` has, by id, the stand-in of each object that already has one."""
    kind: Any = type(value)
    if kind in PLAIN or (kind in (tuple, frozenset) and PLAIN.issuperset(map(type, value))):
        return value
    if id(value) in copies:
        return copies[id(value)]
    twin: Any
    if kind in (list, set) and PLAIN.issuperset(map(type, value)):
        twin = copies[id(value)] = value.copy()
    elif kind is list or kind is deque:
        twin = copies[id(value)] = [] if kind is list else deque(maxlen=value.maxlen)
        twin += [one if type(one) in PLAIN else copied(one, copies) for one in value]
    elif kind is dict or kind is Counter:
        twin = copies[id(value)] = kind()
        _fill(twin, value, copies)
    elif kind in (set, SortedSet, frozenset, tuple):
        twin = copies.setdefault(id(value), kind([copied(one, copies) for one in value]))
    elif _is_named_tuple(kind):
        twin = copies.setdefault(id(value), kind._make([copied(one, copies) for one in value]))
    elif kind is Random:
        twin = copies[id(value)] = Random.__new__(Random)
        twin.setstate(value.getstate())
    elif isinstance(value, Struct) and not hasattr(value, "__deepcopy__"):
        twin = copies[id(value)] = value.__copy__()  # type: ignore[attr-defined]
        for name in value.__struct_fields__:
            if type(one := getattr(value, name)) not in PLAIN:
                force_setattr(twin, name, copied(one, copies))
    elif _is_ordinary(kind):
        twin = copies[id(value)] = object.__new__(kind)
        _fill(vars(twin), vars(value), copies)
    else:
        twin = deepcopy(value, copies)
    return twin


def _fill(twin: dict[Any, Any], original: dict[Any, Any], copies: dict[int, Any]) -> None:
    for key, one in original.items():
        key = key if type(key) is str else copied(key, copies)
        twin[key] = one if type(one) in PLAIN else copied(one, copies)


@lru_cache(maxsize=256)
def _is_ordinary(kind: type) -> bool:
    """Whether its objects are nothing but their attributes."""
    own = {name for parent in kind.__mro__[:-1] for name in vars(parent)}
    return "__dict__" in own and own.isdisjoint(WAYS_TO_COPY + WAYS_TO_BUILD)


@lru_cache(maxsize=256)
def _is_named_tuple(kind: type) -> bool:
    return (
        kind.__bases__ == (tuple,) and hasattr(kind, "_make") and not hasattr(kind, "__deepcopy__")
    )
