"""Plays several matches at a time. No outcome depends on how many."""

import os
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import NoReturn

from msgspec.structs import replace

from launcher.contract.translation import _
from launcher.kit.plugin_workers import PluginWorkers
from launcher.kit.tournament.bot_workers import MOST_WORKERS, BotWorker, BotWorkers, owner_of
from launcher.kit.tournament.matches import Entrant, Match, Outcome
from launcher.kit.tournament.messages import Answer
from launcher.kit.tournament.referee import Referee, Side
from launcher.loading.catalog import Catalog, Failure
from launcher.loading.watchdog import shared_pulses
from launcher.loading.worker import Worker, wait_for_any
from launcher.rounds.plugin_mistakes import PluginMistake

MOST_HANGS = 3
MATCHES_LOOKED_AHEAD = 2000


def play_all(
    catalog: Catalog, matches: Sequence[Match], workers: BotWorkers | None = None
) -> Generator[tuple[Match, Outcome], None, None]:
    """Give each match with its outcome, in their order.

    Without `workers`, it starts its own, and closing the generator ends them.
    """
    with ExitStack() as stack:
        workers = workers or BotWorkers(stack.enter_context(PluginWorkers(catalog)))
        pool, hangs = Pool(catalog, matches, workers), HangCount()
        for number, match in enumerate(matches):
            # Only earlier matches decide on a forfeit, even if this one has already been played.
            with _exit_as_an_error(), shared_pulses():
                outcome = hangs.forfeit_of(match) or pool.outcome_of(number)
            pool.drop(number)
            hangs.note(match, outcome)
            yield match, outcome


@contextmanager
def _exit_as_an_error() -> Iterator[None]:
    """The game runs in the command, which its os._exit would end with no word: have that raise."""

    def refuse(status: int) -> NoReturn:
        raise PluginMistake(_("It ends the whole process."))

    exit_at_once, os._exit = os._exit, refuse
    try:
        yield
    finally:
        os._exit = exit_at_once


class HangCount:
    """Gives up on a bot that has run out of time three times.

    So it does on a bot, or on the game, that has hung three times and never finished a round.
    """

    def __init__(self) -> None:
        # In all these, None stands for the game.
        self._hangs: Counter[Entrant | None] = Counter()
        self._times_out_of_time: Counter[Entrant | None] = Counter()
        self._finished_a_round: set[Entrant | None] = set()
        self._given_up: dict[Entrant | None, Failure] = {}

    def note(self, match: Match, outcome: Outcome) -> None:
        if not outcome.faults:
            self._finished_a_round.update(match.seats, [None])
        self._times_out_of_time.update(outcome.out_of_time)
        for culprit, failure in outcome.faults.items():
            self._hangs[culprit] += failure.hangs
            if self._times_out_of_time[culprit] >= MOST_HANGS:
                message = _("It ran out of time {count} times: the rest were not played.")
            elif self._hangs[culprit] >= MOST_HANGS and culprit not in self._finished_a_round:
                message = _(
                    "It was stopped {count} times, and finished no round: the rest were not played."
                )
            else:
                continue
            reason = message.format(count=MOST_HANGS)
            self._given_up.setdefault(
                culprit, replace(failure, cause=reason, stack=(), hangs=False)
            )

    def is_on_the_way_out(self, entrant: Entrant) -> bool:
        """Whether a few more rounds like its last would have this bot given up."""
        always_hangs = self._hangs[entrant] and entrant not in self._finished_a_round
        return bool(always_hangs or self._times_out_of_time[entrant])

    def forfeit_of(self, match: Match) -> Outcome | None:
        """Give the outcome of a match that is not to be played, or None if it is to be."""
        sides: Sequence[Entrant | None] = [None] if None in self._given_up else match.seats
        faults = {side: self._given_up[side] for side in sides if side in self._given_up}
        return Outcome(faults=faults) if faults else None


class Court:
    """One match that is going on: it carries the referee's questions to workers, and back."""

    def __init__(self, catalog: Catalog, match: Match, workers: BotWorkers) -> None:
        self.match, self._workers = match, workers
        self.outcome: Outcome | None = None
        self.awaited: dict[Worker, Side] = {}
        self._lent: dict[Side, BotWorker] = {}
        self._answers: dict[Side, Answer] = {}
        self._dialogue = Referee(catalog, match, workers.hand_ins_in_sandbox).judge()
        self._ask_next_questions()

    def take_message(self, worker: Worker) -> None:
        """Read what a worker has sent. Once all have answered, the referee goes on."""
        side = self.awaited[worker]
        answer = self._lent[side].take_answer()
        if answer is None:
            return
        self._answers[side] = answer
        del self.awaited[worker]
        if answer.has_ended:
            self._workers.take_back(self._lent.pop(side))
        if not self.awaited:
            self._ask_next_questions()

    def close(self) -> None:
        """Give the workers back. One that still owes an answer is of no more use."""
        for lent in self._lent.values():
            lent.has_ended |= lent.worker in self.awaited
            self._workers.take_back(lent)

    def _ask_next_questions(self) -> None:
        answers, self._answers = self._answers, {}
        try:
            questions = self._dialogue.send(answers) if answers else next(self._dialogue)
        except StopIteration as end:
            self.outcome = end.value
            return
        for side, question in questions.items():
            if side not in self._lent:
                self._lent[side] = self._workers.lend(owner_of(side))
            self._lent[side].ask(question)
            self.awaited[self._lent[side].worker] = side


class Pool:
    """Chooses which matches go on, so that a slow bot holds nobody up. They are known by number."""

    def __init__(self, catalog: Catalog, matches: Sequence[Match], workers: BotWorkers) -> None:
        self._catalog, self._workers = catalog, workers
        self._waiting = dict(enumerate(matches))
        self._courts: dict[int, Court] = {}
        self._outcomes: dict[int, Outcome] = {}
        self._hangs = HangCount()  # as the matches end, in any order: it only says which can wait
        self._cores = os.cpu_count() or 1

    def outcome_of(self, number: int) -> Outcome:
        """Play until this match has ended. Later ones are played meanwhile."""
        while number not in self._outcomes:
            match = self._waiting.get(number)
            # A second worker for a bot would take as long to start as several rounds to play.
            if match and self._workers.busy_owners().isdisjoint(map(owner_of, match.seats)):
                self._begin(number)
            self._begin_more()
            self._play_until_one_ends()
        return self._outcomes[number]

    def drop(self, number: int) -> None:
        """Forget a match, and stop it if it is going on."""
        self._waiting.pop(number, None)
        self._outcomes.pop(number, None)
        if number in self._courts:
            self._courts.pop(number).close()

    def _begin(self, number: int) -> None:
        self._courts[number] = Court(self._catalog, self._waiting.pop(number), self._workers)

    def _begin_more(self) -> None:
        """Keep the cores busy. A bot only gets one more worker if they would otherwise be idle."""
        most = min(self._cores + 1, MOST_WORKERS // 2)  # one more, since a bot may be asleep
        while len(self._courts) < most:
            busy = self._workers.busy_owners()
            with_free_workers = (
                number
                for number, match in self._worth_beginning()
                if busy.isdisjoint(map(owner_of, match.seats))
            )
            number = next(with_free_workers, None)
            if number is None and len(self._courts) < self._cores and self._workers.has_room:
                number = next((number for number, _match in self._worth_beginning()), None)
            if number is None:
                return
            self._begin(number)

    def _worth_beginning(self) -> Iterator[tuple[int, Match]]:
        """List the waiting matches. A bot that may be given up plays one at a time, in order."""
        seen = {entrant for court in self._courts.values() for entrant in court.match.seats}
        for number, match in islice(self._waiting.items(), MATCHES_LOOKED_AHEAD):
            must_wait = any(map(self._hangs.is_on_the_way_out, seen.intersection(match.seats)))
            seen.update(match.seats)
            if not (must_wait or self._hangs.forfeit_of(match)):
                yield number, match

    def _play_until_one_ends(self) -> None:
        courts = self._courts
        while all(court.outcome is None for court in courts.values()):
            awaited = {worker: number for number in courts for worker in courts[number].awaited}
            worker = wait_for_any(awaited)
            # This match goes last, so that a quick one does not keep the others waiting.
            court = courts[awaited[worker]] = courts.pop(awaited[worker])
            court.take_message(worker)
        for number, court in list(courts.items()):
            if court.outcome:
                courts.pop(number).close()
                self._outcomes[number] = court.outcome
                self._hangs.note(court.match, court.outcome)
