"""Who has a seat in a room's next round, and who is in line for one."""

from collections import Counter
from collections.abc import Collection

from msgspec.structs import replace

from launcher.contract.errors import UserError
from launcher.contract.record import GUEST, Occupant
from launcher.host.lobby import Lobby
from launcher.host.lobby_seat import LobbySeat
from launcher.host.profile import UserProfile
from launcher.host.session import Session
from launcher.loading.resolve import Request, resolve
from launcher.room.table import Visitor
from launcher.room.translation import _
from launcher.rounds.round import Round


def occupant_of(visitor: Visitor) -> Occupant:
    return Occupant("visitor", visitor.name)


class Seating(Lobby):
    """A lobby whose free seats go to the visitors who have waited longest.

    The seats that the game still needs are filled by the host, then by bots. These give way to the
    next visitors, unlike those whom the host has chosen.
    """

    def __init__(
        self, session: Session, request: Request, pads: Collection[str], players: int | None
    ) -> None:
        """With a number of `players`, there is no host, and each round has so many visitors."""
        profile = UserProfile(session)
        spec = resolve(replace(request, seats=()), profile)
        count = max(2, len(request.seats) + (players or 0))
        if count > spec.players[1]:  # look for a mode that has so many seats, or refuse
            spec = resolve(replace(request, seats=[Occupant("visitor", "")] * count), profile)
        super().__init__(session, request, spec, profile, pads)
        self.seats = [LobbySeat(who) for who in request.seats if isinstance(who, Occupant)]
        self.line: list[Visitor] = []  # all of them: whoever has just played is last
        self._has_host = players is None
        self._most_visitors = players or spec.players[1]
        self._fillers: list[LobbySeat] = []
        self._wins: Counter[Occupant] = Counter()  # a visitor's follow them from seat to seat
        if players and not self.bots and players + len(self.seats) < spec.players[0]:
            message = _("{game} needs {count} players, and has no bot.")
            raise UserError(message.format(game=spec.game.name, count=spec.players[0]))
        self.fill_seats()

    # The line

    def visitor_in(self, seat: LobbySeat) -> Visitor | None:
        return next((who for who in self.line if occupant_of(who) == seat.occupant), None)

    def visitors_seats(self) -> list[LobbySeat]:
        return [seat for seat in self.seats if seat.occupant.kind == "visitor"]

    def waiting(self) -> list[Visitor]:
        """List the visitors who are there and have no seat. The first gets the next one."""
        seated = {seat.occupant for seat in self.seats}
        return [who for who in self.line if who.is_present and occupant_of(who) not in seated]

    def forget(self, visitor: Visitor) -> None:
        self.line.remove(visitor)
        del self._wins[occupant_of(visitor)]

    def fill_seats(self) -> None:
        """Free the seats of those who have gone, seat those who wait, and fill what is missing."""
        fewest, most = self.spec.players
        present = {occupant_of(visitor) for visitor in self.line if visitor.is_present}
        for seat in self.visitors_seats():
            if seat.occupant not in present:
                self.seats.remove(seat)
        for visitor in self.waiting()[: max(0, self._most_visitors - len(self.visitors_seats()))]:
            if self._fillers:
                self.seats.remove(self._fillers.pop())
            if len(self.seats) < most:
                self.seats.append(LobbySeat(occupant_of(visitor)))
        while len(self.seats) < fewest:
            self._fillers.append(LobbySeat(self._filler()))
            self.seats.append(self._fillers[-1])
        self._follow_players()

    def _filler(self) -> Occupant:
        host = self._current_player()
        if self._has_host and all(seat.occupant != host for seat in self.seats):
            return host
        return Occupant("bot", next(iter(self.bots))) if self.bots else GUEST

    def rotate(self) -> None:
        """Send those who have played to the back of the line, and seat the first in it."""
        seats = self.visitors_seats()
        played = {seat.occupant for seat in seats}
        self.line.sort(key=lambda visitor: occupant_of(visitor) in played)
        chosen = [occupant_of(visitor) for visitor in self.line if visitor.is_present][: len(seats)]
        vacated = [seat for seat in seats if seat.occupant not in chosen]
        newcomers = [occupant for occupant in chosen if occupant not in played]
        for seat, occupant in zip(vacated, newcomers, strict=False):
            seat.occupant = occupant
        self.fill_seats()

    # The host's choices

    def candidates(self, seat: LobbySeat) -> list[Occupant]:
        seated = self.visitors_seats() if seat in self.seats else []
        visitors = [*map(occupant_of, self.waiting()), *(other.occupant for other in seated)]
        return [*visitors, *super().candidates(seat)]

    def give_seat(self, seat: LobbySeat, occupant: Occupant) -> None:
        """Give a seat to the host's choice. A visitor who had another changes places."""
        for other in self.visitors_seats():
            if other.occupant == occupant:
                other.occupant = seat.occupant
        super().give_seat(seat, occupant)
        self._keep_choice(seat)

    def add_seat(self, seat: LobbySeat) -> None:
        self._fillers.clear()  # the host wants one more than these, and not one in their place
        if len(self.seats) == self.spec.players[1]:  # a visitor came while the host was choosing
            self.seats.pop()
        super().add_seat(seat)
        self._keep_choice(seat)

    def remove_seat(self, seat: LobbySeat) -> None:
        super().remove_seat(seat)
        self._keep_choice(seat)

    def fill_with_bots(self) -> None:
        """Give bots the free seats, until visitors come for them."""
        count = len(self.seats)
        super().fill_with_bots()
        self._fillers += self.seats[count:]

    def _keep_choice(self, seat: LobbySeat) -> None:
        """Keep `fill_seats` from undoing what the host has done with a seat."""
        if seat in self._fillers:
            self._fillers.remove(seat)
        _fewest, most = self.spec.players
        self._most_visitors = max(1, len(self.visitors_seats())) if self.waiting() else most

    def remember_seats(self) -> None:
        """Store nothing: the visitors will be gone next time."""

    # Results

    def count_result(self, round: Round) -> None:
        super().count_result(round)
        self._wins.update(self.seats[winner].occupant for winner in round.winners)
        for seat in self.visitors_seats():
            seat.wins = self._wins[seat.occupant]
