"""A round between bots under a tournament's rules, beside a twin that only gets their inputs.

The bots never see the twin. If the two come to differ, a bot has changed the round.
"""

import random
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from launcher.contract.game import Bot
from launcher.contract.record import Press
from launcher.contract.seat import Seat
from launcher.contract.translation import Phrase, _
from launcher.kit.fingerprint import ChangeFinder, Location, state_of, tracing
from launcher.kit.tournament.loaded_bot import LoadedBot
from launcher.loading.blame import is_near
from launcher.rounds.bots import Bots
from launcher.rounds.plugin_mistakes import PluginMistake
from launcher.rounds.round import Round
from launcher.rounds.runner import SHORTEST_TICK, TURN_SECONDS
from launcher.rounds.spec import RoundSpec

# These two are in the game's own time, not in the time that the bots take.
ROUND_SECONDS = 15 * 60
TURN_KEPT_SECONDS = 2 * 60
MOST_INPUTS = 300_000  # the record must fit in a file that can be read again


class RoundChanged(Exception):
    """A bot's decision has changed the round: at this location, if that is known."""

    def __init__(self, location: Location | None) -> None:
        self.location = location


class TwinRounds(Bots):
    """Plays a round step by step. A step is a tick or, in a turn-based game, a move."""

    def __init__(
        self, spec: RoundSpec, bots: list[LoadedBot], announce: Callable[[Seat | None], None]
    ) -> None:
        """`announce` is called with a seat before its bot decides, and with None afterwards."""
        self.round, self.twin = Round(spec), Round(spec)
        self.round.resume()
        self.twin.resume()
        super().__init__(self.round)
        self.steps = self.decisions = 0
        self.culprit: Seat | None = None  # whose fault an error is. None means the game's.
        self.doubted_steps = range(0)  # in these, each decision is checked for a change
        self.traced_decision: int | None = None  # this one is checked after each of its lines
        self._loaded_bots, self._announce = bots, announce
        self._game_seconds = self._turn_began = 0.0
        self._inputs_copied = 0
        self._controls = {action for part in spec.parts for action in part.controls}
        self._buttons_seen: list[str] = []  # when the bots last decided
        random.seed(spec.seed)  # for a bot that does not use its context's generator

    @property
    def goes_on(self) -> bool:
        return not self.round.over and self._game_seconds < ROUND_SECONDS

    @property
    def are_alike(self) -> bool:
        """Whether the round and its twin are in the same state. Call `catch_up` first."""
        return _whole_state_of(self.round) == _whole_state_of(self.twin)

    def step(self) -> None:
        """Play one step. A bot may neither keep its turn too long, nor fill the record."""
        round = self.round
        rate, turn = round.model.ticks_per_second, round.shared.turn
        self.steps += 1
        self._game_seconds += max(SHORTEST_TICK, 1 / rate) if rate else TURN_SECONDS
        self.play_tick()
        others_wait = len(round.seats) > 1 and not round.over
        if turn is None or turn != round.shared.turn or not others_wait:
            self._turn_began = self._game_seconds
        elif self._game_seconds - self._turn_began > TURN_KEPT_SECONDS:
            self.culprit = round.seats[turn]
            raise PluginMistake(_("It keeps its turn, and makes no move that ends it."))
        if len(round.inputs) > MOST_INPUTS:
            inputs_by_seat = Counter(entry.seat for entry in round.inputs)
            busiest, _count = inputs_by_seat.most_common(1)[0]
            self.culprit = round.seats[busiest]
            raise PluginMistake(_("It gives more actions than a record can hold."))

    def catch_up(self) -> None:
        """Give the twin the inputs and ticks that the round has had since the last call."""
        twin = self.twin
        for entry in self.round.inputs[self._inputs_copied :]:
            self._inputs_copied += 1
            twin.tick(entry.tick - twin.ticks)
            twin.give(entry)
        twin.tick(self.round.ticks - twin.ticks)

    def ask(self, seat: Seat) -> list[str]:
        """Ask a seat's bot for its actions. Any error meanwhile is that seat's fault."""
        self._announce(seat)
        self.decisions += 1
        self.culprit = seat
        try:
            with self._loaded_bots[seat].modules:
                is_doubted = self.steps in self.doubted_steps
                actions = self._ask_and_compare(seat) if is_doubted else super().ask(seat)
        finally:
            self._announce(None)
        self.culprit = None
        return actions

    def _ask_and_compare(self, seat: Seat) -> list[str]:
        """Ask a seat's bot, and raise RoundChanged if the round is not the same afterwards."""
        finder = ChangeFinder(partial(_whole_state_of, self.round))
        try:
            if self.decisions != self.traced_decision:
                return super().ask(seat)
            with tracing(partial(is_near, self._loaded_bots[seat].plugin), finder.before_line):
                return super().ask(seat)
        finally:
            if finder.has_changed():  # even if the bot failed afterwards
                raise RoundChanged(finder.location)

    def new_mind(self, bot: Bot, seat: Seat) -> Any:
        return super().new_mind(self._loaded_bots[seat].fresh_bot(), seat)

    def decide(self) -> dict[Seat, list[str]]:
        """Ask the bots, and note the buttons: if all move at once, one may take another's away."""
        decisions = super().decide()
        wanted = {action for actions in decisions.values() for action in actions}
        wants_a_button = not wanted <= self._controls
        all_move_at_once = self.round.shared.turn is None
        self._buttons_seen = self.round.actions if wants_a_button and all_move_at_once else []
        return decisions

    def allows(self, action: str, seat: Seat) -> bool:
        """Allow only what a player could do: an action that has no button must have no effect."""
        round = self.round
        if action in self._controls or action in self._buttons_seen or action in round.actions:
            return True
        if not super().allows(action, seat):
            return False
        trial = round.copy()
        trial.release(action, seat)
        before = state_of(trial)
        try:
            trial.give(Press(trial.ticks, action, seat.number))
            trial.release(action, seat)
        except Exception:  # the game was not written for this action, so the bot is at fault
            return False
        return state_of(trial) == before or not round.knows(action)

    def fault(self, message: Phrase, seat: Seat) -> PluginMistake:
        self.culprit = seat
        return super().fault(message, seat)


def _whole_state_of(round: Round) -> tuple[object, ...]:
    return state_of(round), round.ticks, round.paused, len(round.inputs)
