"""When a contest starts, what a visitor may ask for in it, and what their page tells them."""

import math
from collections import deque
from collections.abc import Iterable
from pathlib import Path

from launcher.contract.errors import UserError
from launcher.contract.record import Challenge
from launcher.kit.results import ranks_unfinished
from launcher.loading.resolve import Request
from launcher.room.activity import IDLE_SECONDS, Activity, failure_text, waiting_text
from launcher.room.everyone.contest import Contest, Entrant, Limits, Start
from launcher.room.messages import Status
from launcher.room.room import Room
from launcher.room.table import Table, Visitor
from launcher.room.translation import _
from launcher.storage import folders

MOST_RESTARTS, RESTART_SECONDS = 10, 10  # of one visitor: each costs a new round, and a file


class Everyone(Activity):
    """Holds one contest after another. A visitor who comes late joins the one that is open."""

    def __init__(
        self,
        room: Room,
        wanted: Request | Challenge,
        players: int | None,
        limits: Limits,
        folder: Path | None = None,
    ) -> None:
        """With `players`, a contest starts whenever so many wait. Without, the host calls `begin`.

        Raises UserError if this cannot be played alone.
        """
        self._room, self._wanted, self._players = room, wanted, players
        self.limits = limits
        self.folder = folder or folders.exports()  # each contest makes its own in this one
        self.start = Start(room.session, wanted)
        self.contest: Contest | None = None
        self._waiting: set[Visitor] = set()  # for the next contest
        self._restart_times: dict[Visitor, deque[float]] = {}

    def begin(self) -> Contest:
        """Start a contest. The host's is for everyone, and any other for those who wait."""
        room = self._room
        if self.contest:
            self.start = Start(room.session, self._wanted)
            self.contest.close()
        self.contest = Contest(room, self.start, self.limits, self.folder)
        room.log(_("Results go to {folder}").format(folder=self.contest.folder.path))
        if self._players is None:
            self._waiting = set(room.visitors)
        self._let_in_the_waiting()
        return self.contest

    def _let_in_the_waiting(self) -> None:
        for visitor in self._present_and_waiting():
            if self.contest and self.contest.may_play(visitor):
                self._waiting.remove(visitor)
                self.contest.play(visitor)
                visitor.last_move_at = self._room.time  # the wait was not their doing
                self._room.refresh()

    def _entrant(self, visitor: Visitor) -> Entrant | None:
        return self.contest.entrants.get(visitor) if self.contest else None

    def _table_in_play(self, visitor: Visitor) -> Table | None:
        entrant = self._entrant(visitor)
        return entrant.table if entrant and entrant.is_playing else None

    # What the room tells it

    def join(self, visitor: Visitor) -> None:
        self._waiting.add(visitor)

    def leave(self, visitor: Visitor) -> None:
        if table := self._table_in_play(visitor):
            table.pause()

    def come_back(self, visitor: Visitor) -> None:
        table = self._table_in_play(visitor)
        if table and not table.round.model.ticks_per_second:  # any other waits until they are ready
            table.resume()

    def names(self) -> Iterable[str]:
        return self.contest.by_name if self.contest else ()

    def remove(self, visitor: Visitor) -> None:
        if entrant := self._entrant(visitor):
            entrant.is_removed = True

    def forget(self, visitor: Visitor) -> None:
        self._waiting.discard(visitor)
        self._restart_times.pop(visitor, None)
        if self.contest:
            self.contest.forget(visitor)
            if self._players and not self.contest.entrants:
                self.contest.stop()

    def command(self, visitor: Visitor, name: str) -> None:
        table = self._table_in_play(visitor)
        if name == "again":
            self._restart(visitor)
        elif table and name == "pause":
            table.pause()
        elif table and name == "resume":
            table.resume()
        elif table:
            self.end(table)

    def _restart(self, visitor: Visitor) -> None:
        """Have a visitor wait for another round, unless they ask more often than anyone plays."""
        times = self._restart_times.setdefault(visitor, deque(maxlen=MOST_RESTARTS))
        if len(times) < MOST_RESTARTS or self._room.time - times[0] >= RESTART_SECONDS:
            times.append(self._room.time)
            self._waiting.add(visitor)

    def end(self, table: Table) -> None:
        for visitor in table.visitors:
            if self.contest and (entrant := self._entrant(visitor)):
                self.contest.end_round(entrant)

    def advance(self, now: float) -> float | None:
        if self.contest:
            self.contest.advance(now)
            self._let_in_the_waiting()
        are_enough = self._players and len(self._present_and_waiting()) >= self._players
        if are_enough and not any(map(self._is_waited_for, self._room.present)):
            try:
                self.begin()
            except UserError as error:  # as when a file of the game's has gone
                self._room.note(str(error))
                self._waiting.clear()
            return now
        return self.contest.next_time if self.contest else None

    def _present_and_waiting(self) -> list[Visitor]:
        return [visitor for visitor in self._room.present if visitor in self._waiting]

    def _is_waited_for(self, visitor: Visitor) -> bool:
        """Whether a visitor's round holds the next contest back.

        With no time limit, that of a visitor who has walked away would do so for ever.
        """
        is_idle = self._room.time - visitor.last_move_at >= IDLE_SECONDS
        has_time_limit = self.limits.seconds is not None
        return bool(self._table_in_play(visitor)) and (has_time_limit or not is_idle)

    def close(self) -> None:
        if self.contest:
            self.contest.close()

    # A visitor's page

    def _commands(self, visitor: Visitor) -> dict[str, str]:
        may_play = bool(self.contest and self.contest.may_play(visitor))
        if table := self._table_in_play(visitor):
            if not table.is_paused:
                return {"pause": _("Pause")}
            again = {"again": _("Start again")} if may_play else {}
            return {"resume": _("Resume"), "finish": _("Finish"), **again}
        may_wait = self._players is not None and visitor not in self._waiting
        return {"again": _("Again")} if may_play or may_wait else {}

    def status(self, visitor: Visitor) -> Status:
        contest, entrant = self.contest, self._entrant(visitor)
        text, details = "", []
        if contest and entrant:
            text, details = _state(contest, entrant), _details(contest, entrant)
        if visitor in self._waiting:
            missing = self._players and max(0, self._players - len(self._present_and_waiting()))
            text = _("Waiting for the others to finish.") if missing == 0 else waiting_text(missing)
        return Status(self.start.challenge.title, text, details, self._commands(visitor))


def _state(contest: Contest, entrant: Entrant) -> str:
    """Say that a round is paused, or how it has ended."""
    table = entrant.table
    if table is None or table.failure:
        return failure_text()
    if entrant.is_playing:
        return _("Paused") if table.is_paused else str(table.count or "")
    words = _("You win!") if table.round.model.won else _("Game over")
    if not table.round.over:
        words = _("Time is up") if entrant.ran_out_of_time else _("Stopped")
    if entrant.last is None:
        return words
    return _("{outcome} · Score: {score}").format(
        outcome=words, score=contest.ranking.format(entrant.last)
    )


def _details(contest: Contest, entrant: Entrant) -> list[str]:
    """Give an entrant's rank, their best, their attempts and the time that is left."""
    details = []
    if rank := contest.rank_in_words(entrant):
        details.append(rank)
    elif entrant.attempts and not entrant.is_playing and not ranks_unfinished(contest.ranking):
        is_for_wins = contest.ranking.wins_only
        details.append(_("Only wins are ranked") if is_for_wins else _("Finish to get a rank"))
    if entrant.best is not None and (entrant.is_playing or entrant.best != entrant.last):
        details.append(_("Best: {score}").format(score=contest.ranking.format(entrant.best)))
    if most := contest.limits.attempts:
        number = max(1, entrant.attempts + entrant.is_playing)
        details.append(_("Attempt {number} of {count}").format(number=number, count=most))
    if contest.seconds_left:
        details.append(time_left(contest))
    return details


def time_left(contest: Contest) -> str:
    """Word the time that is left, if it is limited."""
    if contest.seconds_left is None:
        return ""
    words = _("{time} left") if contest.is_open else _("{time} to finish")
    return words.format(time=as_clock(contest.seconds_left))


def as_clock(seconds: float) -> str:
    """Write a length of time in minutes and seconds, as in 2:05."""
    minutes, rest = divmod(math.ceil(seconds), 60)
    return f"{minutes}:{rest:02}"
