"""The way "Together": one round at a time, whose seats go to visitors, to the host and to bots."""

from collections.abc import Collection
from pathlib import Path

from launcher.contract.errors import UserError
from launcher.contract.seat import Seat
from launcher.contract.translation import labelled
from launcher.host.live import LiveRound
from launcher.loading.guard import guard
from launcher.loading.resolve import Request
from launcher.room.activity import IDLE_SECONDS, Activity, waiting_text
from launcher.room.match import Match
from launcher.room.messages import Status
from launcher.room.room import Room
from launcher.room.seating import Seating
from launcher.room.table import Table, Visitor
from launcher.room.translation import _
from launcher.ui.screens.round.outcome import Winners

# The rules that stand in for the host, where there is no window
RESULT_SECONDS = 5  # between two rounds
AWAY_SECONDS = 20  # before a bot plays for a visitor who has left


class Together(Activity):
    """Runs the rounds one after the other. Those who have no seat watch, and rotate in."""

    def __init__(
        self,
        room: Room,
        request: Request,
        players: int | None = None,
        folder: Path | None = None,
        pads: Collection[str] = (),
    ) -> None:
        """With a number of `players`, a round starts whenever so many visitors wait.

        With a `folder`, each finished round's result is written there.
        """
        self.room, self._players, self.folder = room, players, folder
        self.seating = Seating(room.session, request, pads, players)
        spec = self.seating.spec
        self.title = " · ".join(
            part.translate(part.title) for part in (spec.game, spec.mode) if part
        )
        self.match: Match | None = None  # the one in play, or else the last one
        self._earliest_start = 0.0
        self._seated_at: dict[Visitor, float] = {}  # when their latest round began
        self._input_count, self._last_input_at = 0, 0.0

    @property
    def in_play(self) -> Match | None:
        return self.match if self.match and not self.match.is_over else None

    # Visitors

    def join(self, visitor: Visitor) -> None:
        self.seating.line.append(visitor)
        if self.match:
            self.match.table.watch(visitor)
        self._fill_seats()

    def leave(self, visitor: Visitor) -> None:
        self._fill_seats()

    def come_back(self, visitor: Visitor) -> None:
        if (match := self.in_play) and (seat := match.seat_of(visitor)):
            match.table.bots.stand_down(seat)
        self._fill_seats()

    def forget(self, visitor: Visitor) -> None:
        self.seating.forget(visitor)
        self._seated_at.pop(visitor, None)
        self._fill_seats()

    def names(self) -> list[str]:
        seated = [self.seating.name_of(seat.occupant) for seat in self.seating.seats]
        return seated if self._players else [*seated, self.room.session.players.current]

    def _fill_seats(self) -> None:
        if not self.in_play:
            self.seating.fill_seats()

    def give_to_bot(self, match: Match, seat: Seat) -> None:
        """Have the game's first bot play a seat, until its visitor is back."""
        match.table.bots.stand_in(seat, next(iter(self.seating.bots.values())))
        match.table.redraw()

    # Rounds

    def start(self) -> Match:
        """Start a round with the seats as they are. Raises UserError if there can be none."""
        seating, session = self.seating, self.room.session
        seating.fill_seats()
        seating.describe_next_round()
        with guard(session.catalog.plugins_of(seating.spec)):
            live = LiveRound.begin(seating.spec, session.players, session.history)
        # A game that neither waits for a key nor asks for a countdown has a start of its own.
        mode = seating.spec.mode
        table = self.room.open_table(live.round, live.round.paused or bool(mode and mode.countdown))
        if self.match:
            self.room.close_table(self.match.table)
        occupants = zip(live.round.seats, map(seating.visitor_in, seating.seats), strict=True)
        self.match = Match(live, table, {seat: who for seat, who in occupants if who})
        for visitor in seating.line:
            table.watch(visitor)
        for seat, visitor in self.match.visitors.items():
            table.sit(visitor, seat.number)
            self._seated_at[visitor] = self.room.time
        self._input_count, self._last_input_at = 0, self.room.time
        self.room.refresh()
        return self.match

    def end(self, table: Table) -> None:
        if not (match := self.in_play) or match.table is not table:
            return
        if not table.failure:
            with table.guard():
                self._store_result(match)
        if table.failure:
            match.winners, match.verdict = None, _("The game has failed.")
        self._close(match)

    def _store_result(self, match: Match) -> None:
        round = match.round
        match.live.finish()
        self.seating.count_result(round)
        match.winners = Winners(match.live, self.seating)
        self.seating.rotate_seats_after(round)
        match.read_result()
        self.room.log(labelled(self.title, match.summary))
        if self.folder:
            try:
                self.room.note(match.write_result(self.folder, self.title))
            except UserError as error:
                self.room.note(str(error))

    def give_up(self) -> None:
        """End the round in play, if there is one. Nothing is stored of it."""
        if match := self.in_play:
            match.table.pause()
            match.verdict = _("The round was given up.")
            self.room.log(labelled(self.title, match.verdict))
            self._close(match)

    def _close(self, match: Match) -> None:
        match.is_over = True
        self._earliest_start = self.room.time + RESULT_SECONDS
        self.seating.rotate()

    # Without a host

    def advance(self, now: float) -> float | None:
        if self._players is None:
            return None
        if match := self.in_play:
            return self._keep_going(match, now)
        if len(self.seating.visitors_seats()) < self._players or self._is_everyone_idle():
            return None
        if now >= self._earliest_start:
            try:
                self.start()
                return now
            except UserError as error:
                self.room.note(str(error))
                self._earliest_start = now + IDLE_SECONDS
        return self._earliest_start

    def _is_everyone_idle(self) -> bool:
        """Whether all who are there have had a seat, and have touched nothing since."""
        return all(
            visitor in self._seated_at and visitor.last_move_at <= self._seated_at[visitor]
            for visitor in self.room.present
        )

    def _keep_going(self, match: Match, now: float) -> float:
        """Give bots the seats of those who have left, and give up a round that leads nowhere."""
        if len(match.round.inputs) != self._input_count:
            self._input_count, self._last_input_at = len(match.round.inputs), now
        # Bots also give inputs, and a visitor's key may give none. So it takes both.
        last_move_at = max(
            max(visitor.last_move_at, self._seated_at.get(visitor, 0))
            for visitor in match.visitors.values()
        )
        times = [min(self._last_input_at, last_move_at) + IDLE_SECONDS]
        if now >= times[0]:
            self.give_up()
            return now
        for seat in match.vacant_seats() if self.seating.bots else []:
            time = match.visitors[seat].left_at + AWAY_SECONDS
            if now >= time:
                self.give_to_bot(match, seat)
            times.append(max(now, time))
        return min(times)

    # What a visitor reads

    def status(self, visitor: Visitor) -> Status:
        match = self.match
        if match is None:
            return Status(self.title, self._what_is_awaited(), [self._prospect(visitor)])
        seat = match.seat_of(visitor)
        if match.is_over:
            result = match.results.get(seat, []) if seat else []
            if self._players and self._is_everyone_idle():  # any command shows that they are not
                return Status(self.title, match.verdict, result, {"again": _("Again")})
            details = [*result, self._prospect(visitor), self._what_is_awaited()]
            return Status(self.title, match.verdict, details)
        details = [_("{name} has left").format(name=who.name) for who in match.vacant_seats()[:1]]
        if seat is None:
            return Status(self.title, _("You are watching"), [self._prospect(visitor), *details])
        return Status(self.title, _cue(match, seat), details)

    def _what_is_awaited(self) -> str:
        if self._players is None:
            return waiting_text(None)
        if missing := self._players - len(self.seating.visitors_seats()):
            return waiting_text(missing)
        return _("The next round is about to start.")

    def _prospect(self, visitor: Visitor) -> str:
        waiting = self.seating.waiting()
        if visitor not in waiting:
            return _("You play in the next round")
        return _("You are number {number} in line").format(number=waiting.index(visitor) + 1)


def _cue(match: Match, seat: Seat) -> str:
    """Tell a visitor who has a seat whether it is time to play."""
    turn = match.round.context.turn
    if match.table.count:
        return _("Get ready: {count}").format(count=match.table.count)
    if turn is None:
        return ""
    return _("Your turn") if turn == seat else _("{name}'s turn").format(name=turn.name)
