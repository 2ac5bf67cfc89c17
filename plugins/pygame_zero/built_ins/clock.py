"""`clock`: functions that are called later, again and again, or at every frame."""

import heapq
import sys
from collections.abc import Callable
from dataclasses import dataclass

from launcher import _

from ..errors import ScriptError, call_back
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
        self._reach = Reach([] if roots is None else roots)
        self.t = 0.0
        self.fired = False  # whether the last tick called anything
        self.events: list[Timer] = []  # a heap: the next one is first
        self._each_tick: list[WeakCallback] = []
        self._new: list[WeakCallback] = []  # the lambdas and inner functions since the last tick
        self.lost: dict[str, float] = {}  # the places of those that nothing held, and when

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
        self._note_the_lost()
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
            return False
        self.fired = True
        call_back(function, *arguments)
        return True

    def _hold(self, function: Function) -> WeakCallback:
        callback = WeakCallback(function, self._reach)
        if callback.place:
            self._new.append(callback)
        return callback

    def _note_the_lost(self) -> None:
        """Say once why a bare lambda is not called. The program goes on, as in Pygame Zero."""
        for callback in self._new:
            if callback.place not in self.lost and callback() is None:
                self.lost[callback.place] = self.t
                print(lost_timer(callback.place), file=sys.stderr)
        self._new.clear()


def lost_timer(place: str) -> str:
    message = _("{place}: the clock will not call this function, as no variable holds it.")
    return message.format(place=place)
