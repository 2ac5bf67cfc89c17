"""Ends a call into a plugin that does not return, at the line where it is.

A pulse looks at the call stack four times a second. Pulses are counted, not seconds, so that a
machine that sleeps is not taken for a plugin that loops.
"""

import _thread
import signal
import sys
import threading
import time
import traceback
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from types import FrameType
from typing import Any

from launcher.loading.blame import Stuck, is_near
from launcher.loading.catalog import Plugin
from launcher.rounds import time_limits
from launcher.rounds.time_limits import TimeLimit, open_limits

PULSE_SECONDS = 0.25
FRAME_SECONDS = time_limits.FRAME_SECONDS
PREPARE_SECONDS = time_limits.PREPARE_SECONDS
BOT_SECONDS = time_limits.BOT_SECONDS
LOADERS = ("importlib", "PIL")  # of a library, or of a picture
LOADING_SLOWNESS = 10  # they may take so many times longer
DEBUGGERS = ("bdb", "pydevd", "_pydevd")

_watches: list["Watch"] = []
_pulsing = threading.Lock()


class Watch:
    def __init__(self, plugins: Sequence[Plugin], seconds: float | None) -> None:
        self.plugins, self.seconds = plugins, seconds
        self._call: FrameType | None = None
        self._limit: TimeLimit | None = None
        self._waited = 0.0
        self.pulses = 0
        self.traced = False

    def pulse(self, frame: FrameType | None) -> None:
        self.pulses += 1
        own = [one for one, _line in traceback.walk_stack(frame) if self._is_own(one)]
        if not own:
            return
        if own[-1] is not self._call:  # the outermost
            self._call, self._waited = own[-1], 0
            self._limit = open_limits[0] if open_limits else None
        self._waited += self.cost_of_pulse(frame)
        stated = self._limit.seconds if self._limit and self._limit in open_limits else None
        if self._waited >= (self.seconds or stated or time_limits.DEFAULT_SECONDS):
            self._waited -= 4 * PULSE_SECONDS  # so that no pulse lands while it is being ended
            self.end(Stuck.at(frame))

    def cost_of_pulse(self, frame: FrameType | None) -> float:
        """How much of the wait a pulse uses up, given the libraries that the plugin is in."""
        libraries = []
        for one, _line in traceback.walk_stack(frame):
            if any(is_near(plugin, one.f_code.co_filename) for plugin in self.plugins):
                break
            libraries.append(str(one.f_globals.get("__name__")))
        if any(name.startswith(DEBUGGERS) for name in libraries):
            return 0
        loading = any(name.startswith(LOADERS) for name in libraries)
        return PULSE_SECONDS / (LOADING_SLOWNESS if loading else 1)

    def end(self, stuck: Stuck) -> None:
        """Raise it. A bare `except:` would drop it and go on: it is then raised again."""
        weakref.finalize(stuck, self._end_at_next_line, *stuck.args).atexit = False
        try:
            raise stuck
        finally:
            del stuck  # or its own traceback would keep it alive

    def _end_at_next_line(self, *details: Any) -> None:
        def on_line(_frame: FrameType, event: str, _argument: object) -> Any:
            if event == "line":
                self.end(Stuck(*details))
            return on_line

        for frame, _line in traceback.walk_stack(sys._getframe()):
            if self in _watches and self._is_own(frame):
                frame.f_trace, self.traced = on_line, True
                sys.settrace(lambda *_event: None)  # without one, no frame is traced

    def _is_own(self, frame: FrameType) -> bool:
        if str(frame.f_globals.get("__name__")).startswith("plugins."):
            return True
        return any(plugin.holds(frame.f_code.co_filename) for plugin in self.plugins)


@contextmanager
def watchdog(plugins: Sequence[Plugin], seconds: float | None = None) -> Iterator[Watch]:
    """The block may take any time, but no single call into these plugins' code may."""
    watch, tracer = Watch(plugins, seconds), sys.gettrace()
    # Only the main thread gets signals, and in a page none does.
    if threading.current_thread() is not threading.main_thread() or sys.platform == "emscripten":
        yield watch
        return
    _watches.append(watch)
    try:
        with _alarms() if hasattr(signal, "setitimer") else _pulses_from_a_thread():
            yield watch
    finally:
        _watches.pop()
        if watch.traced:
            sys.settrace(tracer)


def _on_pulse(_signal: int, frame: FrameType | None) -> None:
    # On a busy machine, the next one may come while this one is being handled.
    if _watches and _pulsing.acquire(blocking=False):
        try:
            _watches[-1].pulse(frame)
        finally:
            _pulsing.release()


@contextmanager
def _alarms() -> Iterator[None]:
    """A real signal also ends a sleep."""
    handler = signal.signal(signal.SIGALRM, _on_pulse)
    timer = signal.setitimer(signal.ITIMER_REAL, PULSE_SECONDS, PULSE_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *timer)
        if callable(handler):  # never the default one: a late alarm would end the process
            signal.signal(signal.SIGALRM, handler)


@contextmanager
def _pulses_from_a_thread() -> Iterator[None]:
    """Windows has no alarm."""
    with suppress(RuntimeError):  # no thread to spare: the next call tries again
        _start_thread()
    yield


@cache
def _start_thread() -> None:
    def send_pulses() -> None:
        while True:
            time.sleep(PULSE_SECONDS)
            if _watches:  # no signal is really sent: Python only runs its handler
                _thread.interrupt_main(signal.SIGABRT)

    signal.signal(signal.SIGABRT, _on_pulse)
    threading.Thread(target=send_pulses, daemon=True).start()
