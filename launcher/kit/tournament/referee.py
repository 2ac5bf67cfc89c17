"""Plays one match in a worker, and says whose fault it is if that goes wrong.

Checking after each decision that no bot has changed the round would be slow. So the round is only
compared with its twin now and then. If they differ, it is played again to find the decision.
"""

import sys
from contextlib import AbstractContextManager
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from launcher.contract.model import Ranking
from launcher.contract.record import Record, Result, SeatNumber
from launcher.contract.seat import Seat
from launcher.contract.translation import _
from launcher.host.live import ranking_of
from launcher.kit.tournament.loaded_bot import LoadedBot, load_bot
from launcher.kit.tournament.matches import Match
from launcher.kit.tournament.twin_rounds import RoundChanged, TwinRounds
from launcher.loading.blame import blame
from launcher.loading.catalog import Call, Catalog, Failure
from launcher.loading.guard import PluginFailed, guard
from launcher.loading.resolve import Profile, Request, resolve
from launcher.loading.worker import Channel
from launcher.rounds.plugin_calls import prepare
from launcher.rounds.plugin_mistakes import PluginMistake, as_json
from launcher.rounds.time_limits import PREPARE_SECONDS

STEPS_BETWEEN_COMPARISONS = 200
STEPS_BETWEEN_COMPARISONS_IN_A_TRIAL = 10
GRACE = 1.4  # the watchdog has the first try at a hang: the worker's limit is so many times longer


class Assignment(Struct):
    """What the pool asks of a referee."""

    match: Match
    bot_seconds: float  # for one decision
    reports_progress: bool  # that is slow, so it is only done once the match has ended a worker


class Progress(Struct, tag=True):
    """Whose code runs from now on. If the worker ends, the last of these names the culprit."""

    seat: SeatNumber | None  # None stands for the game
    record: Record | None = None  # the round so far, without the inputs that were already sent
    inputs_already_sent: int = 0


class PlainFailure(Struct):
    """A `Failure` whose reason is already in words, so that it can be sent."""

    plugin: str
    reason: str
    file: str
    line: int | None
    stack: tuple[Call, ...]
    hangs: bool

    @classmethod
    def of(cls, failure: Failure) -> Self:
        location = failure.file, failure.line
        return cls(failure.plugin, failure.reason, *location, failure.stack, failure.hangs)

    def restored(self) -> Failure:
        return Failure(self.plugin, self.reason, self.file, self.line, self.stack, self.hangs)


class Ruling(Struct, tag=True):
    """The referee's answer: a result and a ranking, or else a failure and its culprit."""

    record: Record | None
    result: Result | None = None
    ranking: Ranking | None = None
    failure: PlainFailure | None = None
    culprit: SeatNumber | None = None  # None stands for the game


class Referee:
    """Judges one match."""

    def __init__(self, catalog: Catalog, assignment: Assignment, channel: Channel) -> None:
        match = assignment.match
        self._assignment, self._channel = assignment, channel
        game = catalog.game(match.game)
        mode = catalog.mode(game, match.mode) if match.mode else None
        self._bots = [load_bot(catalog, game.name, entrant) for entrant in match.seats]
        request = Request(game, mode, seats=[loaded.bot for loaded in self._bots], seed=match.seed)
        self._spec = resolve(request, Profile(catalog))
        rules = [catalog.plugin_of(part) for part in (*self._spec.extensions, mode or game, game)]
        bot_plugins = [loaded.plugin for loaded in self._bots if loaded.plugin not in rules]
        self._plugins = [*bot_plugins, *rules]
        self._blank_record: Record | None = None
        self._latest: TwinRounds | None = None
        self._last_alike_step = 0
        self._inputs_sent = 0

    def judge(self) -> Ruling:
        """Play the match. An error that no bot is charged with is the game's."""
        try:
            self._channel.limit_time(GRACE * PREPARE_SECONDS)
            with guard(self._plugins, blame_all=True):
                self._spec = prepare(self._spec)
                as_json(self._spec.setup, "prepare()", self._spec.game.prepare)
            self._blank_record = self._spec.blank_record()
            with self._guard():
                return self._ruling_on(*self._play_until_explained())
        except PluginFailed as error:
            return Ruling(self._record_so_far(), failure=PlainFailure.of(error.failure))

    def _ruling_on(self, rounds: TwinRounds, error: PluginFailed | None) -> Ruling:
        """Give the result, or charge a bot with the error. If it is the game's, raise it."""
        if error and rounds.culprit is None:
            raise error
        rounds.catch_up()
        record = rounds.twin.record()
        if error and rounds.culprit is not None:
            failure = PlainFailure.of(_charge(self._bots[rounds.culprit], error))
            return Ruling(record, failure=failure, culprit=rounds.culprit.number)
        ranking = ranking_of(rounds.twin)
        # A message's types are checked, and a game may have written 1 for True.
        plain_ranking = Ranking(
            "", bool(ranking.lowest_wins), str(ranking.unit), bool(ranking.wins_only)
        )
        return Ruling(record, record.result, plain_ranking)

    def _play_until_explained(self) -> tuple[TwinRounds, PluginFailed | None]:
        """Play the round. If it differs from its twin, play it again to find who changed it."""
        rounds, error = self._play()
        if self._is_sound(rounds, error):
            return rounds, error
        steps_where_they_parted = range(self._last_alike_step + 1, rounds.steps + 1)
        every_step = range(sys.maxsize)
        for doubted_steps in (steps_where_they_parted, every_step):
            rounds, error = self._play(doubted_steps)
            if _is_a_change(error):
                # The decision is now known. Once more, to find its line.
                last_step = range(rounds.steps, rounds.steps + 1)
                _again, traced = self._play(last_step, traced_decision=rounds.decisions)
                return rounds, traced if _is_a_change(traced) else error
            if self._is_sound(rounds, error):
                return rounds, error
        raise PluginMistake(_("The same moves give another round when played again."))

    def _play(
        self, doubted_steps: range = range(0), traced_decision: int | None = None
    ) -> tuple[TwinRounds, PluginFailed | None]:
        """Play from the start, until the round ends, fails, or is seen to differ from its twin."""
        most_steps = self._assignment.match.most_steps
        gap = STEPS_BETWEEN_COMPARISONS_IN_A_TRIAL if most_steps else STEPS_BETWEEN_COMPARISONS
        self._renew_time_limit()
        rounds = self._latest = TwinRounds(self._spec, self._bots, self._announce)
        rounds.doubted_steps, rounds.traced_decision = doubted_steps, traced_decision
        self._inputs_sent = 0
        try:
            with self._guard():
                while rounds.goes_on and rounds.steps != most_steps:
                    self._renew_time_limit()
                    rounds.step()
                    if rounds.steps % gap == 1 and not self._is_sound(rounds):
                        break
        except PluginFailed as error:
            return rounds, error
        except BaseException as error:  # a worker ignores Ctrl-C, so a plugin has raised this too
            return rounds, PluginFailed(blame(error, self._plugins), error)
        return rounds, None

    def _is_sound(self, rounds: TwinRounds, error: PluginFailed | None = None) -> bool:
        """Let the twin catch up, and tell whether the same has happened to it as to the round."""
        self._channel.limit_time(PREPARE_SECONDS)  # it plays many ticks at once
        try:
            with self._guard():
                rounds.catch_up()
        except PluginFailed as twin_error:
            # A game that fails does so in both rounds. If it hangs, they stop in different states.
            game_hangs = error and error.failure.hangs and rounds.culprit is None
            if game_hangs and twin_error.failure.hangs:
                return True
        if not rounds.are_alike:
            return False
        self._last_alike_step = rounds.steps
        return True

    def _announce(self, seat: Seat | None) -> None:
        """Note that a seat's bot is about to run or, with None, that the game is."""
        if self._assignment.reports_progress:
            self._channel.send(Progress(None) if seat is None else self._progress_before(seat))
        self._renew_time_limit()

    def _progress_before(self, seat: Seat) -> Progress:
        assert self._latest
        self._latest.catch_up()
        record, already_sent = self._latest.twin.record(), self._inputs_sent
        self._inputs_sent = len(record.inputs)
        new_inputs = record.inputs[already_sent:]
        return Progress(seat.number, replace(record, inputs=new_inputs), already_sent)

    def _guard(self) -> AbstractContextManager[object]:
        """Give a guard that allows each call, of a bot or of the game, the time of a decision."""
        return guard(self._plugins, self._assignment.bot_seconds, blame_all=True)

    def _renew_time_limit(self) -> None:
        self._channel.limit_time(GRACE * self._assignment.bot_seconds)

    def _record_so_far(self) -> Record | None:
        """Give the record up to a failure, without asking the model, which may be broken."""
        if self._blank_record is None or self._latest is None:
            return self._blank_record
        round = self._latest.round
        return replace(self._blank_record, inputs=round.inputs, ticks=round.ticks)


def _is_a_change(error: PluginFailed | None) -> bool:
    return error is not None and isinstance(error.original, RoundChanged)


def _charge(bot: LoadedBot, error: PluginFailed) -> Failure:
    """Describe an error as this bot's fault."""
    if isinstance(error.original, RoundChanged):
        reason = _("It changes the round. A bot tries its moves on round.copy().")
        other_error = error.original.__context__  # with which the same decision may have ended
        also_hangs = other_error is not None and blame(other_error, [bot.plugin]).hangs
        return bot.failure(reason, error.original.location, also_hangs)
    found = blame(error.original, [bot.plugin])
    location = (found.file, found.line) if found.line else None
    return replace(bot.failure(found.reason, location, found.hangs), stack=found.stack)
