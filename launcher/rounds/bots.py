"""The bots of one round: asks each for its actions, and presses them."""

import inspect
import time
from collections.abc import Callable
from random import Random
from typing import Any

from launcher.contract.bot import Bot
from launcher.contract.errors import UserError, shortened
from launcher.contract.model import Context
from launcher.contract.record import Press
from launcher.contract.seat import Seat
from launcher.contract.settings import NoSettings
from launcher.contract.translation import Phrase, _
from launcher.rounds.faults import Fault
from launcher.rounds.round import Round, overrides
from launcher.rounds.wiring import new_rules

MOST_ACTIONS = 1000  # at once


class Bots:
    """Making one gives the round its bots. Without that, as in a replay, no bot moves."""

    def __init__(self, round: Round) -> None:
        self._round, seating = round, round.lineup.seating
        self._bots: dict[Seat, Bot] = {}
        for seat, occupant in zip(round.seats, seating.occupants, strict=False):
            if occupant.kind == "bot" and occupant.name not in seating.bots:
                message = _("This round needs “{name}”, which is not installed.")
                raise UserError(message.format(name=shortened(occupant.name)))
            if occupant.kind == "bot":
                self._bots[seat] = seating.bots[occupant.name]
        self._minds: dict[Seat, Callable[[Round, Seat], Any]] = {}
        self.moving: Seat | None = None  # after an error, the one whose move it was
        self.thinking = False
        self.seconds = 0.0  # that they have thought for
        round.bots = self if self._bots else None

    def due(self) -> list[Seat]:
        turn = self._round.context.turn
        return [seat for seat in self._bots if turn in (None, seat)]

    def press(self) -> None:
        """All decide before any moves, so that no seat sees what another is about to do."""
        for seat, actions in self.decide().items():
            self.moving = seat
            for action in actions:
                self.give(action, seat)
        self.moving = None

    def decide(self) -> dict[Seat, list[str]]:
        return {seat: self.ask(seat) for seat in self.due()}

    def give(self, action: str, seat: Seat) -> None:
        round = self._round
        if round.over or round.context.turn not in (None, seat):
            return  # the round would drop it
        if not self.allows(action, seat):
            actions = ", ".join(round.actions) or "-"
            message = Phrase("“{action}” is no control and no button. There are: {actions}.")
            message = message.format(action=shortened(action), actions=shortened(actions, 200))
            raise self.fault(message, seat)
        round.release(action, seat)
        round.give(Press(round.ticks, action, seat.number))

    def allows(self, action: str, seat: Seat) -> bool:
        """A game that people play by `pointer` or `type` may have actions for its bots alone."""
        round = self._round
        return overrides(round, "pointer") or overrides(round, "type") or round.knows(action)

    def fault(self, message: Phrase, seat: Seat) -> Fault:
        return Fault(message, function_of(self._bots[seat]))

    def release(self) -> None:
        for seat in self._bots:
            for action in list(seat.held):
                self._round.release(action, seat)

    def ask(self, seat: Seat) -> list[str]:
        bot, began = self._bots[seat], time.perf_counter()
        self.moving, self.thinking = seat, True
        try:
            if seat not in self._minds:
                self._minds[seat] = self.new_mind(bot, seat)
            actions = self._minds[seat](self._round, seat)
        finally:
            self.thinking = False
            self.seconds += time.perf_counter() - began
        is_list = isinstance(actions, list | tuple) and len(actions) <= MOST_ACTIONS
        round = self._round
        # On its turn, where no time passes, None can only be a forgotten `return`.
        may_wait = actions is None and (round.model.ticks_per_second or round.table.turn is None)
        if not (may_wait or (is_list and all(type(one) is str for one in actions))):
            message = Phrase("A bot gives a list of actions, such as {example}, not {value}.")
            example, value = round.actions[:1], shortened(repr(actions))
            raise self.fault(message.format(example=example, value=value), seat)
        return list(actions or ())

    def new_mind(self, bot: Bot, seat: Seat) -> Any:
        if not inspect.isclass(bot.play):
            return bot.play
        round, lineup = self._round, self._round.lineup
        random = Random(f"{round.seed}:bot:{seat.number}:{round.ticks}")
        context = Context(random, NoSettings(), mode=lineup.mode_name, level=lineup.level_name)
        mind = new_rules(bot.play, context)
        return getattr(mind, "play", mind)


def function_of(bot: Bot) -> object:
    """The one that gives its actions. Of a class, `play` or else `__call__`."""
    if not inspect.isclass(bot.play):
        return bot.play
    methods = dict(inspect.getmembers(bot.play, inspect.isfunction))
    return methods.get("play") or methods.get("__call__")
