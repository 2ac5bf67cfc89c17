"""The watchdog: the part of a guard that stops a call into a plugin which does not return.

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
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import cache
from itertools import takewhile
from types import FrameType
from typing import Any

from launcher.loading.blame import Stuck, is_near
from launcher.loading.catalog import Call, Plugin
from launcher.rounds import time_limits

PULSE_SECONDS = 0.25
PULSES_TO_STOP = 4  # a stopped call is left alone for so many pulses, while it cleans up
LOADERS = ("importlib", "PIL")  # the modules that load a library, or a picture
LOADING_SLOWNESS = 10  # they may take so many times longer
SLEEP_SLICE_SECONDS = 0.002  # in Pyodide, a pulse only comes between two slices of a sleep
OPENER_DEPTH = 2  # a @contextmanager is called by `__enter__`, and that by the `with` statement
DEBUGGERS = ("bdb", "pydevd", "_pydevd", "launcher.kit.tracing")  # the last one serves `check`

_on_duty: list["Watchdog"] = []  # one for each open guard. Only the last, the innermost, counts.
_pulse_lock = threading.Lock()


class Watchdog:
    """Times each call into these plugins, and raises `Stuck` in one that takes too long."""

    def __init__(self, plugins: Sequence[Plugin], seconds: float | None, opener: FrameType) -> None:
        """`opener` has opened the guard. Its callers, such as a plugin's test, are not timed."""
        self._plugins, self._seconds, self._opener = plugins, seconds, opener
        self.pulses = 0
        self._call: FrameType | None = None  # the call that is being timed
        self._stated_limit: time_limits.TimeLimit | None = None  # by the code that made that call
        self._waited = 0.0  # seconds
        self.has_set_a_trace = False
        self.shares_pulses = False  # with the guards inside its own

    def pulse(self, frame: FrameType | None) -> None:
        """Look at the line that is running, and stop its call if that has used up its time."""
        self.pulses += 1
        plugin_frames = self._plugin_frames(frame)
        if not plugin_frames:
            return
        outermost = plugin_frames[-1]
        if outermost is not self._call:
            self._call, self._waited = outermost, 0
            self._stated_limit = time_limits.open_limits[0] if time_limits.open_limits else None
        self._waited += self.cost_of_pulse(frame)
        if self._waited >= self._limit():
            self._waited -= PULSES_TO_STOP * PULSE_SECONDS
            self.stop(Stuck.at(frame))

    def _limit(self) -> float:
        """Give the seconds that the present call may take."""
        if self._seconds is not None:
            return self._seconds
        # A limit that has closed while the call goes on was for something inside the call.
        if self._stated_limit and self._stated_limit in time_limits.open_limits:
            return self._stated_limit.seconds
        return time_limits.DEFAULT_SECONDS

    def cost_of_pulse(self, frame: FrameType | None) -> float:
        """Give the seconds that a pulse counts for: fewer in a loader, and none in a debugger."""
        libraries = []  # the modules that the plugin has called into
        for caller, _line in traceback.walk_stack(frame):
            if any(is_near(plugin, caller.f_code.co_filename) for plugin in self._plugins):
                break
            libraries.append(_module_of(caller))
        if any(name.startswith(DEBUGGERS) for name in libraries):
            return 0
        if any(name.startswith(LOADERS) for name in libraries):
            return PULSE_SECONDS / LOADING_SLOWNESS
        return PULSE_SECONDS

    def stop(self, stuck: Stuck) -> None:
        """Raise `stuck` in the plugin's call.

        A bare `except:` in the plugin would drop the exception and go on. Python then frees it,
        and that is our cue to raise another.
        """
        weakref.finalize(stuck, self._stop_at_next_line, stuck.calls, stuck.asks).atexit = False
        try:
            raise stuck
        finally:
            del stuck  # or its own traceback would keep it alive

    def _stop_at_next_line(self, calls: list[Call], asks: bool) -> None:
        def on_event(_frame: FrameType, event: str, _argument: object) -> Any:
            if event == "line":
                self.stop(Stuck(calls, asks))
            return on_event

        if self not in _on_duty:  # the guard has ended, so the exception did get out
            return
        for frame in self._plugin_frames(sys._getframe()):
            frame.f_trace, self.has_set_a_trace = on_event, True
            sys.settrace(lambda *_event: None)  # without a global trace, no frame is traced

    def _plugin_frames(self, innermost: FrameType | None) -> list[FrameType]:
        """Give the levels of a call stack that run a plugin's code, the innermost first."""
        # A game may inherit its `tick` from a plugin that has no part in the round. One that pip
        # has installed keeps its module's own name, though it is also listed under "plugins".
        packages = tuple(
            f"{getattr(module, '__name__', name)}."
            for name, module in list(sys.modules.items())
            if name.startswith("plugins.")
        )
        frames = (frame for frame, _line in traceback.walk_stack(innermost))
        return [
            frame
            for frame in takewhile(lambda frame: frame is not self._opener.f_back, frames)
            if f"{_module_of(frame)}.".startswith(packages)
            or any(plugin.holds(frame.f_code.co_filename) for plugin in self._plugins)
        ]


def _module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


@contextmanager
def watchdog(
    plugins: Sequence[Plugin], seconds: float | None, opener: FrameType
) -> Iterator[Watchdog]:
    """Send pulses to a new `Watchdog` while the block runs."""
    dog, earlier_trace = Watchdog(plugins, seconds, opener), sys.gettrace()
    if threading.current_thread() is not threading.main_thread():  # it alone gets signals
        yield dog
        return
    _on_duty.append(dog)
    try:
        with _pulses():
            yield dog
    finally:
        _on_duty.pop()
        if dog.has_set_a_trace:
            sys.settrace(earlier_trace)


@contextmanager
def shared_pulses() -> Iterator[None]:
    """Start the pulses once for a block that opens many guards. That is half of a guard's cost."""
    with watchdog([], None, sys._getframe(OPENER_DEPTH)) as dog:
        dog.shares_pulses = True
        yield


def _pulses() -> AbstractContextManager[object]:
    """Choose what sends the pulses on this system."""
    if len(_on_duty) > 1 and _on_duty[-2].shares_pulses:
        return nullcontext()
    if sys.platform == "emscripten":
        return _pulses_from_javascript()
    return _pulses_from_alarms() if hasattr(signal, "setitimer") else _pulses_from_a_thread()


def _on_pulse(_signal: int, frame: FrameType | None) -> None:
    # On a busy machine, the next pulse may come while this one is being handled.
    if _on_duty and _pulse_lock.acquire(blocking=False):
        try:
            _on_duty[-1].pulse(frame)
        finally:
            _pulse_lock.release()


@contextmanager
def _pulses_from_alarms() -> Iterator[None]:
    """Have the system send the pulses. Its signal also wakes a plugin from `time.sleep`."""
    earlier_handler = signal.signal(signal.SIGALRM, _on_pulse)
    earlier_timer = signal.setitimer(signal.ITIMER_REAL, PULSE_SECONDS, PULSE_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, *earlier_timer)
        # The default handler is never put back: with it, a late alarm would end the process.
        if callable(earlier_handler):
            signal.signal(signal.SIGALRM, earlier_handler)


@cache  # the handler is only set once
def _pulses_from_javascript() -> AbstractContextManager[object]:
    """A page and the sandbox send their alarms all the time: see web/page/alarm.js."""
    unbroken_sleep = time.sleep

    def sleep(seconds: float) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            unbroken_sleep(min(left, SLEEP_SLICE_SECONDS))

    vars(time).update(sleep=sleep)
    signal.signal(signal.SIGALRM, _on_pulse)
    return nullcontext()


@contextmanager
def _pulses_from_a_thread() -> Iterator[None]:
    """Have a thread send the pulses, since Windows has no alarms."""
    with suppress(RuntimeError):  # the system has no thread to spare: the next guard tries again
        _start_pulse_thread()
    yield


@cache  # so that there is only ever one
def _start_pulse_thread() -> None:
    def send_pulses() -> None:
        while True:
            time.sleep(PULSE_SECONDS)
            if _on_duty:  # no signal is really sent: Python only runs its handler
                _thread.interrupt_main(signal.SIGABRT)

    signal.signal(signal.SIGABRT, _on_pulse)
    threading.Thread(target=send_pulses, daemon=True).start()
