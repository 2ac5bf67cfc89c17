"""Remembers the plugins that hang while Borne starts, so that they do not hold up every start.

A busy machine makes a healthy plugin look the same, so each is tried again: at the next start,
and then less and less often.
"""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from launcher.contract.files import replace_file
from launcher.contract.translation import _
from launcher.loading.blame import Stuck
from launcher.loading.catalog import Call, Plugin
from launcher.loading.guard import guard
from launcher.loading.watchdog import PULSE_SECONDS, Watch, watchdog
from launcher.storage.notices import Notices

START_SECONDS = 3.0
MINUTE, DAY = 60, 24 * 60 * 60
SKIP_SECONDS = (0, 10 * MINUTE, DAY, 7 * DAY)  # after one hang, after two in a row, and so on
FROZEN = "BORNE_FROZEN_BY"  # tells a restarted Borne which plugins not to try again


class Hang(msgspec.Struct):
    calls: list[Call]
    asks: bool
    stamps: dict[str, int]  # when each of the plugin's files was last changed
    count: int  # of hangs in a row
    when: float  # the last of them, as time.time() gives it

    @property
    def deserves_another_try(self) -> bool:
        if self.asks:  # a call to input() is no matter of speed
            return False
        skip_seconds = SKIP_SECONDS[min(self.count, len(SKIP_SECONDS)) - 1]
        return not self.when <= time.time() < self.when + skip_seconds


class Task(NamedTuple):
    plugin: Plugin
    name: str
    watch: Watch


class NoKeyboard:
    """Stands in for sys.stdin: reading it ends the plugin, and exit() cannot close it."""

    def __init__(self, watch: Watch) -> None:
        self._real, self._watch = sys.stdin, watch

    def __getattr__(self, name: str) -> Any:
        if sys.stdin is self and name == "close":
            return lambda: None
        if sys.stdin is self and name in ("read", "readline", "readlines"):
            return lambda *_size: self._watch.end(Stuck.at(sys._getframe(1), asks=True))
        if sys.stdin is self and name == "fileno":  # without one, input() calls readline
            raise AttributeError(name)
        return getattr(self._real, name)  # a plugin may have kept it for its commands

    def __iter__(self) -> Iterator[str]:
        return iter(self.readline, "")


class Hangs:
    def __init__(
        self, file: Path | None = None, notices: Notices | None = None, retries: bool = True
    ) -> None:
        """A process that works for another has no `retries`: it skips what that one has skipped."""
        self.file, self.notices, self._retries = file, notices or Notices(), retries
        self._task: Task | None = None
        self._recent = set(os.environ.pop(FROZEN, "").split("/"))
        self._known: dict[str, dict[str, Hang]] = {}  # by plugin, then by task
        with suppress(OSError, ValueError):  # without the file, the wait is paid once more
            data = file.read_bytes() if file else b"{}"
            self._known = msgspec.json.decode(data, type=dict[str, dict[str, Hang]])

    @contextmanager
    def startup_task(
        self, plugin: Plugin, task: str, suspects: Sequence[Plugin] = ()
    ) -> Iterator[None]:
        with guard(suspects or [plugin], START_SECONDS, blame_all=True), self.guard(plugin, task):
            yield

    @contextmanager
    def guard(self, plugin: Plugin, task: str) -> Iterator[None]:
        """Raise Stuck if the block hangs; or at once, if it is being skipped since a hang."""
        hang = self._last_hang(plugin, task)
        may_retry = self._retries and plugin.name not in self._recent
        if hang and not (may_retry and hang.deserves_another_try):
            raise Stuck(hang.calls, hang.asks, remembered=True)
        with watchdog([plugin], START_SECONDS) as watch:
            self._task = Task(plugin, task, watch)
            keyboard, sys.stdin = sys.stdin, NoKeyboard(watch)
            try:
                yield
            except Stuck as stuck:
                print(file=sys.stderr)  # it may have left a prompt, or half a line
                self._remember(self._task, stuck)
                raise Stuck(stuck.calls, stuck.asks, remembered=True) from None
            finally:
                self._task, sys.stdin = None, keyboard
        if self._known.get(plugin.name, {}).pop(task, None):  # it was only slow, or is mended
            self._write()

    def _last_hang(self, plugin: Plugin, task: str) -> Hang | None:
        """The last hang of a task, unless one of the plugin's files has changed since."""
        hang = self._known.get(plugin.name, {}).get(task)
        return hang if hang and hang.stamps == _stamps(plugin, hang.calls) else None

    @contextmanager
    def last_resort(self, restart: Callable[[], object] | None) -> Iterator[None]:
        """No signal gets out of a library's own loop, such as turtle.done(): only a restart."""
        done = threading.Event()

        def look() -> None:
            seen, waited = None, 0.0
            while restart and not done.wait(PULSE_SECONDS):
                task, frame = self._task, sys._current_frames()[threading.main_thread().ident or 0]
                if task is None or seen != (task, task.watch.pulses):
                    seen, waited = task and (task, task.watch.pulses), 0
                elif (waited := waited + task.watch.cost_of_pulse(frame)) >= START_SECONDS:
                    if self._remember(task, Stuck.at(frame)):
                        os.environ[FROZEN] = "/".join(self._recent)
                        restart()
                    return

        with suppress(RuntimeError):  # no thread to spare
            if restart:
                threading.Thread(target=look, daemon=True).start()
        try:
            yield
        finally:
            done.set()

    def forget(self, plugin: str) -> bool:
        """Whether there was anything to forget. A hang that has just been seen is not."""
        known = plugin not in self._recent and bool(self._known.pop(plugin, None))
        if known:
            self._write()
        return known

    def _remember(self, task: Task, stuck: Stuck) -> bool:
        self._recent.add(task.plugin.name)
        last = self._last_hang(task.plugin, task.name)
        count = last.count + 1 if last else 1
        hang = Hang(stuck.calls, stuck.asks, _stamps(task.plugin, stuck.calls), count, time.time())
        self._known.setdefault(task.plugin.name, {})[task.name] = hang
        return self._write()

    def _write(self) -> bool:
        if self.file is None:
            return False
        try:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            replace_file(self.file, msgspec.json.encode(self._known))
        except OSError as error:
            message = _("{file} cannot be written: {reason}.")
            self.notices.add(message.format(file=self.file, reason=error.strerror))
            return False
        return True


def _stamps(plugin: Plugin, calls: list[Call]) -> dict[str, int]:
    own = [plugin.path, *plugin.path.rglob("*.py")] if plugin.path else []
    files = [*own, *(Path(call.file) for call in calls)]
    return {str(file): os.stat(file).st_mtime_ns for file in files if os.path.isfile(file)}
