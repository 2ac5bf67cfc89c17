"""A bot's side of a match: it keeps a copy of the round, and answers the referee's questions."""

import importlib
import random
import sys
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any

from msgspec.structs import replace

from launcher.contract import hooks
from launcher.contract.game import Bot
from launcher.contract.seat import Seat
from launcher.contract.translation import _
from launcher.kit.fingerprint import fingerprint, state_of
from launcher.kit.tournament.messages import Answer, Decision, PlainFailure, Question, Start
from launcher.kit.tracing import ChangeFinder, tracing
from launcher.loading.blame import blame, is_near
from launcher.loading.catalog import Catalog, Plugin
from launcher.loading.guard import PluginFailed, guard
from launcher.loading.importing import hook_holders
from launcher.loading.modules import FINDER, forget, make_package
from launcher.loading.resolve import Profile, resolve
from launcher.rounds.bots import Bots
from launcher.rounds.hiding import shown_seed
from launcher.rounds.round import Round
from launcher.rounds.spec import RoundSpec
from launcher.rounds.wiring import new_manager


def _never_asked(_round: Round, _seat: Seat) -> None:
    """Stands for a bot that is somewhere else, or is not imported yet."""


def seated_bot(label: str, game: str, play: Callable[..., Any] | type = _never_asked) -> Bot:
    """Make the bot that takes an entrant's seat. It has the same name in every process."""
    return Bot(label, label, game, play)


def whole_state_of(round: Round) -> int:
    """Give the fingerprint by which a copy is compared with the true round."""
    return fingerprint([state_of(round), round.ticks, round.paused, len(round.inputs)])


class Contestant:
    """Plays one round after another. The game comes from `rules`, even if `bots` has a copy."""

    # These belong to the present round.
    _round: Round
    _minds: Bots
    _rule_plugins: list[Plugin]
    _plugin: Plugin | None  # the bot's

    def __init__(self, rules: Catalog, bots: Catalog) -> None:
        self._rules, self._bots = rules, bots
        self.decision_seconds = 0.0

    def answer(self, question: Question) -> Answer:
        """Follow the true round, then let the bot decide. No plugin's failure gets out."""
        try:
            if question.start:
                self._copy_the_start(question.start)
            with guard(self._rule_plugins, self.decision_seconds, blame_all=True):
                question.bring_up_to_date(self._round)
                state = whole_state_of(self._round) if question.wants_state else None
        except PluginFailed:
            return Answer(copy_fails=True)
        if question.start:
            name = question.start.plugin
            self._plugin = self._bots.plugins[name] if name else None
        if question.watch:
            return self._watched(question, Answer(state=state))
        return self._decided(question, Answer(state=state))

    def _copy_the_start(self, start: Start) -> None:
        """Begin the round with modules imported afresh, so that no earlier round leaves a trace."""
        known = self._rules
        self.decision_seconds = start.decision_seconds
        with guard([*known.plugins.values()], blame_all=True):
            spec = resolve(start.record, Profile(known))
            self._rule_plugins = known.plugins_of(replace(spec, seats=()))
            self._forget_modules()
            spec = resolve(start.record, Profile(_imported_again(self._rule_plugins)))
            self._round = Round(_with_every_seat_for(_never_asked, spec))
            self._round.resume()

    def _forget_modules(self) -> None:
        """Forget all that plugins have imported of their own, such as a pupil's outils.py."""
        found = self._bots.found
        forget("plugins")
        make_package(self._rules)
        for plugin in found:
            if plugin.source == "installed" and plugin.module in sys.modules:
                sys.modules[f"plugins.{plugin.name}"] = sys.modules[plugin.module]
        for plugin in self._rule_plugins:
            forget(plugin.module)

    def _decided(self, question: Question, answer: Answer) -> Answer:
        """Add the bot's decisions to an answer, or else its failure."""
        plugin = self._plugin
        if plugin is None:
            return answer
        try:
            with guard([plugin, *self._rule_plugins], self.decision_seconds, blame_all=True):
                if question.start:
                    self._seat_the_bot(plugin, question.start)
                for number in question.seats:
                    before = self._minds.seconds
                    actions = self._minds.ask(self._round.seats[number])
                    answer.decisions.append(Decision(actions, self._minds.seconds - before))
        except BaseException as error:  # a worker gets no Ctrl-C, so the bot has raised that too
            original = error.original if isinstance(error, PluginFailed) else error
            answer.failure = PlainFailure.of(blame(original, [plugin]))
        return answer

    def _seat_the_bot(self, plugin: Plugin, start: Start) -> None:
        """Import the bot afresh, and give it every seat: it is only asked about its own."""
        make_package(self._bots)
        if all(plugin.path != rules.path for rules in self._rule_plugins):
            forget(plugin.module)
        spec = self._round.spec
        seed = f"{shown_seed(spec)}:{start.seat}"
        random.seed(seed)  # for what it draws as it is imported
        (bot,) = [
            bot
            for bot in _imported_again([plugin]).bots
            if (bot.game, bot.name) == (spec.game.name, start.bot)
        ]
        self._round.spec = _with_every_seat_for(bot.play, spec)
        self._minds = Bots(self._round)
        random.seed(seed)  # again, since its import may have called random.seed()

    def _watched(self, question: Question, answer: Answer) -> Answer:
        """Let the bot decide, and tell whether that changes the round or the game's constants."""
        assert self._plugin
        round_finder = ChangeFinder(partial(whole_state_of, self._round))
        constants_finder = ChangeFinder(lambda: fingerprint(_constants_of(self._rule_plugins)))

        def before_line(*line_and_frame: Any) -> None:
            round_finder.before_line(*line_and_frame)
            constants_finder.before_line(*line_and_frame)

        is_traced = question.watch == "lines"
        with tracing(partial(is_near, self._plugin), before_line) if is_traced else nullcontext():
            self._decided(question, answer)
        hangs = bool(answer.failure and answer.failure.hangs)
        for finder, reason in (
            (round_finder, _("It changes the round. A bot tries its moves on round.copy().")),
            (constants_finder, changed_game_reason()),
        ):
            if _has_changed(finder):
                failure = PlainFailure(reason, finder.location, hangs=hangs)
                return Answer(failure=failure, has_changed=True)
        return answer


def changed_game_reason() -> str:
    return _("It changes the game's own code or data. A bot changes only its own variables.")


def _with_every_seat_for(play: Callable[..., Any] | type, spec: RoundSpec) -> RoundSpec:
    seats = [
        replace(seat, bot=seated_bot(seat.occupant.name, spec.game.name, play))
        for seat in spec.seats
    ]
    return replace(spec, seats=tuple(seats))


def _has_changed(finder: ChangeFinder) -> bool:
    try:
        return finder.has_changed()
    except Exception:  # the state could be read before the decision, so the bot has wrecked it
        return True


def _imported_again(plugins: Sequence[Plugin]) -> Catalog:
    """Make a catalog of some plugins that are known to load. The last is imported first."""
    catalog = Catalog()
    for plugin in reversed(plugins):
        module = importlib.import_module(plugin.module)
        sys.modules[f"plugins.{plugin.name}"] = module  # an installed one has another name
        manager = new_manager(hooks)
        for holder in reversed(hook_holders(module)):
            manager.register(holder)
        games, extensions, modes, bots = (
            [item for answer in getattr(manager.hook, f"borne_{kind}")() for item in answer]
            for kind in ("games", "extensions", "modes", "bots")
        )
        parts = [*games, *extensions, *(part for mode in modes for part in mode.own_extensions)]
        catalog.plugins[plugin.name] = replace(plugin, parts=parts, modes=modes, bots=bots)
        catalog.parts |= {part.name: part for part in parts}
        catalog.modes += modes
        catalog.bots += bots
    return catalog


def _constants_of(plugins: Sequence[Plugin]) -> list[object]:
    """List the values with names in capitals, such as STEPS, in the modules of these plugins."""
    helpers = [FINDER.name_in("plugins", path) for plugin in plugins for path in plugin.neighbours]
    packages = tuple(f"{name}." for name in [*helpers, *(plugin.module for plugin in plugins)])
    modules = [module for name, module in sys.modules.items() if f"{name}.".startswith(packages)]
    return [value for module in modules for name, value in vars(module).items() if name.isupper()]
