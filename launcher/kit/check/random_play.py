"""Plays a part at random in each of its cases, to find crashes, slow ticks and unknown sounds."""

import cProfile
import itertools
import statistics
import time
from collections import deque
from random import Random
from types import CodeType

from msgspec.structs import replace

from launcher.contract.game import Extension, Game
from launcher.contract.mode import Mode
from launcher.contract.player import DEFAULT_NAME, Player
from launcher.contract.record import GUEST, Occupant, Record
from launcher.contract.sounds import CUES, is_cue
from launcher.contract.translation import Phrase, _
from launcher.kit.check.cases import Case, cases_of
from launcher.kit.check.determinism import Ending, PlayedRound
from launcher.kit.check.explanations import explain
from launcher.kit.check.finding import Finding
from launcher.kit.check.monkey import Monkey
from launcher.kit.check.reach import Reach
from launcher.kit.check.sources import line_holding, may_sleep
from launcher.kit.plugin_workers import IN_SANDBOX
from launcher.kit.tracing import Location
from launcher.loading.catalog import Catalog, Failure, Plugin
from launcher.loading.guard import PluginFailed, guard
from launcher.loading.resolve import Profile, Request, resolve
from launcher.rounds import time_limits
from launcher.rounds.playback import Playback
from launcher.rounds.plugin_calls import prepare, run_icon, run_remember
from launcher.rounds.plugin_mistakes import PluginMistake, as_json
from launcher.rounds.preview import preview
from launcher.rounds.round import Round, run_finish
from launcher.rounds.runner import CATCH_UP_SECONDS, Runner
from launcher.rounds.spec import RoundSpec

MOVES_AT_THE_DEFAULTS = 1500
MOVES_IN_ANOTHER_CASE = 150
MOST_MOVES_IN_A_ROUND = 500
MOST_ROUNDS_IN_A_CASE = 12
RECENT_TICKS = 9  # from which the usual time of a tick is taken
SANDBOX_SLOWNESS = 3  # code takes up to so many times longer in the sandbox


class RandomPlay:
    """Lets a `Monkey` play one part, and keeps the rounds for the checks that follow."""

    def __init__(self, catalog: Catalog, part: Game | Extension | Mode, reach: Reach) -> None:
        self.played: list[PlayedRound] = []
        self.rounds: list[Round] = []
        self._catalog, self._part, self._reach = catalog, part, reach
        self._plugin = catalog.plugin_of(part)
        self._game = part if isinstance(part, Game) else catalog.game(part.game)
        self._profile = Profile(catalog)
        self._seeds = itertools.count(1)
        # A sleep takes no longer in the sandbox, so a plugin that sleeps gets no allowance.
        is_slowed = IN_SANDBOX and not may_sleep(self._plugin)
        self._slowness = SANDBOX_SLOWNESS if is_slowed else 1
        # These two belong to the round in play. Each is None until it has been made.
        self._blank_record: Record | None = None
        self._round: Round | None = None

    def run(self) -> Finding | None:
        """Play every case, and give the first thing that goes wrong."""
        cases = list(cases_of(self._catalog, self._game, self._part))
        if not cases:
            reason = _("No mode of {game} has a number of players that it serves.")
            advice = _("Write: {code}").format(code="Extension(..., players=(1, 4))")
            return self._finding_at(self._part.name, reason.format(game=self._game.name), advice)
        suspects = [self._plugin, self._catalog.plugin_of(self._game)]
        for case in cases:
            try:
                with guard(suspects, blame_all=True):
                    finding = self._play_case(case)
            except PluginFailed as error:
                if case.settings and error.is_refusal and self._blank_record is None:
                    continue  # the plugin refuses these settings with a message, as it may
                return self._finding_for(error, case)
            if finding:
                return finding
        return self._draw_icon(self._part) if isinstance(self._part, Extension) else None

    def _draw_icon(self, extension: Extension) -> Finding | None:
        try:
            with guard([self._plugin], blame_all=True):
                self._reach.note_frame(run_icon(extension))
        except PluginFailed as error:
            return Finding(
                error.failure, _("Mend this line: it fails when the menu draws the icon.")
            )
        return None

    def _play_case(self, case: Case) -> Finding | None:
        """Play rounds until the case has had its moves, then draw the menu's preview."""
        self._blank_record = self._round = None
        extensions = [self._part] if isinstance(self._part, Extension) else []
        in_menu = Request(self._game, case.mode, case.level, extensions, case.settings, seed=0)
        occupants = [Occupant("player", DEFAULT_NAME)] + [GUEST] * (case.seats - 1)
        request = replace(in_menu, seats=occupants)
        spec = resolve(request, self._profile)
        untried_actions = [action for part in spec.parts for action in part.controls]
        moves_left = MOVES_IN_ANOTHER_CASE if case.is_brief else MOVES_AT_THE_DEFAULTS
        for _round in range(MOST_ROUNDS_IN_A_CASE):
            player, seed = Player(DEFAULT_NAME), next(self._seeds)
            round = self._start_round(replace(request, seed=seed), player)
            moves = min(moves_left, MOST_MOVES_IN_A_ROUND)
            monkey = Monkey(round, Random(seed), untried_actions, moves, self._reach.note_frame)
            if finding := self._play_round(monkey, player, spec):
                return finding
            moves_left -= monkey.moves
            if moves_left <= 0:
                break
        if case.mode or not case.settings:
            self._blank_record = self._round = None
            frame, _model, _turn = preview(resolve(in_menu, self._profile))
            self._reach.note_frame(frame)
        return None

    def _start_round(self, request: Request, player: Player) -> Round:
        self._blank_record = self._round = None
        spec = prepare(resolve(request, self._profile), player)
        as_json(spec.setup, "prepare()", self._game.prepare)
        as_json(player.memory, "player.memory", self._game.prepare)
        self._blank_record = spec.blank_record()
        self._round = Round(spec)
        self._round.resume()
        return self._round

    def _play_round(self, monkey: Monkey, player: Player, unprepared: RoundSpec) -> Finding | None:
        """Play until the monkey has made its moves, then do what the end screen would."""
        round, runner = monkey.round, Runner(monkey.round, [monkey])
        sounds: set[str] = set()
        timer = TickTimer(self._plugin, round)
        while monkey.due(runner.ticks) or monkey.is_waiting(runner.ticks):
            ticks_before, seconds = round.ticks, _seconds_of_a_step(runner) / self._slowness
            self._reach.note_step(round)
            sounds.update(round.sounds, (track.name for track in round.shared.tracks.wanted()))
            if round.ticks > ticks_before and (finding := timer.after_tick(seconds)):
                return finding
        self.rounds.append(round)
        self.played.append(PlayedRound(round.record(), Ending.of(round)))
        _try_remember(round, player, unprepared)
        if round.over and self._game.finish:
            run_finish(round, player)
            as_json(player.memory, "player.memory", self._game.finish)
        self._reach.note_round(self._part, round, sounds)
        round.stats()
        return self._unknown_sound(round, sounds) or self._negative_size(monkey)

    def _unknown_sound(self, round: Round, sounds: set[str]) -> Finding | None:
        known = [*CUES, *(name for part in round.spec.parts for name in part.sounds)]
        unknown = [name for name in sounds.difference(known) if not is_cue(str(name))]
        if not unknown:
            return None
        name = min(unknown)
        reason = _("There is no sound “{name}”.").format(name=name)
        advice = _("Add it to sounds=, or use one of: {names}.").format(names=", ".join(known))
        return self._finding_at(name, reason, advice, round.record())

    def _negative_size(self, monkey: Monkey) -> Finding | None:
        if not monkey.negative_pictures:
            return None
        name = min(monkey.negative_pictures)
        reason = _("“{name}” is drawn with a negative size.").format(name=name)
        advice = _("To mirror it, write flip=True; to turn it upside down, angle=180 as well.")
        return self._finding_at(name, reason, advice, monkey.round.record())

    def _finding_at(
        self, text: str, reason: str, advice: str, record: Record | None = None
    ) -> Finding:
        """Make a finding at the line of the plugin where `text` is written."""
        location = line_holding(self._plugin, text)
        return Finding(Failure(self._plugin.name, reason, *location), advice, record)

    def _finding_for(self, error: PluginFailed, case: Case) -> Finding:
        """Say where an error is, and when it comes. Without a line, the advice speaks of none."""
        failure, explanation = error.failure, None
        if failure.line:
            when = _("Mend this line: it fails in random play, with {settings}.")
        else:
            when = _("It fails in random play, with {settings}.")
            explanation = explain(self._plugin, error.original, self._round)
            location = explanation.location if explanation else (str(self._plugin.path), None)
            failure = Failure(self._plugin.name, failure.cause, *location)
        settings = ", ".join(f"{name}={value}" for name, value in case.settings.items())
        advice = [when.format(settings=settings or _("the default settings"))]
        if case.seats > 1:
            advice.append(_("The round has {count} players.").format(count=case.seats))
        if explanation:
            advice.append(explanation.advice)
        return Finding(failure, " ".join(advice), self._record_so_far())

    def _record_so_far(self) -> Record | None:
        """Give the record up to a failure, without asking the model, which may be broken."""
        if self._blank_record is None or self._round is None:
            return self._blank_record
        return replace(self._blank_record, inputs=self._round.inputs, ticks=self._round.ticks)


def _try_remember(round: Round, player: Player, unprepared: RoundSpec) -> None:
    """Call `remember` as if the round were left now, then start the next round and draw it."""
    game = round.game
    if game.remember is None:
        return
    before = Ending.of(round)
    memory = run_remember(game, round.model, player)
    if Ending.of(round) != before:
        message = Phrase("remember must not change the model: a replay does not call it.")
        raise PluginMistake(message, game.remember)
    Round(prepare(unprepared, Player(DEFAULT_NAME, memory=memory))).frame()


def _seconds_of_a_step(runner: Runner) -> float:
    """Play one step, and give the time that it took."""
    began, began_on_the_wall = time_limits.clock(), time.perf_counter()
    runner.step()
    # A worker's clock may move in jumps of 10 ms or so, and one may fall in a much shorter step.
    return min(time.perf_counter() - began_on_the_wall, time_limits.clock() - began)


class TickTimer:
    """Tells whether a round's ticks take too long, and in which function.

    It judges by several ticks, so that a busy machine is not taken for a slow game.
    """

    def __init__(self, plugin: Plugin, round: Round) -> None:
        self._plugin, self._round = plugin, round
        self._recent: deque[float] = deque(maxlen=RECENT_TICKS)
        self._stalls: list[float] = []  # the ticks that were too long for the runner to catch up

    def after_tick(self, seconds: float) -> Finding | None:
        """Note how long a tick took. A tick may use half of the time between two."""
        self._recent.append(seconds)
        if seconds > CATCH_UP_SECONDS:
            self._stalls.append(seconds)
        spent, rate = self._usual_seconds(), self._round.model.ticks_per_second
        if not rate or spent < min(CATCH_UP_SECONDS, 0.5 / rate):
            return None
        reason = _("A tick takes {spent} ms, of the {allowed} ms between two.")
        reason = reason.format(spent=f"{1000 * spent:.0f}", allowed=f"{1000 / rate:.0f}")
        advice = _("Do less in each tick: keep results instead of working them out again.")
        failure = Failure(self._plugin.name, reason, *self._busiest_function())
        return Finding(failure, advice, self._round.record(), is_slow_tick=True)

    def _usual_seconds(self) -> float:
        if len(self._stalls) > 1:
            return self._stalls[-1]
        return statistics.median(self._recent) if len(self._recent) == RECENT_TICKS else 0

    def _busiest_function(self) -> Location:
        """Find the plugin's function in which a replay spends the most time, libraries included."""
        record = self._round.record()
        with cProfile.Profile(builtins=False) as profile:
            playback = Playback(record, self._round.spec)
            playback.advance(playback.length)
        seconds: dict[Location, float] = {}
        for function in profile.getstats():
            if isinstance(function.code, CodeType) and self._is_own(function.code):
                calls_out = [call for call in function.calls or () if not self._is_own(call.code)]
                location = function.code.co_filename, function.code.co_firstlineno
                seconds[location] = function.inlinetime + sum(call.totaltime for call in calls_out)
        return max(seconds, key=seconds.__getitem__, default=(str(self._plugin.path), None))

    def _is_own(self, code: CodeType | str) -> bool:
        return isinstance(code, CodeType) and self._plugin.holds(code.co_filename)
