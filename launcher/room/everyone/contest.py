"""One start that everyone plays: who has entered, their attempts, the time, and the ranking."""

import math
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from launcher.contract.errors import UserError
from launcher.contract.player import DEFAULT_NAME, Player, name_key
from launcher.contract.record import Challenge, Occupant
from launcher.contract.translation import labelled
from launcher.host.challenges import (
    ImpersonalProfile,
    new_challenge,
    prepare_for_anyone,
    usual_title,
    without_personal,
)
from launcher.host.live import ranking_of
from launcher.host.session import Session
from launcher.kit.results import has_rank, ranks_unfinished, shared_ranks
from launcher.loading.guard import guard
from launcher.loading.resolve import Profile, Request, resolve
from launcher.room.everyone.results_folder import Attempt, ResultsFolder
from launcher.room.room import Room
from launcher.room.table import Table, Visitor
from launcher.room.translation import _
from launcher.rounds.round import Round, run_finish
from launcher.ui.screens.round.outcome import rank_text

EXTRA_SECONDS = 60  # after the time, for a round that has no rank unless it is finished
RANKING_SECONDS = 0.25  # the scores of the rounds in play are read this often


class Limits(Struct, frozen=True):
    """What the host allows. None is no limit."""

    attempts: int | None = None
    seconds: float | None = None


class Start:
    """The round that everyone gets. It is prepared once, for nobody in particular."""

    def __init__(self, session: Session, wanted: Request | Challenge) -> None:
        """Raises UserError if it is no round for one player, or cannot be played."""
        catalog = session.catalog
        profile = ImpersonalProfile(session)  # a level from a file lasts as long as this does
        if isinstance(wanted, Request):
            wanted = replace(wanted, seats=[Occupant("player", DEFAULT_NAME)])
        spec = resolve(wanted, profile)
        with guard(catalog.plugins_of(spec)):
            if isinstance(wanted, Request):
                spec = prepare_for_anyone(catalog, spec)
                wanted = new_challenge(catalog, spec, usual_title(spec))
            self.challenge = without_personal(wanted, catalog)
            self.ranking = ranking_of(Round(resolve(self.challenge, Profile(catalog))))


class Entrant(Struct, eq=False):
    """Someone who takes part. If they have played, they stay in the ranking once they have gone."""

    name: str
    seconds_late: int = 0  # if attempts are limited: this may be someone who wants more of them
    table: Table | None = None  # of their latest round
    is_playing: bool = False
    ran_out_of_time: bool = False  # in that round
    is_removed: bool = False  # by the host, perhaps for their name: the ranking leaves them out
    attempts: int = 0  # those that have ended
    last: int | None = None  # the score of the latest of these, if it counts
    best: int | None = None
    score: int | None = None  # in the ranking: their best, or that of their round in play
    rank: int | None = None


class Contest:
    """Runs a round of one challenge for each visitor who enters, and keeps what comes of it."""

    def __init__(self, room: Room, start: Start, limits: Limits, parent: Path) -> None:
        """Its results go to a new folder in `parent`."""
        self._room, self.limits = room, limits
        self.challenge, self.ranking = start.challenge, start.ranking
        tell = partial(room.session.notices.replace, object())
        self.folder = ResultsFolder(parent, self.challenge, tell)
        self.entrants: dict[Visitor, Entrant] = {}  # of the visitors whom the room still knows
        self.by_name: dict[str, Entrant] = {}  # those, and the ranking's lines of the others
        self._began_at = room.time
        self.ends_at: float | None = None  # set at the room's next turn, if there is a limit
        self.is_stopped = False
        self._standings: list[Entrant] = []
        self._ranked_at: float | None = None
        self._ranked_count = 0

    # Time

    @property
    def is_time_up(self) -> bool:
        return self.ends_at is not None and self._room.time >= self.ends_at

    @property
    def is_open(self) -> bool:
        """Whether a round may still begin."""
        return not (self.is_stopped or self.is_time_up)

    @property
    def stops_at(self) -> float | None:
        """When the rounds that are still in play are stopped."""
        if self.ends_at is None:
            return None
        return self.ends_at + (0 if ranks_unfinished(self.ranking) else EXTRA_SECONDS)

    @property
    def next_time(self) -> float | None:
        if self.is_stopped:
            return None
        return self.ends_at if self.is_open else self.stops_at

    @property
    def seconds_left(self) -> float | None:
        return None if self.next_time is None else max(0, self.next_time - self._room.time)

    @property
    def playing_count(self) -> int:
        return sum(entrant.is_playing for entrant in self.entrants.values())

    def advance(self, now: float) -> None:
        if self.ends_at is None and self.limits.seconds is not None:
            self.ends_at = now + self.limits.seconds
        if self.stops_at is None or self.is_open or self.is_stopped:
            return
        if now >= self.stops_at or not self.playing_count:
            self.stop()

    def add_time(self, seconds: float) -> None:
        if self.ends_at is not None and not self.is_stopped:
            self.ends_at = max(self.ends_at, self._room.time) + seconds

    def stop(self) -> None:
        """End it for everyone. Each round in play is kept as it stands."""
        self.is_stopped = True
        for entrant in self.entrants.values():
            self.end_round(entrant)

    def close(self) -> None:
        self.stop()
        for visitor in list(self.entrants):
            self.forget(visitor)

    # Entrants

    def may_play(self, visitor: Visitor) -> bool:
        """Whether a visitor may begin one more round, after the one that they are playing."""
        entrant, most = self.entrants.get(visitor), self.limits.attempts
        begun = entrant.attempts + entrant.is_playing if entrant else 0
        return self.is_open and (most is None or begun < most)

    def play(self, visitor: Visitor) -> None:
        """Begin a visitor's next round."""
        entrant = self.entrants.get(visitor) or self._enter(visitor)
        self._put_away(entrant)
        entrant.last = None
        try:
            entrant.table = self._room.open_table(self._new_round(entrant), countdown=True)
        except UserError as error:
            self._room.note(str(error))
        else:
            entrant.table.sit(visitor, 0)
            entrant.is_playing = True

    def _new_round(self, entrant: Entrant) -> Round:
        catalog = self._room.session.catalog
        spec = resolve(self.challenge, Profile(catalog, entrant.name))
        with guard(catalog.plugins_of(spec)):
            return Round(spec)

    def _enter(self, visitor: Visitor) -> Entrant:
        seconds_late = math.ceil(self._room.time - self._began_at) if self.limits.attempts else 0
        self.entrants[visitor] = self.by_name[visitor.name] = Entrant(visitor.name, seconds_late)
        self._ranked_at = None
        return self.entrants[visitor]

    def forget(self, visitor: Visitor) -> None:
        if entrant := self.entrants.pop(visitor, None):
            self._put_away(entrant)
            if not entrant.attempts:
                del self.by_name[entrant.name]
            self._ranked_at = None

    def _put_away(self, entrant: Entrant) -> None:
        self.end_round(entrant)
        if entrant.table:
            self._room.close_table(entrant.table)
            entrant.table = None

    def end_round(self, entrant: Entrant) -> None:
        """Keep an entrant's round as it stands, over or not.

        It costs no attempt if the game has failed, or if it is stopped before its first step.
        """
        if not (entrant.is_playing and (table := entrant.table)):
            return
        entrant.is_playing, entrant.ran_out_of_time, self._ranked_at = False, self.is_time_up, None
        if not table.is_over:
            table.pause()
        if not table.failure:
            with table.guard():
                if table.round.over or table.round.inputs or table.round.ticks:
                    self._keep(entrant, table.round)

    def _keep(self, entrant: Entrant, round: Round) -> None:
        if round.game.endless and not round.over:
            round.finish()
        record = replace(round.record(), stopped=not round.over)
        self.ranking, stats = ranking_of(round), round.stats()
        if entrant.seconds_late:
            stats = {**stats, _("Joined late (seconds)"): str(entrant.seconds_late)}
        entrant.attempts += 1
        entrant.last = record.result.score if has_rank(record.result, self.ranking) else None
        entrant.best = self._better(entrant.best, entrant.last)
        self.folder.add(Attempt(record, entrant.attempts, self.ranking, stats))
        if entrant.last is not None:
            self._room.log(labelled(entrant.name, self.ranking.format(entrant.last)))
        if round.over:
            run_finish(round, Player(entrant.name))  # a temporary player: nothing is kept of them

    # The ranking

    def standings(self) -> list[Entrant]:
        """Rank the entrants as they stand now. Those who have no score that counts come last."""
        now = self._room.time
        if self._ranked_at is None or now - self._ranked_at >= RANKING_SECONDS:
            self._ranked_at = now
            self._rank()
        return self._standings

    def rank_in_words(self, entrant: Entrant) -> str:
        """Say where an entrant stands now, as in "Rank 2 of 30". With no rank, give ""."""
        self.standings()  # which brings the ranks up to date
        return rank_text(entrant.rank, self._ranked_count) if entrant.rank else ""

    def _rank(self) -> None:
        entrants = [entrant for entrant in self.by_name.values() if not entrant.is_removed]
        entrants.sort(key=lambda entrant: name_key(entrant.name))
        for entrant in entrants:
            entrant.score = self._better(entrant.best, self._score_in_play(entrant))
            entrant.rank = None
        ranked = [entrant for entrant in entrants if entrant.score is not None]
        ranked.sort(key=lambda entrant: entrant.score or 0, reverse=not self.ranking.lowest_wins)
        ranks = shared_ranks([entrant.score for entrant in ranked])
        for entrant, rank in zip(ranked, ranks, strict=True):
            entrant.rank = rank
        self._ranked_count = len(ranked)
        self._standings = ranked + [entrant for entrant in entrants if entrant.score is None]

    def _score_in_play(self, entrant: Entrant) -> int | None:
        """Give what a round in play would count for, if it were stopped now."""
        if entrant.is_playing and entrant.table and ranks_unfinished(self.ranking):
            with entrant.table.guard():
                return entrant.table.round.score
        return None

    def _better(self, *scores: int | None) -> int | None:
        choose = min if self.ranking.lowest_wins else max
        return choose((score for score in scores if score is not None), default=None)
