"""What a room is opened for: a game or a challenge, and the way to play it."""

from pathlib import Path

from msgspec import Struct

from launcher.contract.errors import UserError
from launcher.contract.record import Challenge
from launcher.host.profile import UserProfile
from launcher.host.session import Session
from launcher.loading.guard import guard
from launcher.loading.resolve import Request, resolve
from launcher.room.activity import Activity
from launcher.room.door import MOST_VISITORS
from launcher.room.everyone import Everyone
from launcher.room.everyone.contest import Limits
from launcher.room.room import Room
from launcher.room.together import Together
from launcher.room.translation import _
from launcher.rounds.spec import RoundSpec


class Plan(Struct, frozen=True):
    """The choices of the command line, or of the host at the window."""

    wanted: Request | Challenge
    spec: RoundSpec
    is_together: bool  # if not, everyone plays at once
    players: int  # with no window, a round starts whenever so many wait
    limits: Limits
    folder: Path | None

    @classmethod
    def of(
        cls,
        session: Session,
        wanted: Request | Challenge,
        way: str | None = None,
        players: int | None = None,
        attempts: int | None = None,
        seconds: int | None = None,
        folder: Path | None = None,
    ) -> "Plan":
        """Check the choices, and settle the way. Raises UserError if they do not go together."""
        with guard(session.catalog.found):
            spec = resolve(wanted, UserProfile(session))
        fewest, most = spec.players
        has_seats = most > 1 and isinstance(wanted, Request)
        if way is None and (attempts or seconds or folder) and fewest == 1:
            way = "everyone"
        is_together = way == "together" or (way is None and has_seats)
        if is_together and isinstance(wanted, Challenge):
            raise UserError(_("A challenge is played by everyone at once."))
        if is_together and (attempts or seconds):
            raise UserError(_("--attempts and --time go with --way everyone."))
        if players and players > MOST_VISITORS:
            raise UserError(_("A room holds {count} visitors.").format(count=MOST_VISITORS))
        seated = len(wanted.seats) if isinstance(wanted, Request) else 0
        fewest = max(1, fewest - seated) if is_together else 1
        return cls(wanted, spec, is_together, players or fewest, Limits(attempts, seconds), folder)

    def activity(self, room: Room) -> Activity:
        """Make an activity that starts its rounds by itself."""
        if self.is_together and isinstance(self.wanted, Request):
            return Together(room, self.wanted, self.players, self.folder)
        return Everyone(room, self.wanted, self.players, self.limits, self.folder)
