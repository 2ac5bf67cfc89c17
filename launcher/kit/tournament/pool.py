"""Shares matches out among the cores. What comes back does not depend on how many there are."""

import os
from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import ExitStack
from multiprocessing.connection import wait

from msgspec.structs import replace

from launcher.contract.translation import _
from launcher.kit.tournament.matches import Entrant, Match, Outcome
from launcher.kit.tournament.workers import Worker
from launcher.loading.catalog import Catalog, Failure

MOST_HANGS = 3
MOST_WORKERS = 60  # Windows cannot wait for more pipes


class Patience:
    """A bot, or the game, that has hung three times and never got through a round is given up."""

    def __init__(self) -> None:
        self._hangs: Counter[Entrant | None] = Counter()
        self._got_through: set[Entrant | None] = set()
        self._given_up: dict[Entrant | None, Failure] = {}

    def note(self, match: Match, outcome: Outcome) -> None:
        if not outcome.faults:
            self._got_through.update(match.seats, [None])
        for who, failure in outcome.faults.items():
            self._hangs[who] += failure.hangs
            if self._hangs[who] == MOST_HANGS and who not in self._got_through:
                reason = _(
                    "It was stopped {count} times, and finished no round: the rest were not played."
                )
                cause = reason.format(count=MOST_HANGS)
                self._given_up[who] = replace(failure, cause=cause, stack=(), hangs=False)

    def walkover(self, match: Match) -> Outcome | None:
        out = [None] if None in self._given_up else match.seats
        faults = {who: self._given_up[who] for who in out if who in self._given_up}
        return Outcome(faults=faults) if faults else None


def play_all(
    catalog: Catalog, matches: Sequence[Match]
) -> Generator[tuple[Match, Outcome], None, None]:
    """In their order. Closing it ends the workers."""
    patience, waiting = Patience(), iter(enumerate(matches))
    done: dict[int, Outcome] = {}
    busy: dict[Worker, int] = {}
    with ExitStack() as stack:
        idle = []
        for _core in range(min(os.cpu_count() or 1, MOST_WORKERS, len(matches))):
            idle.append(Worker(catalog))
            stack.callback(idle[-1].stop)
        for number, match in enumerate(matches):
            # Only earlier matches count, even if a worker has already played this one.
            while not (outcome := patience.walkover(match) or done.get(number)):
                while idle and (following := next(waiting, None)):
                    if not patience.walkover(following[1]):
                        idle[-1].begin(following[1])
                        busy[idle.pop()] = following[0]
                ready = wait([worker.pipe for worker in busy])
                for worker in [one for one in busy if one.pipe in ready]:
                    if received := worker.receive():
                        done[busy.pop(worker)] = received
                        idle.append(worker)
            done.pop(number, None)
            patience.note(match, outcome)
            yield match, outcome
