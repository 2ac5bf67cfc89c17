"""Shares matches out among workers, one for each core. No outcome depends on how many there are."""

import os
from collections import Counter, deque
from collections.abc import Generator, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from launcher.contract.errors import UserError
from launcher.contract.record import AnyInput, Record
from launcher.contract.translation import _
from launcher.kit.plugin_workers import PluginFolders, discover_in, plugin_folders, reason_for_end
from launcher.kit.tournament.loaded_bot import load_bot
from launcher.kit.tournament.matches import Entrant, Match, Outcome
from launcher.kit.tournament.referee import Assignment, Progress, Referee, Ruling
from launcher.loading.blame import is_near
from launcher.loading.catalog import Catalog, Failure
from launcher.loading.worker import Channel, Worker, WorkerEnded, wait_for_any
from launcher.rounds import time_limits

MOST_HANGS = 3


class Loaded(Struct, tag=True):
    """A worker's first message: it has loaded the plugins."""


REPORT: Any = Loaded | Progress | Ruling  # all that a worker may send


def play_all(
    catalog: Catalog, matches: Sequence[Match]
) -> Generator[tuple[Match, Outcome], None, None]:
    """Give each match with its outcome, in their order. Closing the generator ends the workers."""
    hangs = HangCount()
    waiting = deque(enumerate(matches))
    outcomes: dict[int, Outcome] = {}  # by the match's number
    idle = [Court(catalog) for _core in range(os.cpu_count() or 1)]
    busy: dict[Court, int] = {}

    def begin_waiting_matches() -> None:
        while idle and waiting:
            number, match = waiting.popleft()
            if not hangs.forfeit_of(match):
                court = idle.pop()
                court.begin(match)
                busy[court] = number

    def take_next_report() -> None:
        courts = {court.worker: court for court in busy if court.worker}
        court = courts[wait_for_any(courts)]
        if outcome := court.take_report():
            outcomes[busy.pop(court)] = outcome
            idle.append(court)

    with ExitStack() as stack:
        for court in idle:
            stack.callback(court.close)
        for number, match in enumerate(matches):
            # Only earlier matches decide on a forfeit, even if this one has already been played.
            while not (outcome := hangs.forfeit_of(match) or outcomes.get(number)):
                begin_waiting_matches()
                take_next_report()
            outcomes.pop(number, None)
            hangs.note(match, outcome)
            yield match, outcome


class HangCount:
    """Gives up on a bot, or on the game, that has hung three times and never finished a round."""

    def __init__(self) -> None:
        # In these three, None stands for the game.
        self._hangs: Counter[Entrant | None] = Counter()
        self._finished_a_round: set[Entrant | None] = set()
        self._given_up: dict[Entrant | None, Failure] = {}

    def note(self, match: Match, outcome: Outcome) -> None:
        if not outcome.faults:
            self._finished_a_round.update(match.seats, [None])
        for culprit, failure in outcome.faults.items():
            if failure.hangs:
                self._hangs[culprit] += 1
            if self._hangs[culprit] == MOST_HANGS and culprit not in self._finished_a_round:
                message = _(
                    "It was stopped {count} times, and finished no round: the rest were not played."
                )
                reason = message.format(count=MOST_HANGS)
                self._given_up[culprit] = replace(failure, cause=reason, stack=(), hangs=False)

    def forfeit_of(self, match: Match) -> Outcome | None:
        """Give the outcome of a match that is not to be played, or None if it is to be."""
        sides: Sequence[Entrant | None] = [None] if None in self._given_up else match.seats
        faults = {side: self._given_up[side] for side in sides if side in self._given_up}
        return Outcome(faults=faults) if faults else None


class Court:
    """Has one match at a time played by a worker, which it replaces if a plugin ends it."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.worker: Worker | None = None
        self._has_loaded = False

    def begin(self, match: Match, reports_progress: bool = False) -> None:
        if self.worker is None:
            # With one hash seed, a set of texts has the same order in every worker.
            self.worker = Worker(_judge_matches, {"PYTHONHASHSEED": "1"})
            self.worker.send(plugin_folders(self._catalog))
            self._has_loaded = False
        self._assignment = Assignment(match, time_limits.BOT_SECONDS, reports_progress)
        self._running_seat: int | None = None
        self._record: Record | None = None
        self._inputs: list[AnyInput] = []
        self.worker.send(self._assignment)

    def close(self) -> None:
        if self.worker:
            self.worker.kill()

    def take_report(self) -> Outcome | None:
        """Read the worker's next message. Give the match's outcome, or None if more is to come."""
        assert self.worker
        try:
            report = self.worker.receive(REPORT)
        except WorkerEnded as end:
            self.worker = None
            return self._after(end)
        if isinstance(report, Ruling):
            return self._outcome_of(report)
        if isinstance(report, Loaded):
            self._has_loaded = True
        else:
            self._note(report)
        return None

    def _note(self, progress: Progress) -> None:
        self._running_seat = progress.seat
        if progress.record:
            self._inputs[progress.inputs_already_sent :] = progress.record.inputs
            self._record = replace(progress.record, inputs=self._inputs)

    def _outcome_of(self, ruling: Ruling) -> Outcome:
        if ruling.failure is None:
            return Outcome(ruling.result, ruling.ranking, record=ruling.record)
        seats = self._assignment.match.seats
        culprit = None if ruling.culprit is None else seats[ruling.culprit]
        return Outcome(faults={culprit: ruling.failure.restored()}, record=ruling.record)

    def _after(self, end: WorkerEnded) -> Outcome | None:
        """Say who has ended the worker. To learn that, have the match played again with reports."""
        match = self._assignment.match
        if not self._has_loaded:
            raise UserError(_("A process has ended while it was loading the plugins."))
        if not self._assignment.reports_progress:
            self.begin(match, reports_progress=True)
            return None
        reason = reason_for_end(end)
        if self._running_seat is None:
            plugin = self._catalog.plugin_of(self._catalog.game(match.game))
            file, line = end.last_line_in(plugin.holds) or (str(plugin.path), None)
            return Outcome(faults={None: Failure(plugin.name, reason, file, line, hangs=True)})
        bot = load_bot(self._catalog, match.game, match.seats[self._running_seat])
        failure = bot.failure(reason, end.last_line_in(partial(is_near, bot.plugin)), hangs=True)
        return Outcome(faults={bot.entrant: failure}, record=self._record)


def _judge_matches(channel: Channel) -> None:
    """Run in a worker: load the plugins, then judge each match that is sent."""
    folders = channel.receive(PluginFolders)
    channel.limit_time(time_limits.PREPARE_SECONDS)
    catalog = discover_in(folders)
    channel.send(Loaded())
    while True:
        assignment = channel.receive(Assignment)
        ruling = Referee(catalog, assignment, channel).judge()
        channel.send(ruling if assignment.match.recorded else replace(ruling, record=None))
