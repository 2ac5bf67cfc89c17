"""A function that the clock holds weakly, in a way that is the same in every replay.

The timer of an enemy that the program has dropped must stop. A weak reference does that, but if
the enemy is part of a circle of references, it lives on until the garbage collector happens to
run. So the rule here is that a callback fires if the program can still reach it. Mostly, a short
search from the program's globals shows that it can. If not, the collector is run, and decides.
"""

import gc
import weakref
from collections.abc import Callable
from functools import cached_property
from pathlib import PurePath
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

from launcher import _

from ..errors import ScriptError

MOST_SEARCHED = 20_000  # objects; past that, running the collector is as quick

Route = tuple[int, ...]  # at each step from the globals, which of the held objects comes next


class Reach:
    """Finds objects from a program's globals, and remembers the way to them."""

    def __init__(self, roots: list[object]) -> None:
        self._roots = roots

    @cached_property  # `check` does not compare these: ids differ from one replay to the next
    def _routes(self) -> dict[int, Route]:
        """The way to each object that has been met, by its id. Each is checked before use."""
        return {}

    def is_sure_of(self, goal: object) -> bool:
        """Say whether an object is gone (None) or reached: the collector would change nothing."""
        return (
            goal is None
            or self._follow(self._routes.get(id(goal), ())) is goal
            or self._search(goal)
        )

    def _follow(self, route: Route) -> object:
        place: object = self._roots
        for step in route:
            held = _held_by(place)
            if step >= len(held):
                return None
            place = held[step]
        return place

    def _search(self, goal: object) -> bool:
        """Look for an object, nearest first, and note the way to all that are met."""
        if len(self._routes) > 2 * MOST_SEARCHED:
            self._routes.clear()
        met: dict[int, Route] = {id(self._roots): ()}
        queue: list[object] = [self._roots]
        for holder in queue:
            for step, held in enumerate(_held_by(holder)):
                if gc.is_tracked(held) and id(held) not in met:
                    met[id(held)] = (*met[id(holder)], step)
                    queue.append(held)
            if id(goal) in met or len(queue) > MOST_SEARCHED:
                break
        self._routes.update(met)
        return id(goal) in met


class WeakCallback:
    """Call it to get the function, or None if the program no longer has it."""

    def __init__(self, function: Callable[..., object], reach: Reach) -> None:
        if not callable(function):
            raise ScriptError(_("The clock needs a function: write its name without ()."))
        # A method is made anew at each `enemy.shoot`, so it is the enemy that counts.
        self._method = function.__func__ if isinstance(function, MethodType) else None
        owner = function.__self__ if isinstance(function, MethodType) else function
        self._owner: Callable[[], Any] = (lambda: owner) if _is_kept(owner) else weakref.ref(owner)
        self.place = _place_of(owner)
        self._reach = reach

    def __call__(self) -> Callable[..., object] | None:
        if isinstance(self._owner, weakref.ref) and not self._reach.is_sure_of(self._owner()):
            gc.collect()
        return self._function()

    def is_for(self, function: object) -> bool:
        return self._function() == function

    def _function(self) -> Callable[..., object] | None:
        owner: Callable[..., object] | None = self._owner()
        if owner is None or self._method is None:
            return owner
        return MethodType(self._method, owner)


def _is_kept(owner: Any) -> bool:
    """Say whether to hold an object for good.

    That is so for one of Python's own, and for an inner function that schedules itself.
    """
    if isinstance(owner, BuiltinFunctionType) or not type(owner).__weakrefoffset__:
        return True
    return isinstance(owner, FunctionType) and owner.__name__ in owner.__code__.co_freevars


def _place_of(owner: object) -> str:
    """Give the file and the line of a lambda or an inner function, or else an empty text."""
    if not (isinstance(owner, FunctionType) and "<" in owner.__qualname__):  # "f.<locals>.g"
        return ""
    return f"{PurePath(owner.__code__.co_filename).name}:{owner.__code__.co_firstlineno}"


def _held_by(holder: object) -> list[Any]:
    """List what an object refers to, without straying into Python's libraries."""
    if isinstance(holder, ModuleType):
        return []
    if isinstance(holder, FunctionType):
        return list(holder.__closure__ or ())
    return gc.get_referents(holder)
