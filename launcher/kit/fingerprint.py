"""Sums up a round's state in one number, so that two rounds can be compared."""

import struct
import zlib
from array import array
from collections import deque
from collections.abc import Iterable
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import cached_property
from logging import Logger
from pathlib import PurePath
from queue import Queue
from random import Random
from types import ModuleType
from typing import Any

from pluggy import HookRelay

from launcher.contract.drawing.maps.layout import Layout
from launcher.contract.model import Context
from launcher.contract.seat import Seat
from launcher.rounds.round import Round
from launcher.rounds.wiring import Hooks

# These have no attributes to go through: their text says what they are.
VALUES = (str, bytes, int, float, complex, Decimal, Fraction, range, array, date, time, timedelta)
USUAL_VALUES = frozenset({type(None), bool, int, float, str})  # looked for first, to be quick
BOOKKEEPING = {"__dict__", "__weakref__", "__msgspec_cached_hash__"}  # slots that hold no state
STATELESS = (HookRelay, Hooks, Layout, ModuleType, PurePath, Logger)  # and whatever can be called


def fingerprint(value: object) -> int:
    """Give a number that is the same for equal values, on any Python and any system."""
    return zlib.crc32(ascii(_plain(value, set())).encode())


def state_of(round: Round) -> int:
    """Give the fingerprint of all that decides how a round goes on."""
    return fingerprint(
        [round.model, round.extensions, round.seats, round.shared.turn, round.winners]
    )


def _plain(value: Any, seen: set[int]) -> object:
    """Turn a value into nested lists, with no address and no order that hashing has chosen.

    `seen` has the id of each object that has been gone through, since one may hold itself.
    """
    if type(value) in USUAL_VALUES:
        return value
    if isinstance(value, tuple):
        return _plain_items(value, seen)
    if isinstance(value, Enum):
        return [type(value).__name__, value.name]
    if isinstance(value, VALUES):
        return value
    if isinstance(value, Random):
        words = value.getstate()[1]
        return zlib.crc32(struct.pack(f"<{len(words)}I", *words))
    if isinstance(value, set | frozenset):
        return sorted((_plain(item, set(seen)) for item in value), key=ascii)
    if callable(value) or isinstance(value, STATELESS):
        return "no state"
    if id(value) in seen:
        return type(value).__name__
    seen.add(id(value))
    return _plain_contents(value, seen)


def _plain_contents(value: Any, seen: set[int]) -> object:
    """Go through a container, or through an object's attributes."""
    if isinstance(value, list | deque | bytearray):
        return _plain_items(value, seen)
    if isinstance(value, dict):
        return _plain_entries(value, seen)
    if isinstance(value, Seat):  # not its name, which depends on the language
        return [value.number, _plain(value.held, seen), value.score]
    if isinstance(value, Context):  # not its sounds, which the window takes away
        return [_plain(value.random, seen), _plain(value.setup, seen)]
    if isinstance(value, Queue):  # not its other attributes, which depend on Python's version
        return _plain(value.queue, seen)
    return [[name, _plain(getattr(value, name, None), seen)] for name in _attribute_names(value)]


def _plain_items(items: Iterable[object], seen: set[int]) -> list[object]:
    return [item if type(item) in USUAL_VALUES else _plain(item, seen) for item in items]


def _plain_entries(entries: dict[object, object], seen: set[int]) -> list[object]:
    """Go through a dictionary in the order of its keys: they may have come in that of a set."""
    pairs = list(zip(_plain_items(entries, seen), entries.values(), strict=True))
    pairs.sort(key=lambda pair: ascii(pair[0]))
    # They are sorted again with their items, since two objects that are keys may look alike.
    return sorted(([key, _plain(item, seen)] for key, item in pairs), key=ascii)


def _attribute_names(value: object) -> list[str]:
    """List an object's attributes, without its cached properties: reading one changes no state."""
    kind = type(value)
    slots = [name for base in kind.__mro__ for name in getattr(base, "__slots__", ())]
    names = sorted({*getattr(value, "__dict__", ()), *slots} - BOOKKEEPING)
    return [name for name in names if type(getattr(kind, name, None)) is not cached_property]
