"""Verifies records: on this Python, or else on the page's, which is the sandbox's.

The two may order a set, or add decimals, differently. So an honest record may hold on only one.
"""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Self

from msgspec import Struct

from launcher.contract.errors import UserError
from launcher.contract.model import Ranking
from launcher.contract.record import Challenge, Record
from launcher.contract.translation import _
from launcher.host.live import ranking_of
from launcher.kit.plugin_workers import PluginWorkers, discover_in, reason_for_end, receive_plugins
from launcher.loading.catalog import Catalog
from launcher.loading.guard import guard
from launcher.loading.resolve import Profile, resolve
from launcher.loading.worker import Channel, Worker, WorkerEnded
from launcher.rounds.playback import Playback
from launcher.rounds.spec import RoundSpec

SILENT_SECONDS = 60  # the sandbox is ended if a replay makes no step for so long


class Claim(Struct):
    """A record to verify, and the challenge that it answers, if it does."""

    record: Record
    challenge: Challenge | None = None

    def spec(self, catalog: Catalog) -> RoundSpec:
        # Use the challenge's own setup: an equal one may have its keys in another order.
        return resolve(self.challenge or self.record, Profile(catalog, self.record.player))


class Ending(Struct):
    """What the replay of a record that holds has shown, besides the record's own result."""

    ranking: Ranking
    stats: dict[str, str]
    scores: list[tuple[str, int]]  # each seat's name and score
    winners: list[str]


class Answer(Struct):
    """What the page's Python makes of a record."""

    ending: Ending | None = None  # None unless it holds there
    obstacle: str = ""  # why it could not be tried there


class Verifier:
    """Verifies records. It starts the sandbox at the first that does not hold here, and keeps it.

    Use it in a `with` block.
    """

    def __init__(self, catalog: Catalog, open_workers: Callable[[], PluginWorkers]) -> None:
        self._catalog, self._open_workers = catalog, open_workers
        self._endings = ExitStack()
        self._worker: Worker | None = None
        self._obstacle = ""  # why the sandbox cannot be had, so that it is only fetched once

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._endings.close()

    def verify(self, claim: Claim, show: Callable[[int], object] = int) -> Ending:
        """Play a record again. If it holds on neither Python, raise what this one has found.

        `show` is told how many steps have been played here.
        """
        spec = claim.spec(self._catalog)
        try:
            return _replay(claim.record, spec, self._catalog, show)
        except UserError as error:
            answer = self._ask_the_sandbox(claim)
            if answer.ending:
                return answer.ending
            if not answer.obstacle:
                raise
            message = _("{reason} It could not be tried on the page's Python: {obstacle}")
            raise UserError(message.format(reason=error, obstacle=answer.obstacle)) from None

    def _ask_the_sandbox(self, claim: Claim) -> Answer:
        if not (self._worker or self._obstacle):
            try:
                self._worker = self._endings.enter_context(self._open_workers()).start(_answer)
            except UserError as error:
                self._obstacle = str(error)
        if not self._worker:
            return Answer(obstacle=self._obstacle)
        try:
            self._worker.send(claim)
            return self._worker.receive(Answer)
        except WorkerEnded as end:
            self._worker = None  # the next record gets a new one
            return Answer(obstacle=reason_for_end(end))


def _replay(
    record: Record, spec: RoundSpec, catalog: Catalog, show: Callable[[int], object]
) -> Ending:
    """Play a record to its end. Raises UserError unless it comes out as recorded."""
    with guard(catalog.plugins_of(spec)):
        playback = Playback(record, spec)
        while not playback.done:
            playback.advance_a_while(playback.length)
            show(playback.position)
        round = playback.verify()
        scores = [(seat.name, seat.score) for seat in round.seats]
        winners = [seat.name for seat in round.winners]
        return Ending(ranking_of(round), round.stats(), scores, winners)


# The worker's side


def _answer(channel: Channel) -> None:
    """Answer each claim that comes."""

    def renew_time_limit(_steps: int = 0) -> None:
        channel.limit_time(SILENT_SECONDS)

    folders = receive_plugins(channel)
    renew_time_limit()
    catalog = discover_in(folders)
    while True:
        claim = channel.receive(Claim)
        renew_time_limit()
        channel.send(_answer_to(claim, catalog, renew_time_limit))


def _answer_to(claim: Claim, catalog: Catalog, show: Callable[[int], object]) -> Answer:
    try:
        spec = claim.spec(catalog)
    except UserError as error:  # as when the game needs a library that a page lacks
        return Answer(obstacle=str(catalog.failures[0] if catalog.failures else error))
    try:
        return Answer(_replay(claim.record, spec, catalog, show))
    except UserError:  # the command has its own reason, from its own replay
        return Answer()
