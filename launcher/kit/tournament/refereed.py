"""A round between bots, beside a twin that only gets their inputs. The two must stay alike."""

import random
from collections import Counter
from collections.abc import Callable
from typing import Any

from launcher.contract.bot import Bot
from launcher.contract.record import Press
from launcher.contract.seat import Seat
from launcher.contract.translation import Phrase, _
from launcher.kit.fingerprint import state_of
from launcher.kit.tournament.entry import Entry
from launcher.rounds.bots import Bots
from launcher.rounds.faults import Fault
from launcher.rounds.round import Round
from launcher.rounds.runner import SHORTEST_TICK, TURN_SECONDS
from launcher.rounds.spec import RoundSpec

ROUND_SECONDS = 15 * 60  # of the game's own time, like the next
TURN_KEPT_SECONDS = 2 * 60
MOST_INPUTS = 300_000  # the record must fit in a file that can be read again

Decide = Callable[[], list[str]]


def state_in(round: Round) -> tuple[object, ...]:
    return state_of(round), round.ticks, round.paused, len(round.inputs)


class RefereedBots(Bots):
    """`oversee` gets each decision to make, and may look at what it does."""

    def __init__(
        self,
        spec: RoundSpec,
        entries: list[Entry],
        oversee: Callable[["RefereedBots", Seat, Decide], list[str]],
    ) -> None:
        self.round, self.twin = Round(spec), Round(spec)
        self.round.resume()
        self.twin.resume()
        super().__init__(self.round)
        self.entries, self._oversee = entries, oversee
        self.steps = self.decisions = 0
        self.culprit: Seat | None = None  # after an error. None: the game.
        self._clock = self._turn_began = 0.0
        self._copied = 0  # inputs
        self._controls = {action for part in spec.parts for action in part.controls}
        self._seen: list[str] = []  # the buttons, when the bots last decided
        random.seed(spec.seed)  # for a bot that does not use its context's

    @property
    def goes_on(self) -> bool:
        return not self.round.over and self._clock < ROUND_SECONDS

    def step(self) -> None:
        round = self.round
        rate, turn = round.model.ticks_per_second, round.shared.turn
        self.steps += 1
        self._clock += max(SHORTEST_TICK, 1 / rate) if rate else TURN_SECONDS
        self.play_tick()
        if round.over or turn is None or round.shared.turn != turn or len(round.seats) == 1:
            self._turn_began = self._clock
        elif self._clock - self._turn_began > TURN_KEPT_SECONDS:
            self.culprit = round.seats[turn]
            raise Fault(_("It keeps its turn, and makes no move that ends it."))
        if len(round.inputs) > MOST_INPUTS:
            ((busiest, _count),) = Counter(one.seat for one in round.inputs).most_common(1)
            self.culprit = round.seats[busiest]
            raise Fault(_("It gives more actions than a record can hold."))

    def ask(self, seat: Seat) -> list[str]:
        ask, self.culprit = super().ask, seat
        self.decisions += 1
        with self.entries[seat].modules:
            actions = self._oversee(self, seat, lambda: ask(seat))
        self.culprit = None
        return actions

    def new_mind(self, bot: Bot, seat: Seat) -> Any:
        return super().new_mind(self.entries[seat].fresh_bot(), seat)

    def decide(self) -> dict[Seat, list[str]]:
        """Where all move at once, one may take away the button that another has just seen."""
        decisions, round = super().decide(), self.round
        wants_a_button = any(not self._controls.issuperset(one) for one in decisions.values())
        self._seen = round.actions if wants_a_button and round.shared.turn is None else []
        return decisions

    def allows(self, action: str, seat: Seat) -> bool:
        """No move that a player could not make: without its button, it must come to nothing."""
        round = self.round
        if action in self._controls or action in self._seen or action in round.actions:
            return True
        if not super().allows(action, seat):
            return False
        trial = round.copy()
        trial.release(action, seat)
        before = state_of(trial)
        try:
            trial.give(Press(trial.ticks, action, seat.number))
            trial.release(action, seat)
        except Exception:
            return False
        return state_of(trial) == before or not round.knows(action)

    def fault(self, message: Phrase, seat: Seat) -> Fault:
        self.culprit = seat
        return super().fault(message, seat)

    def catch_up(self) -> None:
        """Give the twin what the round has had since the last time."""
        twin = self.twin
        for entry in self.round.inputs[self._copied :]:
            self._copied += 1
            twin.tick(entry.tick - twin.ticks)
            twin.give(entry)
        twin.tick(self.round.ticks - twin.ticks)
