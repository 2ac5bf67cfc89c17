"""Judges one match, and says whose fault it is if that goes wrong.

The referee has the true round, and each bot plays on a copy. Now and then their fingerprints are
compared. If a copy differs, the referee asks its questions again, to find which line changed it.

Its methods are generators, so that many matches can go on at a time: `yield` hands over some
questions, and gives their answers.
"""

from collections.abc import Generator
from contextlib import AbstractContextManager
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from launcher.contract.record import Record
from launcher.contract.seat import Seat
from launcher.contract.translation import _
from launcher.host.live import ranking_of
from launcher.kit.tournament.budget import Budget
from launcher.kit.tournament.contestant import changed_game_reason, seated_bot, whole_state_of
from launcher.kit.tournament.matches import Entrant, Match, Outcome
from launcher.kit.tournament.messages import Answer, PlainFailure, Question, Start
from launcher.kit.tournament.true_round import ROUND_SECONDS, Foul, TrueRound
from launcher.loading.catalog import Catalog, Failure
from launcher.loading.guard import PluginFailed, guard
from launcher.loading.resolve import Profile, Request, resolve
from launcher.rounds import time_limits
from launcher.rounds.copying import copied
from launcher.rounds.hiding import hidden_copy
from launcher.rounds.plugin_calls import prepare
from launcher.rounds.plugin_mistakes import PluginMistake, as_json
from launcher.rounds.round import Round

T = TypeVar("T")
STEPS_BETWEEN_COMPARISONS = 100
STEPS_BETWEEN_COMPARISONS_IN_A_TRIAL = 10


class Witness(Struct, frozen=True):
    """A worker that follows a round with no bot, and so shows whether the game is to blame."""

    like_hand_ins: bool  # whether it runs where they do


Side = Entrant | Witness
Dialogue = Generator[dict[Side, Question], dict[Side, Answer], T]


class Copy:
    """What the referee knows of one entrant's copy of the round."""

    def __init__(self, start: Question) -> None:
        self.questions = [start]  # all that were asked
        self.inputs_sent = 0
        self.questions_when_alike = 1  # how many had been asked before it last proved the same
        self.differs = self.is_gone = False


class Referee:
    """Judges one match."""

    # These two are there once the round has begun.
    _true: TrueRound
    _start: Start

    def __init__(self, catalog: Catalog, match: Match, hand_ins_in_sandbox: bool = False) -> None:
        self._match, self._hand_ins_in_sandbox = match, hand_ins_in_sandbox
        game = catalog.game(match.game)
        mode = catalog.mode(game, match.mode) if match.mode else None
        seats = [seated_bot(entrant.label, game.name) for entrant in match.seats]
        self._spec = resolve(Request(game, mode, seats=seats, seed=match.seed), Profile(catalog))
        self._plugins = catalog.plugins_of(replace(self._spec, seats=()))
        self._budgets = [Budget() for _seat in seats]
        self._copies: dict[Entrant, Copy] = {}
        self._faults: dict[Entrant | None, Failure] = {}
        self._out_of_time: set[Entrant] = set()
        self._blank_record: Record | None = None

    def judge(self) -> Dialogue[Outcome]:
        """Play the match. An error in this process is the game's, since no bot runs here."""
        try:
            yield from self._begin()
            yield from self._play()
            self._check_hide()
            round = yield from self._look_into_copies()
            return self._outcome_of(round)
        except PluginFailed as error:
            return Outcome(faults={None: error.failure}, record=self._record_so_far())

    def _begin(self) -> Dialogue[None]:
        with guard(self._plugins, blame_all=True):
            self._spec = prepare(self._spec)
            as_json(self._spec.setup, "prepare()", self._spec.game.prepare)
        self._blank_record = self._spec.blank_record()
        with self._guard():
            self._true = TrueRound(self._spec)
            self._start = Start(self._true.round.record(), time_limits.BOT_SECONDS)
        for seat, entrant in enumerate(self._match.seats):
            start = replace(self._start, plugin=entrant.plugin, bot=entrant.bot, seat=seat)
            self._copies.setdefault(entrant, Copy(Question(start=start)))
        answers = yield {entrant: copy.questions[0] for entrant, copy in self._copies.items()}
        for entrant in self._copies:
            self._note(entrant, answers[entrant], None)

    def _play(self) -> Dialogue[None]:
        """Play until the round ends, a bot is at fault, or a copy differs."""
        true, most_steps = self._true, self._match.most_steps
        gap = STEPS_BETWEEN_COMPARISONS_IN_A_TRIAL if most_steps else STEPS_BETWEEN_COMPARISONS
        with self._guard():
            goes_on, due = true.goes_on, true.due()
        while goes_on and true.steps != most_steps and self._all_is_well:
            decisions = yield from self._ask(due, compares=true.steps % gap == 1)
            if not self._all_is_well:
                return
            with self._guard():
                try:
                    true.step(decisions)
                except Foul as foul:
                    for seat, reason in foul.reasons.items():
                        self._charge(self._match.seats[seat], PlainFailure(reason))
                goes_on, due = true.goes_on, true.due()
        if goes_on and self._all_is_well:  # a trial, which stops before the round does
            for entrant, budget in zip(self._match.seats, self._budgets, strict=True):
                if not budget.would_last(ROUND_SECONDS / true.game_seconds):
                    self._charge(entrant, PlainFailure(budget.complaint(), hangs=True))

    @property
    def _all_is_well(self) -> bool:
        return not (self._faults or any(copy.differs for copy in self._copies.values()))

    def _ask(self, due: list[Seat], compares: bool) -> Dialogue[dict[Seat, list[str]]]:
        """Ask these seats' bots for their actions, all at once. To compare, ask every copy."""
        round = self._true.round
        questions: dict[Side, Question] = {}
        for entrant, copy in self._copies.items():
            seats = [seat.number for seat in due if self._match.seats[seat] == entrant]
            if (seats or compares) and not (copy.is_gone or copy.differs):
                inputs, copy.inputs_sent = round.inputs[copy.inputs_sent :], len(round.inputs)
                questions[entrant] = Question(inputs, round.ticks, seats, compares)
                copy.questions.append(questions[entrant])
        answers = (yield questions) if questions else {}
        state = self._true_state() if compares else None
        tick_seconds = self._true.tick_seconds
        actions: dict[int, list[str]] = {}
        for entrant in self._copies:
            if entrant not in questions:
                continue
            answer = answers[entrant]
            self._note(entrant, answer, state)
            for number, decision in zip(questions[entrant].seats, answer.decisions, strict=False):
                actions[number], budget = decision.actions, self._budgets[number]
                budget.spend(decision.seconds, tick_seconds)
                if budget.is_spent:
                    self._charge(entrant, PlainFailure(budget.complaint(), hangs=True))
                    self._out_of_time.add(entrant)
        return {seat: actions.get(seat.number, []) for seat in due}

    def _note(self, entrant: Entrant, answer: Answer, true_state: int | None) -> None:
        """Note what an answer says of its bot and of its copy."""
        copy = self._copies[entrant]
        if answer.failure:
            self._charge(entrant, answer.failure)
        if answer.has_ended:
            copy.is_gone = True
        elif answer.copy_fails or answer.state != true_state:
            copy.differs = True
        elif true_state is not None:
            copy.questions_when_alike = len(copy.questions) - 1

    def _charge(self, entrant: Entrant, failure: PlainFailure) -> None:
        """Note a bot's fault. Without a location, it is put at the first line of its function."""
        file, line = failure.location or entrant.location
        fault = Failure(entrant.label, failure.reason, file, line, failure.stack, failure.hangs)
        self._faults.setdefault(entrant, fault)

    # When a copy differs

    def _look_into_copies(self) -> Dialogue[Round]:
        """Compare a last time, and explain each difference. Give the round up to the first."""
        yield from self._ask([], compares=True)
        rounds = [self._true.round]
        for entrant, copy in self._copies.items():
            if copy.differs:
                yield from self._check_the_game(Witness(entrant.hand_in is not None))
                failure, questions = yield from self._find_the_change(entrant, copy)
                self._faults.pop(entrant, None)  # whatever else went wrong came of the change
                self._charge(entrant, failure)
                rounds.append(self._round_after(questions))
        return min(rounds, key=lambda round: (round.ticks, len(round.inputs)))

    def _check_the_game(self, witness: Witness) -> Dialogue[None]:
        """Fail as the game, if the round also comes out otherwise where no bot has run."""
        round = self._true.round
        question = Question(round.inputs, round.ticks, wants_state=True, start=self._start)
        answers = yield {witness: question}
        if answers[witness].state != self._true_state():
            reason = _("The same moves give another round when played again.")
            if witness.like_hand_ins and self._hand_ins_in_sandbox:
                reason = _("It plays differently in the sandbox. Use --trusted.")
            with self._guard():
                raise PluginMistake(reason)

    def _find_the_change(
        self, entrant: Entrant, copy: Copy
    ) -> Dialogue[tuple[PlainFailure, list[Question]]]:
        """Give the failure of a bot whose copy differs, and the questions that lead up to it."""
        # A change to the game's constants may only show long after, so the second try watches all.
        for first_watched in dict.fromkeys([copy.questions_when_alike, 1]):
            number, found = yield from self._ask_again(entrant, copy.questions, first_watched)
            if found:
                questions = copy.questions[: number + 1]
                _same, traced = yield from self._ask_again(entrant, questions, number, traces=True)
                return traced or found, questions
        return PlainFailure(changed_game_reason()), copy.questions

    def _ask_again(
        self, entrant: Entrant, questions: list[Question], first_watched: int, traces: bool = False
    ) -> Dialogue[tuple[int, PlainFailure | None]]:
        """Give the number of the first watched question that leads to a change, and its failure."""
        for number, question in enumerate(questions):
            if number >= first_watched:
                question = replace(question, watch="lines" if traces else "decision")
            answer = (yield {entrant: question})[entrant]
            if answer.has_changed:
                return number, answer.failure
            if answer.failure or answer.copy_fails:
                break
        return 0, None

    def _round_after(self, questions: list[Question]) -> Round:
        with self._guard():
            round = Round(self._spec)
            round.resume()
            for question in questions:
                question.bring_up_to_date(round)
        return round

    # The game's own code

    def _guard(self) -> AbstractContextManager[object]:
        """Give a guard that allows each call of the game the time of a decision."""
        return guard(self._plugins, time_limits.BOT_SECONDS, blame_all=True)

    def _check_hide(self) -> None:
        """Fail as the game if `hide` does. It runs in a decision, so a bot seems to fail."""
        if self._spec.hide and self._faults:
            with self._guard():
                for seat in self._true.due() if self._true.goes_on else ():
                    hidden_copy(self._true.round, copied(seat, {}))

    def _true_state(self) -> int:
        with self._guard():
            return whole_state_of(self._true.round)

    def _outcome_of(self, round: Round) -> Outcome:
        with self._guard():
            record = round.record()
            kept = record if self._match.recorded else None
            if self._faults:
                late = frozenset(self._out_of_time)
                return Outcome(faults=self._faults, record=kept, out_of_time=late)
            ranking = ranking_of(round)
        return Outcome(record.result, ranking, record=kept)

    def _record_so_far(self) -> Record | None:
        """Give the record up to a failure, without asking the model, which may be broken."""
        if self._blank_record is None or not self._match.recorded:
            return None
        if not self._copies:  # the round has not begun
            return self._blank_record
        round = self._true.round
        return replace(self._blank_record, inputs=round.inputs, ticks=round.ticks)
