"""A deep copy that is quick enough for a bot to look ahead.

`copy.deepcopy` will not do. It shares functions, so a copy's `lambda: self.add(1)` would change the
original. It is slow too: it goes through each of a random stream's 625 numbers, and asks each cell
of a grid how it wants to be copied.
"""

import copyreg
import gc
import sys
from collections import Counter, deque
from copy import deepcopy
from functools import lru_cache
from io import IOBase
from random import Random
from types import BuiltinMethodType, CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any
from weakref import ref

from msgspec import Struct
from msgspec.structs import force_setattr

from launcher.contract.seat import SortedSet

IMMUTABLE = frozenset({type(None), bool, int, float, str, bytes, range, type})
SHARED = (type, ModuleType, IOBase, CodeType, property, ref)  # the program's, not a round's
WAYS_TO_COPY = ("__deepcopy__", "__reduce_ex__", "__reduce__", "__getstate__", "__setstate__")
WAYS_TO_BUILD = ("__new__", "__slots__", "__getnewargs__")
DICT_VIEWS: dict[type, str] = {
    type({}.keys()): "keys",
    type({}.values()): "values",
    type({}.items()): "items",
}
IN_A_FUNCTION = 0  # a key of `copies`, true while a function's values are being copied


def copied(value: Any, copies: dict[int, Any]) -> Any:
    """Give a deep copy of a value. `copies` has, by id, those of the objects already met."""
    kind: Any = type(value)
    if kind in IMMUTABLE or (kind in (tuple, frozenset) and IMMUTABLE.issuperset(map(type, value))):
        return value
    if id(value) in copies:
        return copies[id(value)]
    twin: Any
    if kind in (list, set) and IMMUTABLE.issuperset(map(type, value)):
        twin = copies[id(value)] = value.copy()
    elif kind is list or kind is deque:
        twin = copies[id(value)] = [] if kind is list else deque(maxlen=value.maxlen)
        twin += [item if type(item) in IMMUTABLE else copied(item, copies) for item in value]
    elif kind is dict or kind is Counter:
        twin = copies[id(value)] = kind()
        _fill(twin, value, copies)
    elif kind in (set, SortedSet, frozenset, tuple):
        twin = copies.setdefault(id(value), kind([copied(item, copies) for item in value]))
    elif _is_named_tuple(kind):
        twin = copies.setdefault(id(value), kind._make([copied(item, copies) for item in value]))
    elif kind is Random:
        twin = copies[id(value)] = Random.__new__(Random)
        twin.setstate(value.getstate())
    elif isinstance(value, Struct) and not hasattr(value, "__deepcopy__"):
        twin = copies[id(value)] = value.__copy__()  # type: ignore[attr-defined]
        for name in value.__struct_fields__:
            if type(member := getattr(value, name)) not in IMMUTABLE:
                force_setattr(twin, name, copied(member, copies))
    elif _is_ordinary(kind):
        twin = copies[id(value)] = object.__new__(kind)
        _fill(vars(twin), vars(value), copies)
    else:
        twin = _copy_unusual(value, copies)
    return twin


def reseed(copies: dict[int, Any]) -> None:
    """Make each random stream among these copies give other numbers than its original will.

    The new seed comes from the stream itself, so it is the same at each run.
    """
    for original_id, twin in copies.items():
        if isinstance(twin, Random) and id(twin) != original_id:
            twin.seed(f"other lots:{twin.getrandbits(64)}")


def _copy_unusual(value: Any, copies: dict[int, Any]) -> Any:
    """Copy what is neither a common container nor an ordinary object."""
    kind = type(value)
    if isinstance(value, SHARED):
        return value
    if kind is FunctionType:
        return value if _is_shared_function(value) else _copy_function(value, copies)
    for view, method in DICT_VIEWS.items():
        if isinstance(value, view):
            (dictionary,) = gc.get_referents(value)  # `value.mapping` is only a proxy of it
            return getattr(copied(dictionary, copies), method)()
    if kind is MethodType:  # self.jump
        twin: Any = MethodType(value.__func__, copied(value.__self__, copies))
    elif kind is BuiltinMethodType:  # self.items.append
        owner = copied(value.__self__, copies)
        twin = value if owner is value.__self__ else getattr(owner, value.__name__)
    elif hasattr(kind, "cache_info"):  # a function under functools.cache
        function = copied(value.__wrapped__, copies)
        is_shared = function is value.__wrapped__
        twin = value if is_shared else lru_cache(**value.cache_parameters())(function)
    elif hasattr(kind, "__deepcopy__"):
        twin = deepcopy(value, copies)
    else:
        twin = _rebuild(value, copies)
    return copies.setdefault(id(value), twin)


def _is_shared_function(function: FunctionType) -> bool:
    """Whether a function can hold nothing of a round: it keeps no value, or it is its module's."""
    if not (
        function.__closure__ or function.__defaults__ or function.__kwdefaults__ or vars(function)
    ):
        return True
    if "<locals>" not in function.__code__.co_qualname:  # it was not made inside another
        return True
    module = sys.modules.get(function.__module__)
    return module is not None and any(member is function for member in vars(module).values())


def _copy_function(function: FunctionType, copies: dict[int, Any]) -> FunctionType:
    """Make the same function, with copies of its default arguments and of the variables it uses.

    Python keeps each such variable in a cell, which several functions may have in common.
    What the function holds and cannot be copied, such as a generator or a lock, is shared.
    """
    cells = function.__closure__ or ()
    new_cells = [cell for cell in cells if id(cell) not in copies]
    for cell in new_cells:
        copies[id(cell)] = CellType()
    closure = tuple(copies[id(cell)] for cell in cells)
    twin = FunctionType(function.__code__, function.__globals__, function.__name__, None, closure)
    copies[id(function)] = twin  # before its variables, which may lead back to it
    was_in_a_function = copies.get(IN_A_FUNCTION, False)
    copies[IN_A_FUNCTION] = True
    for cell in new_cells:
        if cell != CellType():  # an empty cell is a variable that has no value yet
            copies[id(cell)].cell_contents = copied(cell.cell_contents, copies)
    twin.__defaults__ = copied(function.__defaults__, copies)
    twin.__kwdefaults__ = copied(function.__kwdefaults__, copies)
    _fill(vars(twin), vars(function), copies)
    copies[IN_A_FUNCTION] = was_in_a_function
    return twin


def _rebuild(value: Any, copies: dict[int, Any]) -> Any:
    """Copy an object, such as a partial or a defaultdict, by the recipe that it gives to pickle."""
    reducer = copyreg.dispatch_table.get(type(value))
    try:
        recipe: Any = reducer(value) if reducer else value.__reduce_ex__(4)
    except TypeError:  # it has none
        if copies.get(IN_A_FUNCTION):
            return value
        raise
    if isinstance(recipe, str):  # the name of a global
        return value
    build, arguments, *optional = recipe
    state, items, pairs = [*optional, None, None, None][:3]
    items, pairs = list(items or ()), list(pairs or ())
    # Keep these alive, as deepcopy does, or another object could be given one of their ids.
    copies.setdefault(id(copies), []).append((recipe, items, pairs))
    arguments = copied(arguments, copies)
    if id(value) in copies:  # its arguments led back to it
        return copies[id(value)]
    twin = copies[id(value)] = build(*arguments)
    if state is not None:
        _set_state(twin, copied(state, copies))
    for item in items:
        twin.append(copied(item, copies))
    for key, item in pairs:
        twin[copied(key, copies)] = copied(item, copies)
    return twin


def _set_state(twin: Any, state: Any) -> None:
    """Give an object its attributes, as pickle does."""
    if hasattr(twin, "__setstate__"):
        twin.__setstate__(state)
        return
    attributes, slots = state if isinstance(state, tuple) else (state, {})
    if attributes:
        vars(twin).update(attributes)
    for name, value in slots.items():
        setattr(twin, name, value)


def _fill(twin: dict[Any, Any], original: dict[Any, Any], copies: dict[int, Any]) -> None:
    """Put a copy of each key and item of a dictionary in another one."""
    for key, item in original.items():
        key = key if type(key) is str else copied(key, copies)
        twin[key] = item if type(item) in IMMUTABLE else copied(item, copies)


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
