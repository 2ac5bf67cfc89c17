"""Plays matches with the bots in this very process, for a worker that can start no other."""

from collections.abc import Generator, Sequence

from launcher.kit.tournament.matches import Match, Outcome
from launcher.kit.tournament.referee import Assignment, Referee
from launcher.loading.catalog import Catalog
from launcher.loading.worker import Channel
from launcher.rounds import time_limits


class _NoChannel(Channel):
    def limit_time(self, seconds: float) -> None:
        """The caller's own limit holds."""


def play_here(
    catalog: Catalog, matches: Sequence[Match]
) -> Generator[tuple[Match, Outcome], None, None]:
    """Give each match with its outcome. A bot that ends its process ends this one."""
    for match in matches:
        assignment = Assignment(match, time_limits.BOT_SECONDS, reports_progress=False)
        ruling = Referee(catalog, assignment, _NoChannel()).judge()
        culprit = None if ruling.culprit is None else match.seats[ruling.culprit]
        faults = {culprit: ruling.failure.restored()} if ruling.failure else {}
        yield match, Outcome(ruling.result, ruling.ranking, faults, ruling.record)
