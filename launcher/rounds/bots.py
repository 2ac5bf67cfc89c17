"""The bots of one round: a source of inputs, which the runner asks before each tick."""

import inspect
from collections.abc import Callable
from functools import partial
from random import Random
from types import TracebackType
from typing import Any

from launcher.contract.errors import UserError, shortened
from launcher.contract.game import Bot
from launcher.contract.model import Context
from launcher.contract.record import Press
from launcher.contract.seat import Seat
from launcher.contract.settings import NoSettings
from launcher.contract.translation import Phrase, _
from launcher.rounds import time_limits
from launcher.rounds.copying import copied
from launcher.rounds.hiding import HiddenRound, hidden_copy, shown_seed
from launcher.rounds.plugin_mistakes import PluginMistake
from launcher.rounds.round import Round, overrides
from launcher.rounds.spec import RoundSpec
from launcher.rounds.time_limits import TimeLimit
from launcher.rounds.wiring import new_rules

MOST_ACTIONS = 1000  # in one decision


class Bots:
    """Asks each bot for its actions, and presses them. A replay has none: it has their inputs."""

    def __init__(self, round: Round) -> None:
        self._round = round
        self._bots: dict[Seat, Bot] = {}
        for seat, seat_spec in zip(round.seats, round.spec.seats, strict=True):
            if seat_spec.bot:
                self._bots[seat] = seat_spec.bot
            elif seat_spec.is_bot:
                message = _("This round needs “{name}”, which is not installed.")
                raise UserError(message.format(name=shortened(seat_spec.name)))
        # A mind is the function that decides for a seat. It is made at the first decision.
        self._minds: dict[Seat, Callable[[Round, Seat], Any]] = {}
        # In a game that has `hide`, these are what the bots are given.
        self._hidden_rounds = {seat: HiddenRound() for seat in self._bots if round.spec.hide}
        self.hide_error: BaseException | None = None  # the game's fault, though it comes from `ask`
        self._hide_traceback: TracebackType | None = None  # it has none of the bot's calls
        self.seconds = 0.0  # that the bots have spent deciding, without the time of `hide`

    def stand_in(self, seat: Seat, bot: Bot) -> None:
        """Have a bot play in a person's place. Its moves are written down as that seat's."""
        self._bots[seat] = bot
        if self._round.spec.hide:
            self._hidden_rounds[seat] = HiddenRound()

    def stand_down(self, seat: Seat) -> None:
        """Give a seat back to its person."""
        for by_seat in (self._bots, self._minds, self._hidden_rounds):
            by_seat.pop(seat, None)

    def plays(self, seat: Seat) -> bool:
        return seat in self._bots

    def play_tick(self) -> bool:
        """Let the bots move, and make one tick. Gives False if there was nothing to do.

        In a turn-based game, the bot whose turn it is moves, and that is all.
        """
        round = self._round
        if not round.running or not (round.model.ticks_per_second or self.due()):
            return False
        self.press()
        with TimeLimit(time_limits.FRAME_SECONDS):
            Round.tick(round)  # not the tick of a RoundWithBots, which calls this method
        self.release()
        return True

    def due(self) -> list[Seat]:
        """Give the seats of the bots that may move now."""
        turn = self._round.context.turn
        return [seat for seat in self._bots if turn in (None, seat)]

    def press(self) -> None:
        """Press the bots' actions. All decide first, so that none sees another's next move."""
        for seat, actions in self.decide().items():
            for action in actions:
                self.give(action, seat)

    def decide(self) -> dict[Seat, list[str]]:
        """Ask each bot that may move for its actions."""
        return {seat: self.ask(seat) for seat in self.due()}

    def give(self, action: str, seat: Seat) -> None:
        """Press one action for a bot."""
        round = self._round
        if round.over or round.context.turn not in (None, seat):
            return  # the round would drop it
        if not self.allows(action, seat):
            actions = ", ".join(round.actions_of(seat)) or "-"
            message = Phrase("“{action}” is no control and no button. There are: {actions}.")
            message = message.format(action=shortened(action), actions=shortened(actions, 200))
            raise self.fault(message, seat)
        round.release(action, seat)
        round.give(Press(round.ticks, action, seat.number))

    def allows(self, action: str, seat: Seat) -> bool:
        """Whether a bot may press this action.

        A game that people play by `pointer` or `type` may have actions for its bots alone.
        """
        round = self._round
        return overrides(round, "pointer") or overrides(round, "type") or round.knows(action)

    def fault(self, message: Phrase, seat: Seat) -> PluginMistake:
        """Make the error that blames a seat's bot."""
        return PluginMistake(message, function_of(self._bots[seat]))

    def release(self) -> None:
        """Let go of all that the bots hold."""
        for seat in self._bots:
            for action in list(seat.held):
                self._round.release(action, seat)

    def ask(self, seat: Seat) -> list[str]:
        """Have a seat's bot make one decision. It may look at the round, but not change it."""
        bot, began = self._bots[seat], time_limits.clock()
        self._round.read_only, self._round.deciding_seat = True, seat.number
        try:
            if seat not in self._minds:
                self._minds[seat] = self.new_mind(bot, seat)
            round, own_seat = (
                self._hidden_from(seat) if self._hidden_rounds else (self._round, seat)
            )
            with TimeLimit(time_limits.BOT_SECONDS):
                actions = self._minds[seat](round, own_seat)
        finally:
            self._round.read_only, self._round.deciding_seat = False, None
            self.seconds += time_limits.clock() - began
            if self.hide_error:  # whatever the bot has made of it
                raise self.hide_error.with_traceback(self._hide_traceback)
        return self._checked(actions, seat)

    def _hidden_from(self, seat: Seat) -> tuple[Round, Seat]:
        """Give the round and the seat that a bot gets, in a game that has `hide`."""
        own_seat = copied(seat, {id(seat.settings): seat.settings})
        hidden_round = self._hidden_rounds[seat]
        hidden_round.renew(self._round.ticks, partial(self._make_hidden_copy, own_seat))
        return hidden_round, own_seat

    def _make_hidden_copy(self, seat: Seat) -> Round:
        """Make a bot's copy. This runs inside its decision, but its time and errors are not its."""
        began = time_limits.clock()
        try:
            return hidden_copy(self._round, seat)
        except BaseException as error:
            self.hide_error, self._hide_traceback = error, error.__traceback__
            raise
        finally:
            self.seconds -= time_limits.clock() - began

    def _checked(self, actions: Any, seat: Seat) -> list[str]:
        """Give a bot's answer as a list of actions, or raise if it is none."""
        round = self._round
        is_list = isinstance(actions, list | tuple) and len(actions) <= MOST_ACTIONS
        is_list_of_texts = is_list and all(type(action) is str for action in actions)
        # On its turn, where no time passes, None can only be a forgotten `return`.
        may_wait = actions is None and (round.model.ticks_per_second or round.shared.turn is None)
        if not (may_wait or is_list_of_texts):
            message = Phrase("A bot gives a list of actions, such as {example}, not {value}.")
            example, value = round.actions_of(seat)[:1], shortened(repr(actions))
            raise self.fault(message.format(example=example, value=value), seat)
        return list(actions or ())

    def new_mind(self, bot: Bot, seat: Seat) -> Any:
        """Give a bot's function. A bot that is a class gets an object for this seat."""
        if not inspect.isclass(bot.play):
            return bot.play
        round, spec = self._round, self._round.spec
        random = Random(f"{shown_seed(spec)}:bot:{seat.number}:{round.ticks}")
        context = Context(random, NoSettings(), mode=spec.mode_name, level=spec.level_name)
        mind = new_rules(bot.play, context)
        return getattr(mind, "play", mind)


class RoundWithBots(Round):
    """A round for a test, where there is no runner: its `tick` also moves the bots."""

    def __init__(self, spec: RoundSpec) -> None:
        super().__init__(spec)
        self._bots: Bots | None = Bots(self)

    def tick(self, count: int = 1) -> None:
        if self._bots is None or self.read_only:
            super().tick(count)
            return
        for _tick in range(count):
            if not self._bots.play_tick():
                break

    def _stand_ins(self) -> dict[int, Any]:
        return super()._stand_ins() | {id(self._bots): None}


def function_of(bot: Bot) -> object:
    """Give the function that makes a bot's decisions. In a class, it is `play` or `__call__`."""
    if not inspect.isclass(bot.play):
        return bot.play
    methods = dict(inspect.getmembers(bot.play, inspect.isfunction))
    return methods.get("play") or methods.get("__call__")
