"""`clock`: functions that are called later, again and again, or at every frame."""

import heapq
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from launcher import _

from ..errors import ScriptError
from .callback import Reach, WeakCallback

Function = Callable[..., object]


@dataclass
class Timer:
    time: float
    callback: WeakCallback
    interval: float | None = None

    def __lt__(self, other: "Timer") -> bool:
        return self.time < other.time


class Clock:
    """Counts the seconds that `tick` gives it, and calls the functions whose time has come."""

    def __init__(self, roots: list[object] | None = None) -> None:
        """`roots` lists the globals of the program's modules: see `WeakCallback`."""
        self._hold = partial(WeakCallback, reach=Reach([] if roots is None else roots))
        self.t = 0.0
        self.fired = False  # whether the last tick called anything
        self.events: list[Timer] = []  # a heap: the next one is first
        self._each_tick: list[WeakCallback] = []
        self._reported: list[str] = []  # the places of the lost functions

    def schedule(self, callback: Function, delay: float) -> None:
        """Call a function once, in `delay` seconds."""
        heapq.heappush(self.events, Timer(self.t + delay, self._hold(callback)))

    def schedule_unique(self, callback: Function, delay: float) -> None:
        """Call a function once, in `delay` seconds, and forget earlier plans to call it."""
        self.unschedule(callback)
        self.schedule(callback, delay)

    def schedule_interval(self, callback: Function, delay: float) -> None:
        """Call a function every `delay` seconds, counted from the frame of its last call."""
        if delay <= 0:
            raise ScriptError(_("An interval must be longer than 0 seconds."))
        heapq.heappush(self.events, Timer(self.t + delay, self._hold(callback), delay))

    def each_tick(self, callback: Function) -> None:
        """Call a function at every frame, with the seconds since the last one."""
        self._each_tick.append(self._hold(callback))

    def unschedule(self, callback: Function) -> None:
        self.events = [timer for timer in self.events if not timer.callback.is_for(callback)]
        heapq.heapify(self.events)
        self._each_tick = [held for held in self._each_tick if not held.is_for(callback)]

    def clear(self) -> None:
        self.events = []
        self._each_tick = []

    def tick(self, dt: float) -> None:
        self.fired = False
        self.t += dt
        for callback in list(self._each_tick):
            if not self._call(callback, dt) and callback in self._each_tick:
                self._each_tick.remove(callback)
        while self.events and self.events[0].time <= self.t:
            self._fire(heapq.heappop(self.events))

    def _fire(self, timer: Timer) -> None:
        if timer.interval is not None and timer.callback() is not None:
            timer.time = self.t + timer.interval
            heapq.heappush(self.events, timer)  # before the call, which may unschedule it
        self._call(timer.callback)

    def _call(self, callback: WeakCallback, *arguments: float) -> bool:
        """Call a function, and say whether the program still had it."""
        function = callback()
        if function is None:
            self._report_lost(callback.place)
            return False
        self.fired = True
        function(*arguments)
        return True

    def _report_lost(self, place: str) -> None:
        """Say once why a bare lambda is not called. The program goes on, as in Pygame Zero."""
        if place and place not in self._reported:
            self._reported.append(place)
            message = _("{place}: the clock will not call this function, as no variable holds it.")
            print(message.format(place=place), file=sys.stderr)
