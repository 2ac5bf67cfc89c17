"""Remembers the plugins that hang while Borne starts, so that they do not hold up every start.

A busy machine makes a healthy plugin look the same, so each is tried again: at the next start,
and then less and less often.
"""

import os
import signal
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from launcher.contract.files import replace_file
from launcher.contract.translation import _
from launcher.loading.blame import Stuck
from launcher.loading.catalog import Call, Plugin
from launcher.loading.guard import guard
from launcher.loading.neighbours import sources_in
from launcher.loading.watchdog import PULSE_SECONDS, Watchdog
from launcher.storage.notices import Notices

START_SECONDS = 3.0  # for each call into a plugin while Borne starts
MINUTE, DAY = 60, 24 * 60 * 60
SKIP_SECONDS = (0, 10 * MINUTE, DAY, 7 * DAY)  # after one hang, after two in a row, and so on
FROZEN_BY = "BORNE_FROZEN_BY"  # this variable tells a restarted Borne which plugins to skip


class Hang(msgspec.Struct):
    """What the file of hangs holds about one task of one plugin."""

    calls: list[Call]  # where it hung
    asks: bool  # whether it was waiting in input()
    stamps: dict[str, int]  # when each of the plugin's files was last changed
    count: int  # of hangs in a row
    when: float  # the last of them, as time.time() gives it

    @property
    def deserves_another_try(self) -> bool:
        if self.asks:  # a call to input() is no matter of speed
            return False
        skip_seconds = SKIP_SECONDS[min(self.count, len(SKIP_SECONDS)) - 1]
        # The first comparison matters if the clock has been set back.
        is_skipped = self.when <= time.time() < self.when + skip_seconds
        return not is_skipped


class StartupTask(NamedTuple):
    """Something that a plugin is doing while Borne starts, such as "import" or "register"."""

    plugin: Plugin
    name: str
    watchdog: Watchdog


class NoKeyboard:
    """Stands in for sys.stdin: reading it stops the plugin, and exit() cannot close it."""

    def __init__(self, watchdog: Watchdog) -> None:
        self._real, self._watchdog = sys.stdin, watchdog

    def __getattr__(self, name: str) -> Any:
        if sys.stdin is not self:  # a plugin has kept this object, and now uses it in a command
            return getattr(self._real, name)
        if name == "close":
            return lambda: None
        if name in ("read", "readline", "readlines"):
            return self._stop_reader
        if name == "fileno":  # without this method, input() calls readline
            raise AttributeError(name)
        return getattr(self._real, name)

    def __iter__(self) -> Iterator[str]:
        return iter(self.readline, "")

    def _stop_reader(self, _size: int = -1) -> None:
        self._watchdog.stop(Stuck.at(sys._getframe(1), asks=True))


class Hangs:
    """The hangs of earlier starts and of this one. They are kept in a file, if one is given."""

    def __init__(
        self, file: Path | None = None, notices: Notices | None = None, retries: bool = True
    ) -> None:
        """Read the file of hangs.

        A worker has no `retries`: it skips whatever the process that started it has skipped.
        """
        self.file, self.notices, self._retries = file, notices or Notices(), retries
        self._tries_later = retries and file is not None
        self._task: StartupTask | None = None  # the one that is running
        self._hung_at_this_start = set(os.environ.pop(FROZEN_BY, "").split("/"))  # plugins' names
        self._known: dict[str, dict[str, Hang]] = {}  # by plugin, then by task
        with suppress(OSError, ValueError):  # without the file, each hang is waited for again
            data = file.read_bytes() if file else b"{}"
            self._known = msgspec.json.decode(data, type=dict[str, dict[str, Hang]])

    @contextmanager
    def startup_task(
        self, plugin: Plugin, name: str, suspects: Sequence[Plugin] = ()
    ) -> Iterator[None]:
        """Run a plugin's task inside a guard, and remember it if it hangs.

        A task that is being skipped since a hang fails at once, as it failed then. `suspects` are
        the plugins that the guard may blame, if the task runs more than one.
        """
        with guard(suspects or [plugin], START_SECONDS, blame_all=True) as watchdog:
            hang = self._last_hang(plugin, name)
            may_retry = self._retries and plugin.name not in self._hung_at_this_start
            if hang and not (may_retry and hang.deserves_another_try):
                raise Stuck(hang.calls, hang.asks, self._tries_later)
            self._task = task = StartupTask(plugin, name, watchdog)
            keyboard, sys.stdin = sys.stdin, NoKeyboard(watchdog)
            try:
                yield
            except Stuck as stuck:
                print(file=sys.stderr)  # it may have left a prompt, or half a line
                self._remember(task, stuck)
                stuck.remembered = self._tries_later
                raise
            finally:
                self._task, sys.stdin = None, keyboard
        if self._known.get(plugin.name, {}).pop(name, None):  # it was only slow, or is mended
            self._write()

    def forget(self, plugin: str) -> bool:
        """Forget a plugin's hangs, unless it hung at this start. Gives whether any were."""
        if plugin in self._hung_at_this_start or not self._known.pop(plugin, None):
            return False
        self._write()
        return True

    def _last_hang(self, plugin: Plugin, task_name: str) -> Hang | None:
        """Give the last hang of a task, unless one of the plugin's files has changed since."""
        hang = self._known.get(plugin.name, {}).get(task_name)
        return hang if hang and hang.stamps == _stamps(plugin, hang.calls) else None

    def _remember(self, task: StartupTask, stuck: Stuck) -> bool:
        """Note a hang. Gives whether it could be written to the file."""
        self._hung_at_this_start.add(task.plugin.name)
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

    # A task that the watchdog cannot stop

    @contextmanager
    def restart_if_frozen(self) -> Iterator[None]:
        """Start Borne again, without the plugin, if a task in the block freezes.

        A task is frozen if it loops inside a compiled library, as turtle.done() does. Python then
        handles no signal, so the watchdog gets no pulse, and only another thread can notice.
        """
        finished = threading.Event()
        lookout = threading.Thread(target=self._look_for_freeze, args=[finished], daemon=True)
        with suppress(RuntimeError):  # the system has no thread to spare
            lookout.start()
        try:
            yield
        finally:
            finished.set()

    def _look_for_freeze(self, finished: threading.Event) -> None:
        last_seen, frozen_seconds = None, 0.0
        while not finished.wait(PULSE_SECONDS):
            task = self._task
            seen = (task, task.watchdog.pulses) if task else None
            if task is None or seen != last_seen:  # the start is making progress
                last_seen, frozen_seconds = seen, 0
                continue
            frame = sys._current_frames()[threading.main_thread().ident or 0]
            frozen_seconds += task.watchdog.cost_of_pulse(frame)
            if frozen_seconds >= START_SECONDS:
                # Unless the hang is in the file, the new process would freeze in the same way.
                if self._remember(task, Stuck.at(frame)):
                    os.environ[FROZEN_BY] = "/".join(self._hung_at_this_start)
                    _restart_program()
                return


def _restart_program() -> None:
    """Replace this process with a new one that runs the same command."""
    command = [sys.executable, *sys.orig_argv[1:]]
    if os.name == "nt":  # on Windows, exec would give the console back at once
        import subprocess  # not at the top, where it would slow every start

        os._exit(subprocess.call(command))
    signal.setitimer(signal.ITIMER_REAL, 0)  # the watchdog's alarm would outlive exec
    os.execv(sys.executable, command)


def _stamps(plugin: Plugin, calls: list[Call]) -> dict[str, int]:
    """Give the time of the last change to each of a plugin's files, and to those of the calls."""
    own_files = [file for path in plugin.paths for file in sources_in(path)]
    files = [*own_files, *(Path(call.file) for call in calls)]
    return {str(file): os.stat(file).st_mtime_ns for file in files if os.path.isfile(file)}
