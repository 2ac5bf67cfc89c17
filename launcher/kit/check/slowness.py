"""Tells whether a game's ticks take too long, and in which function."""

import cProfile
import statistics
from collections import deque

from launcher.contract.translation import _
from launcher.kit.check.finding import Finding
from launcher.loading.catalog import Failure, Plugin
from launcher.rounds.playback import Playback
from launcher.rounds.round import Round
from launcher.rounds.runner import CATCH_UP_SECONDS

RECENT_TICKS = 9


class Pace:
    """Judged on several ticks, so that a busy machine is not taken for a slow game."""

    def __init__(self, plugin: Plugin, round: Round) -> None:
        self.plugin, self.round = plugin, round
        self._recent: deque[float] = deque(maxlen=RECENT_TICKS)
        self._stalls: list[float] = []

    def after_tick(self, seconds: float) -> Finding | None:
        self._recent.append(seconds)
        if seconds > CATCH_UP_SECONDS:
            self._stalls.append(seconds)
        spent, rate = self._usual_seconds(), self.round.model.ticks_per_second
        if not rate or spent < min(CATCH_UP_SECONDS, 0.5 / rate):
            return None
        reason = _("A tick takes {spent} ms, of the {allowed} ms between two.")
        reason = reason.format(spent=f"{1000 * spent:.0f}", allowed=f"{1000 / rate:.0f}")
        advice = _("Do less in each tick: keep results instead of working them out again.")
        failure = Failure(self.plugin.name, reason, *self._busiest())
        return Finding(failure, advice, self.round.record())

    def _usual_seconds(self) -> float:
        if len(self._stalls) > 1:
            return self._stalls[-1]
        return statistics.median(self._recent) if len(self._recent) == RECENT_TICKS else 0

    def _busiest(self) -> tuple[str, int | None]:
        """The plugin's function in which a replay spends the most time."""
        record = self.round.record()
        with cProfile.Profile(builtins=False) as profile:
            playback = Playback(record, self.round.spec)
            playback.advance(playback.length)
        for entry in sorted(profile.getstats(), key=lambda entry: -entry.inlinetime):
            if not isinstance(entry.code, str) and self.plugin.holds(entry.code.co_filename):
                return entry.code.co_filename, entry.code.co_firstlineno
        return str(self.plugin.path), None
