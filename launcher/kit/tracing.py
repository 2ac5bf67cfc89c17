"""Follows a plugin's code line by line, to find the line that changes a state."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from types import FrameType
from typing import Any

Location = tuple[str, int | None]  # a file, and the number of a line if that is known
CHECKS_OF_A_LINE = 6  # a check is slow, and a line in a loop may run a million times


@contextmanager
def tracing(
    is_traced: Callable[[str], bool], before_line: Callable[[Location, FrameType], None]
) -> Iterator[None]:
    """In the block, call `before_line` whenever a traced file's code goes on to another line.

    It is also given the frame that has just run. When a function returns, the line is its caller's.
    """
    is_traced = cache(is_traced)

    def on_event(frame: FrameType, event: str, _argument: object) -> Any:
        if not is_traced(frame.f_code.co_filename):
            return None
        next_frame = frame.f_back if event == "return" and frame.f_back else frame
        before_line((next_frame.f_code.co_filename, next_frame.f_lineno), frame)
        return on_event

    previous_tracer = sys.gettrace()
    sys.settrace(on_event)
    try:
        yield
    finally:
        sys.settrace(previous_tracer)


class ChangeFinder:
    """Tells whether a state has changed. Used with `tracing`, it also tells on which line."""

    def __init__(self, state: Callable[[], object], most_checks: int = CHECKS_OF_A_LINE) -> None:
        """Each line is only checked the first `most_checks` times that it runs."""
        self.location: Location | None = None
        self._state, self._first_state = state, state()
        self._most_checks = most_checks
        self._runs: Counter[Location] = Counter()
        self._checked_line: Location | None = None  # the line that is running, if it is checked
        self._is_done = False

    def has_changed(self) -> bool:
        return self._state() != self._first_state

    def before_line(self, line: Location, _frame: FrameType) -> None:
        if self._is_done:
            return
        self._runs[line] += 1
        is_checked = self._runs[line] <= self._most_checks
        if (self._checked_line or is_checked) and self.has_changed():
            self.location, self._is_done = self._checked_line, True
        self._checked_line = line if is_checked else None
