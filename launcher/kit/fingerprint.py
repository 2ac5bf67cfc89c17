"""Sums up the state of a round, to tell whether two are the same, and on which line they part."""

import sys
import zlib
from array import array
from collections import deque
from collections.abc import Callable
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from functools import cached_property
from pathlib import Path
from random import Random
from types import FrameType, ModuleType
from typing import Any

from pluggy import HookRelay

from launcher.contract.model import Context
from launcher.contract.seat import Seat
from launcher.rounds.round import Round
from launcher.rounds.wiring import Hooks

Step = tuple[str, int, int]  # a file, a line, and the fingerprint after that line has run
MOST_LINES = 5000
# These have no attributes to go through: their text says what they are.
VALUES = (str, bytes, int, float, complex, Decimal, Enum, range, array, date, time, timedelta)


def fingerprint(value: object) -> int:
    return zlib.crc32(ascii(_plain(value, set())).encode())


def state_of(round: Round) -> int:
    return fingerprint(
        [round.model, round.extensions, round.seats, round.shared.turn, round.winners]
    )


def _plain(value: Any, seen: set[int]) -> object:
    """Nested lists that hold no address, and no order that hashing has chosen."""
    if value is None or isinstance(value, VALUES):
        return value
    if isinstance(value, Random):
        return hash(value.getstate()[1])
    if isinstance(value, set | frozenset):
        return sorted(ascii(_plain(item, set(seen))) for item in value)
    if isinstance(value, tuple):
        return [_plain(item, seen) for item in value]
    if (
        id(value) in seen
        or callable(value)
        or isinstance(value, HookRelay | Hooks | ModuleType | Path)
    ):
        return type(value).__name__
    seen.add(id(value))
    if isinstance(value, Seat):  # not its name, which depends on the language
        return [value.number, _plain(value.held, seen), value.score]
    if isinstance(value, Context):  # not its sounds, which the window takes away
        return [_plain(value.random, seen), _plain(value.setup, seen)]
    if isinstance(value, dict):
        return sorted(ascii([_plain(key, seen), _plain(value[key], seen)]) for key in value)
    if isinstance(value, list | deque | bytearray):
        return [_plain(item, seen) for item in value]
    slots = [name for kind in type(value).__mro__ for name in getattr(kind, "__slots__", ())]
    names = sorted({*getattr(value, "__dict__", ()), *slots} - {"__dict__", "__weakref__"})
    # Reading a cached property stores it, which changes nothing.
    names = [one for one in names if type(getattr(type(value), one, None)) is not cached_property]
    return [[name, _plain(getattr(value, name, None), seen)] for name in names]


def trace(
    call: Callable[[], object], paths: list[Path], look: Callable[[FrameType], int]
) -> list[Step]:
    """Run `call`, and take a fingerprint after each line that it runs in these files or folders."""
    steps: list[Step] = []
    last: list[tuple[str, int]] = []

    def on_line(frame: FrameType, event: str, _argument: object) -> Any:
        file = frame.f_code.co_filename
        if len(steps) >= MOST_LINES or not any(Path(file).is_relative_to(path) for path in paths):
            return None
        if last:
            steps.append((*last[0], look(frame)))
        back = frame.f_back if event == "return" and frame.f_back else frame
        last[:] = [(back.f_code.co_filename, back.f_lineno)]
        return on_line

    before = sys.gettrace()
    sys.settrace(on_line)
    try:
        call()
    finally:
        sys.settrace(before)
    return steps
