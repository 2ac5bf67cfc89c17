"""The one round of a match that counts. No bot sees it: it only gets their actions."""

from collections import Counter

from launcher.contract.record import Press
from launcher.contract.seat import Seat
from launcher.contract.translation import Phrase, _
from launcher.kit.fingerprint import state_of
from launcher.rounds.bots import Bots
from launcher.rounds.plugin_mistakes import PluginMistake
from launcher.rounds.round import Round
from launcher.rounds.runner import SHORTEST_TICK, TURN_SECONDS
from launcher.rounds.spec import RoundSpec

# These two are in the game's own time, not in the time that the bots take.
ROUND_SECONDS = 15 * 60
TURN_KEPT_SECONDS = 2 * 60
MOST_INPUTS = 300_000  # the record must fit in a file that can be read again


class Foul(PluginMistake):
    """The actions of some seats break a rule."""

    def __init__(self, reasons: dict[Seat, str]) -> None:
        super().__init__(reasons)
        self.reasons = reasons


class TrueRound(Bots):
    """Plays a round step by step. A step is a tick or, in a turn-based game, a move."""

    def __init__(self, spec: RoundSpec) -> None:
        self.round = Round(spec)
        self.round.resume()
        super().__init__(self.round)
        self.steps = 0
        self.tick_seconds = self._next_tick_seconds()  # None in a turn-based game
        self.game_seconds = self._turn_began = 0.0
        self._controls = {action for part in spec.parts for action in part.controls}
        self._decisions: dict[Seat, list[str]] = {}
        self._buttons_seen: dict[Seat, list[str]] = {}  # when the bots last decided

    @property
    def goes_on(self) -> bool:
        return not self.round.over and self.game_seconds < ROUND_SECONDS

    def _next_tick_seconds(self) -> float | None:
        rate = self.round.model.ticks_per_second
        return float(max(SHORTEST_TICK, 1 / rate)) if rate else None

    def step(self, decisions: dict[Seat, list[str]]) -> None:
        """Play one step. A bot may neither keep its turn too long, nor fill the record."""
        round, turn = self.round, self.round.shared.turn
        self.steps += 1
        self.game_seconds += self.tick_seconds or TURN_SECONDS
        self._decisions = decisions
        self.play_tick()
        self.tick_seconds = self._next_tick_seconds()
        others_wait = len(round.seats) > 1 and not round.over
        if turn is None or turn != round.shared.turn or not others_wait:
            self._turn_began = self.game_seconds
        elif self.game_seconds - self._turn_began > TURN_KEPT_SECONDS:
            raise Foul({round.seats[turn]: _("It keeps its turn, and makes no move that ends it.")})
        if len(round.inputs) > MOST_INPUTS:
            inputs_by_seat = Counter(entry.seat for entry in round.inputs)
            busiest, _count = inputs_by_seat.most_common(1)[0]
            raise Foul({round.seats[busiest]: _("It gives more actions than a record can hold.")})

    def press(self) -> None:
        """Press the decided actions. One seat's foul does not hide another's."""
        wanted = {action for actions in self._decisions.values() for action in actions}
        # If all move at once, one may take away the button that another has chosen.
        may_lose_a_button = self.round.shared.turn is None and not wanted <= self._controls
        seats = self._decisions if may_lose_a_button else ()
        self._buttons_seen = {seat: self.round.actions_of(seat) for seat in seats}
        reasons: dict[Seat, str] = {}
        for seat, actions in self._decisions.items():
            try:
                for action in actions:
                    self.give(action, seat)
            except Foul as foul:
                reasons |= foul.reasons
        if reasons:
            raise Foul(reasons)

    def allows(self, action: str, seat: Seat) -> bool:
        """Allow only what a player could do: an action that has no button must have no effect."""
        round, seen = self.round, self._buttons_seen.get(seat, ())
        if action in self._controls or action in seen or action in round.actions_of(seat):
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
        return Foul({seat: str(message)})
