"""Drives a round: it owns the clock, and takes the inputs from sources such as keys or a record."""

import time
from collections import deque
from collections.abc import Sequence
from typing import Protocol

from launcher.contract.record import AnyInput, Pointer, PointerUp, Press, Release, Typed
from launcher.contract.translation import _
from launcher.rounds import time_limits
from launcher.rounds.bots import Bots
from launcher.rounds.plugin_mistakes import PluginMistake
from launcher.rounds.round import Round, overrides
from launcher.rounds.time_limits import TimeLimit

CATCH_UP_SECONDS = 0.25  # a longer gap, as when the machine sleeps, is not made up for
SLICE_SECONDS = 0.05  # of work between two frames
TURN_SECONDS = 0.4  # between two moves of a turn-based game that no person makes
SHORTEST_TICK = 0.001  # seconds
# The model's method that each kind of input calls.
METHODS = {
    Press: "press",
    Release: "release",
    Typed: "type",
    Pointer: "pointer",
    PointerUp: "pointer_up",
}


class Source(Protocol):
    """Where inputs come from, such as the keyboard or a record."""

    def due(self, tick: int) -> deque[AnyInput]:
        """Give the inputs that are due after so many ticks. The runner takes them out."""


class Runner:
    """Drives a round in steps. A step gives one input or, if none is due, makes one tick."""

    def __init__(
        self,
        round: Round,
        sources: Sequence[Source],
        length: int | None = None,
        bots: Bots | None = None,
    ) -> None:
        """Get ready to drive a round. `length` is its number of steps, where that is known."""
        self.round, self.sources, self.length, self.bots = round, sources, length, bots
        self.steps = self.ticks = 0
        self.seconds = 0.0  # of the round's own time
        self.heard = 0  # counts the inputs that the model has a method for
        self.speed = 1.0
        self.next_time: float | None = None  # when `advance` must next be called, if ever
        self._clock_runs = False

    @property
    def done(self) -> bool:
        return self.steps == self.length

    def step(self) -> None:
        """Give the round the next input or, if none is due, make one tick."""
        self.steps += 1
        if inputs := self._inputs_due():
            self._give(inputs.popleft())
        else:
            self._tick()

    def _give(self, entry: AnyInput) -> None:
        if type(entry) in METHODS and overrides(self.round, METHODS[type(entry)]):
            self.heard += 1
        self.round.give(entry)

    def _tick(self) -> None:
        self.ticks += 1
        self.seconds += self._tick_seconds() or 0
        if self.bots:
            inputs_before = len(self.round.inputs)
            self.bots.play_tick()
            if len(self.round.inputs) > inputs_before:  # a bot has moved
                self.heard += 1
        else:
            with TimeLimit(time_limits.FRAME_SECONDS):
                self.round.tick()

    def take_inputs(self) -> None:
        """Give the round the inputs that are due now, without waiting for the clock."""
        while self._inputs_due():
            self.step()

    def between(self, now: float) -> float | None:
        """Say how far time is from the last tick (0) to the next (1). None if the clock stands."""
        seconds = self._tick_seconds() if self._clock_runs and self.round.running else None
        if seconds is None or self.next_time is None:
            return None
        seconds_left = (self.next_time - now) * self.speed
        return min(1, max(0, 1 - seconds_left / seconds))

    def is_late(self, now: float) -> bool:
        """Whether the next step is too long overdue to be made up for."""
        due = self.next_time if self._clock_runs else None
        return due is not None and now - due > CATCH_UP_SECONDS

    def advance(self, now: float) -> None:
        """Take the steps whose time has come."""
        if self.next_time is None:
            # The clock starts at the next call: a first frame is slow to paint.
            self.next_time = None if self._seconds_to_next_step() is None else now
            return
        if self.is_late(now) or not self._clock_runs:
            self._schedule(now)
        deadline = time.perf_counter() + SLICE_SECONDS
        while self._clock_runs and self.next_time <= now:
            if time.perf_counter() > deadline:
                self.next_time = now  # a game that cannot hold its pace slows down: it owes nothing
                break
            thought_before = self._seconds_thought()
            self.step()
            thought = self._seconds_thought() - thought_before
            # The round waits for a bot that takes its time: that is no stall of the machine.
            self._schedule(now + thought if thought > SLICE_SECONDS else self.next_time)

    def _seconds_thought(self) -> float:
        """Give the time that the bots have spent on their decisions so far."""
        return self.bots.seconds if self.bots else 0

    def stop_clock(self) -> None:
        self.next_time, self._clock_runs = None, False

    def _schedule(self, start: float) -> None:
        """Set the time of the next step, counted from `start`."""
        seconds = self._seconds_to_next_step()
        if seconds is None:
            self.stop_clock()
        else:
            self.next_time, self._clock_runs = start + seconds / self.speed, True

    def _seconds_to_next_step(self) -> float | None:
        """Give the wait before the next step, or None if only a person can bring one about."""
        if self.done:
            return None
        tick = self._tick_seconds() if self.round.running else None
        if self._inputs_due():
            return 0 if tick else TURN_SECONDS
        if tick is None and self.round.running and self.bots and self.bots.due():
            return TURN_SECONDS
        if tick is None and self.length is not None:  # a record is always played to its end
            return 0
        return tick

    def _tick_seconds(self) -> float | None:
        """Give the length of a tick, or None in a turn-based game."""
        rate = self.round.model.ticks_per_second
        try:
            return max(SHORTEST_TICK, float(1 / rate)) if rate else None
        except (TypeError, OverflowError):
            raise PluginMistake(_("ticks_per_second must be a number, or None.")) from None

    def _inputs_due(self) -> deque[AnyInput] | None:
        for source in self.sources:
            if inputs := source.due(self.ticks):
                return inputs
        return None
