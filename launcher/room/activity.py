"""What goes on in a room. Each way to play is an `Activity`."""

from collections.abc import Iterable

from launcher.room.messages import Status
from launcher.room.table import Table, Visitor
from launcher.room.translation import _, ngettext

IDLE_SECONDS = 180  # with no host, nobody is waited for who has touched nothing for so long


class Activity:
    """Decides who plays what, and when. The room calls these methods, and does all the rest.

    This one plays nothing: visitors wait for the host to choose. Times are those of `Room.time`.
    """

    def join(self, visitor: Visitor) -> None:
        """Take in a visitor who has just come, or who was there when the activity began."""

    def leave(self, visitor: Visitor) -> None:
        """A visitor's connection is lost. Their keys are released, but they keep their seat."""

    def come_back(self, visitor: Visitor) -> None:
        """A visitor who had left is there again."""

    def names(self) -> Iterable[str]:
        """Give the names, besides the visitors', that a newcomer must not be mistaken for."""
        return ()

    def remove(self, visitor: Visitor) -> None:
        """The host sends a visitor away. `forget` follows."""

    def forget(self, visitor: Visitor) -> None:
        """A visitor will not come back: they were removed, or have been gone for long."""

    def command(self, visitor: Visitor, name: str) -> None:
        """Do one of the commands that a visitor's status offers, such as "pause" or "again"."""

    def end(self, table: Table) -> None:
        """A table's round is over, or has failed. It is called once for each."""

    def advance(self, now: float) -> float | None:
        """Do what is due at this time. Give the time of the next thing, if there is one."""
        return None

    def status(self, visitor: Visitor) -> Status:
        """Give what a visitor's page says beside the picture."""
        return Status(text=_("You are in. The host is choosing a game."))

    def close(self) -> None:
        """End the activity. The room then closes the tables that are left."""


def waiting_text(missing: int | None) -> str:
    """Say that a round waits for so many more players or, with None, for the host."""
    if missing is None:
        return _("Waiting for the host to start.")
    return ngettext(
        "Waiting for {count} more player.", "Waiting for {count} more players.", missing
    ).format(count=missing)


def failure_text() -> str:
    """Give all that a visitor learns of a game's error."""
    return _("The game has stopped on an error. The host is told.")
