"""Plays one match, and says whose fault it is if that goes wrong.

Looking at the round around each decision would be slow. It is only compared with its twin now and
then. If they differ, it is played again to find the decision, and once more to find the line.
"""

import sys
from collections.abc import Callable
from contextlib import nullcontext, suppress

from msgspec.structs import replace

from launcher.contract.record import Record
from launcher.contract.seat import Seat
from launcher.contract.translation import _
from launcher.host.live import ranking_of
from launcher.kit.tournament.entry import entry_of
from launcher.kit.tournament.following import Changed, Follower
from launcher.kit.tournament.matches import Match, Outcome
from launcher.kit.tournament.pulse import GAME, Pulse
from launcher.kit.tournament.refereed import Decide, RefereedBots, state_in
from launcher.loading.blame import PLUGIN_ERRORS, Stuck, blame
from launcher.loading.catalog import Catalog
from launcher.loading.resolve import Profile, Request, resolve
from launcher.loading.watchdog import PREPARE_SECONDS, watchdog
from launcher.rounds.faults import Fault
from launcher.rounds.plugin_calls import prepare

STEPS_BETWEEN_LOOKS, STEPS_BETWEEN_LOOKS_IN_A_TRIAL = 200, 10
GRACE = 1.4  # the watchdog has the first try at a hang; the pulse waits so many times longer


class Referee:
    bots: RefereedBots  # those of the latest time that the round was played

    def __init__(
        self,
        catalog: Catalog,
        match: Match,
        pulse: Pulse,
        seconds: float,
        keep: Callable[[Record], None],
    ) -> None:
        """A call may take `seconds`. `keep` gets the record before a decision that is followed."""
        self.match, self.pulse, self.seconds, self.keep = match, pulse, seconds, keep
        game = catalog.game(match.game)
        mode = catalog.mode(game, match.mode) if match.mode else None
        self.entries = [entry_of(catalog, game.name, one) for one in match.seats]
        request = Request(game, mode, seats=[entry.bot for entry in self.entries], seed=match.seed)
        self.spec = resolve(request, Profile(catalog))
        self.rules = [catalog.plugin_of(one) for one in (*self.spec.extensions, mode or game, game)]
        self.suspects = [*(one.plugin for one in self.entries), *self.rules]
        self.followed = 0  # the decision to follow line by line
        self.doubted = range(0)  # the steps in which to look at each decision
        self._agreed = 0  # the last step after which the twin was alike
        self._start: Record | None = None

    def judge(self, followed: int = 0) -> Outcome:
        self.followed = followed
        try:
            self.pulse.beat(PREPARE_SECONDS)
            self.spec = prepare(self.spec)
            self._start = self.spec.blank_record()
            with watchdog(self.suspects, self.seconds):
                return self._judge()
        except PLUGIN_ERRORS as error:
            failure = blame(error, self.rules)
            failure = replace(failure, cause=failure.reason)  # in words, to be sent
            return Outcome(faults={None: failure}, record=self._record_so_far())

    def _judge(self) -> Outcome:
        """Raises what is the game's fault."""
        error = self._play_until_explained()
        if isinstance(error, Changed) and self.followed != self.bots.decisions:
            self.followed, first = self.bots.decisions, self.bots
            again = self._play()
            error, self.bots = (again, self.bots) if isinstance(again, Changed) else (error, first)
        bots = self.bots
        if error and bots.culprit is None:
            raise error
        bots.catch_up()
        record = bots.twin.record()
        if error and bots.culprit is not None:
            entry = self.entries[bots.culprit]
            return Outcome(faults={entry.entrant: entry.blamed_for(error)}, record=record)
        result, ranking = record.result, ranking_of(bots.twin)
        return Outcome(result.scores, result.winners, result.over, ranking, record=record)

    def _play_until_explained(self) -> BaseException | None:
        """First with no doubt; then of the steps in which the twins parted; then of all."""
        for attempt in range(3):
            error = self._play()
            if isinstance(error, Changed) or self._is_games_hang(error) or self._agrees():
                return error
            parting = range(self._agreed + 1, self.bots.steps + 1)
            self.doubted = range(sys.maxsize) if attempt else parting
        raise Fault(_("The same moves give another round when played again."))

    def _play(self) -> BaseException | None:
        """Until the round ends, fails, or is seen to differ from its twin."""
        match = self.match
        gap = STEPS_BETWEEN_LOOKS_IN_A_TRIAL if match.most_steps else STEPS_BETWEEN_LOOKS
        self._beat()
        bots = self.bots = RefereedBots(self.spec, self.entries, self._oversee)
        try:
            while bots.goes_on and bots.steps != match.most_steps:
                self._beat()
                bots.step()
                if bots.steps % gap == 1 and not self._agrees():
                    break
        except BaseException as error:  # a worker ignores Ctrl-C, so this is a plugin's
            return error
        return None

    def _oversee(self, bots: RefereedBots, seat: Seat, decide: Decide) -> list[str]:
        is_followed = bots.decisions == self.followed
        if is_followed:
            bots.catch_up()
            self.keep(bots.twin.record())
        self._beat()
        self.pulse.seat, self.pulse.decision = seat.number, bots.decisions
        try:
            if is_followed or bots.steps in self.doubted:
                return self._look_at(decide, seat, is_followed)
            return decide()
        finally:
            self.pulse.seat = GAME
            self._beat()

    def _look_at(self, decide: Decide, seat: Seat, is_followed: bool) -> list[str]:
        round = self.bots.round
        before = state_in(round)
        follower = Follower(
            self.entries[seat].plugin, self.pulse, lambda: state_in(round) != before
        )
        try:
            with follower.following() if is_followed else nullcontext():
                return decide()
        finally:
            if follower.has_changed():  # even if it then failed
                raise Changed(follower.changed_at)

    def _agrees(self) -> bool:
        bots = self.bots
        self.pulse.beat(PREPARE_SECONDS)  # many ticks at once
        with suppress(*PLUGIN_ERRORS):  # if the game has failed, its twin fails at the same point
            bots.catch_up()
        is_alike = state_in(bots.round) == state_in(bots.twin)
        self._agreed = bots.steps if is_alike else self._agreed
        return is_alike

    def _is_games_hang(self, error: BaseException | None) -> bool:
        """Then the twin hangs too, but is not stopped in the same state."""
        if not isinstance(error, Stuck) or self.bots.culprit is not None:
            return False
        self.pulse.beat(PREPARE_SECONDS)
        try:
            self.bots.catch_up()
        except Stuck:
            return True
        return False

    def _beat(self) -> None:
        self.pulse.beat(GRACE * self.seconds)

    def _record_so_far(self) -> Record | None:
        """It does not ask the model, which may be what is broken."""
        if self._start is None or not hasattr(self, "bots"):
            return self._start
        return replace(self._start, inputs=self.bots.round.inputs, ticks=self.bots.round.ticks)
