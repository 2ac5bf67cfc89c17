"""Follows a bot line by line, to tell on which one it changes the round or ends its process."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from types import FrameType
from typing import Any

from launcher.kit.tournament.pulse import Pulse
from launcher.loading.blame import is_near
from launcher.loading.catalog import Plugin

LOOKS_AT_A_LINE = 3  # a look is slow, and a line in a loop may run a million times
Place = tuple[str, int]


class Changed(Exception):
    """A decision has changed the round: on this line, if it is known."""

    def __init__(self, place: Place | None) -> None:
        self.place = place


class Follower:
    def __init__(self, plugin: Plugin, pulse: Pulse, has_changed: Callable[[], bool]) -> None:
        self.is_own = cache(partial(is_near, plugin))
        self.pulse, self.has_changed = pulse, has_changed
        self.changed_at: Place | None = None
        self._suspect: Place | None = None  # the line that runs, if nothing had changed before it
        self._runs: Counter[tuple[str, int, str]] = Counter()

    @contextmanager
    def following(self) -> Iterator[None]:
        sys.settrace(self._on_event)
        try:
            yield
        finally:
            sys.settrace(None)

    def _on_event(self, frame: FrameType, event: str, _argument: object) -> Any:
        if self.changed_at or not self.is_own(frame.f_code.co_filename):
            return None
        if self._suspect and self.has_changed():
            self.changed_at = self._suspect
            return None
        was_looked_at, self._suspect = self._suspect is not None, None
        now = frame.f_back if event == "return" and frame.f_back else frame
        file, line = now.f_code.co_filename, now.f_lineno
        if self.is_own(file):
            self.pulse.file, self.pulse.line = file, line or 0
            self._runs[file, line, event] += 1
            is_new = self._runs[file, line, event] <= LOOKS_AT_A_LINE
            if is_new and (was_looked_at or not self.has_changed()):
                self._suspect = file, line
        return self._on_event
