"""Plays a record again: to watch it, to verify it, or to resume it."""

import time
from collections import deque

from launcher.contract.errors import UserError, shortened
from launcher.contract.record import AnyInput, Record, Result
from launcher.contract.translation import _
from launcher.rounds.round import Round
from launcher.rounds.runner import SLICE_SECONDS, Runner
from launcher.rounds.spec import RoundSpec


class RecordedInputs:
    """A record's inputs, as a source for the runner."""

    def __init__(self, record: Record) -> None:
        self._later = deque(record.inputs)
        self._now: deque[AnyInput] = deque()

    def due(self, tick: int) -> deque[AnyInput]:
        while self._later and self._later[0].tick <= tick:
            self._now.append(self._later.popleft())
        return self._now


class Playback:
    """Gives a record's inputs to a new round of its spec."""

    def __init__(self, record: Record, spec: RoundSpec) -> None:
        self.record, self.spec = record, spec
        self.length = record.ticks + len(record.inputs)  # in the runner's steps
        self.rewind()

    def rewind(self) -> None:
        """Go back to the start, with a new round."""
        self.round = Round(self.spec)
        self.round.resume()
        self.runner = Runner(self.round, [RecordedInputs(self.record)], self.length)

    @property
    def position(self) -> int:
        return self.runner.steps

    @property
    def done(self) -> bool:
        return self.runner.done

    def advance(self, steps: int) -> None:
        """Take this number of steps, or as many as are left."""
        for _step in range(min(steps, self.length - self.position)):
            self.runner.step()

    def advance_a_while(self, target: int) -> None:
        """Go towards a position, but come back in time to draw a frame."""
        deadline = time.perf_counter() + SLICE_SECONDS
        while self.position < target and time.perf_counter() < deadline:
            self.advance(min(10, target - self.position))

    def verify(self) -> Round:
        """Play to the end, and raise UserError unless it comes out as recorded."""
        while not (self.done or self.round.over):
            self.runner.step()
        found, claimed = self.round.record(), self.record
        if found.result != claimed.result:
            message = _("The record says {claimed}, but playing it again gives {found}.")
            raise UserError(
                message.format(claimed=_describe(claimed.result), found=_describe(found.result))
            )
        if (found.ticks, len(found.inputs)) != (claimed.ticks, len(claimed.inputs)):
            raise UserError(_("The record holds moves that these rules do not allow."))
        return self.round


def _describe(result: Result) -> str:
    """Put a result into words, as in "12 (won)"."""
    state = _("unfinished")
    if result.over:
        state = _("won") if result.won else _("ended")
    scores = " – ".join(map(str, result.scores)) or result.score
    return f"{shortened(scores)} ({state})"
