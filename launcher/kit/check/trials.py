"""Random play at the default settings and at every bound: crashes, slow ticks, unknown sounds."""

import itertools
import time
from random import Random

import msgspec

from launcher.contract.cues import CUES
from launcher.contract.game import Extension, Game
from launcher.contract.mode import Mode
from launcher.contract.player import DEFAULT_NAME, Player
from launcher.contract.record import GUEST, Occupant, Record
from launcher.contract.translation import _
from launcher.kit.check.cases import Case, cases_of
from launcher.kit.check.determinism import Played
from launcher.kit.check.finding import Finding
from launcher.kit.check.misfits import find_misfit
from launcher.kit.check.monkey import Monkey
from launcher.kit.check.probe import picture_of
from launcher.kit.check.slowness import Pace
from launcher.kit.check.sources import line_holding
from launcher.kit.fingerprint import state_of
from launcher.loading.blame import PLUGIN_ERRORS, blame
from launcher.loading.catalog import Catalog, Failure
from launcher.loading.resolve import Profile, Request, resolve
from launcher.rounds.faults import as_json, is_refusal
from launcher.rounds.plugin_calls import prepare
from launcher.rounds.preview import preview
from launcher.rounds.round import Round, run_finish
from launcher.rounds.runner import Runner

STEPS_AT_DEFAULTS, STEPS_AT_A_BOUND = 1500, 150
STEPS_A_ROUND, MOST_ROUNDS = 500, 12


class Trials:
    def __init__(self, catalog: Catalog, part: Game | Extension | Mode) -> None:
        self.catalog, self.part, self.plugin = catalog, part, catalog.plugin_of(part)
        self.game = part if isinstance(part, Game) else catalog.game(part.game)
        self.suspects = [self.plugin, catalog.plugin_of(self.game)]
        self._profile = Profile(catalog)
        self.played: list[Played] = []
        self.rounds: list[Round] = []
        self._seeds = itertools.count(1)
        self._record: Record | None = None
        self._round: Round | None = None

    def run(self) -> Finding | None:
        """The first thing that goes wrong."""
        cases = list(cases_of(self.catalog, self.game, self.part))
        if not cases:
            reason = _("No mode of {game} has a number of players that it serves.")
            advice = _("Write: {code}").format(code="Extension(..., players=(1, 4))")
            place = line_holding(self.plugin, self.part.name)
            return Finding(
                Failure(self.plugin.name, reason.format(game=self.game.name), *place), advice
            )
        for case in cases:
            try:
                if finding := self._play_with(case):
                    return finding
            except PLUGIN_ERRORS as error:
                if case.values and is_refusal(error) and self._record is None:
                    continue  # the plugin refuses these settings with a message, as it may
                return self._finding_for(error, case)
        return None

    def _finding_for(self, error: BaseException, case: Case) -> Finding:
        """Say where an error is, and when it comes. Without a line, the advice speaks of none."""
        failure = blame(error, self.suspects)
        misfit = None
        if failure.line:
            when = _("Mend this line: it fails in random play, with {settings}.")
        else:
            when = _("It fails in random play, with {settings}.")
            misfit = find_misfit(self.plugin, error, self._round)
            place = misfit.place if misfit else (str(self.plugin.path), None)
            failure = Failure(self.plugin.name, failure.cause, *place)
        settings = ", ".join(f"{key}={value}" for key, value in case.values.items())
        advice = [when.format(settings=settings or _("the default settings"))]
        if case.seats > 1:
            advice.append(_("The round has {count} players.").format(count=case.seats))
        if misfit:
            advice.append(misfit.advice)
        return Finding(failure, " ".join(advice), self._so_far())

    def _play_with(self, case: Case) -> Finding | None:
        self._record = self._round = None
        values, level, mode, seats = case
        is_usual = not (values or level)
        extensions = [self.part] if isinstance(self.part, Extension) else []
        in_menu = Request(self.game, mode, level, extensions, values, seed=0)
        occupants = [Occupant("player", DEFAULT_NAME)] + [GUEST] * (seats - 1)
        request = msgspec.structs.replace(in_menu, seats=occupants)
        spec = resolve(request, self._profile)
        untried = [action for part in spec.parts for action in part.controls]
        steps = STEPS_AT_DEFAULTS if is_usual else STEPS_AT_A_BOUND
        for _round in range(MOST_ROUNDS):
            monkey = self._begin(request, untried, min(steps, STEPS_A_ROUND))
            if finding := self._play(monkey):
                return finding
            steps -= monkey.moves
            if steps <= 0:
                break
        if mode or not values:
            self._record = self._round = None
            preview(resolve(in_menu, self._profile))
        return None

    def _begin(self, request: Request, untried: list[str], moves: int) -> Monkey:
        seed, self._record, self._round = next(self._seeds), None, None
        self.player = Player(DEFAULT_NAME)
        spec = resolve(msgspec.structs.replace(request, seed=seed), self._profile)
        spec = prepare(spec, self.player)
        as_json(spec.setup, "prepare()", self.game.prepare)
        as_json(self.player.memory, "player.memory", self.game.prepare)
        self._record = spec.blank_record()
        self._round = Round(spec)
        self._round.resume()
        return Monkey(self._round, Random(seed), untried, moves)

    def _play(self, monkey: Monkey) -> Finding | None:
        round, runner = monkey.round, Runner(monkey.round, [monkey])
        sounds: set[str] = set()
        pace = Pace(self.plugin, round)
        while monkey.due(runner.ticks) or monkey.is_waiting(runner.ticks):
            ticks, began = round.ticks, time.perf_counter()
            runner.step()
            sounds.update(round.sounds, filter(None, [round.shared.music]))
            if round.ticks > ticks and (finding := pace.after_tick(time.perf_counter() - began)):
                return finding
        self.rounds.append(round)
        self.played.append((round.record(), (state_of(round), picture_of(round))))
        if round.over and self.game.finish:
            run_finish(round, self.player)
            as_json(self.player.memory, "player.memory", self.game.finish)
            round.frame()
        round.stats()
        known = [*CUES, *(name for part in round.spec.parts for name in part.sounds)]
        for name in sorted(sounds.difference(known)):
            reason = _("There is no sound “{name}”.").format(name=name)
            advice = _("Add it to sounds=, or use one of: {names}.").format(names=", ".join(known))
            failure = Failure(self.plugin.name, reason, *line_holding(self.plugin, name))
            return Finding(failure, advice, round.record())
        for name in sorted(monkey.backwards):
            reason = _("“{name}” is drawn with a negative size.").format(name=name)
            advice = _("To mirror it, write flip=True; to turn it upside down, angle=180 as well.")
            failure = Failure(self.plugin.name, reason, *line_holding(self.plugin, name))
            return Finding(failure, advice, round.record())
        return None

    def _so_far(self) -> Record | None:
        """The record up to a failure. It does not ask the model, which may be what is broken."""
        if self._record is None or self._round is None:
            return self._record
        return msgspec.structs.replace(
            self._record, inputs=self._round.inputs, ticks=self._round.ticks
        )
