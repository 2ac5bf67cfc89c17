"""What the screens of the two ways to play are given, and how they show a refusal."""

from collections.abc import Iterator
from contextlib import contextmanager

from launcher.contract.drawing.geometry import Box
from launcher.contract.errors import UserError
from launcher.host.terminal import report
from launcher.loading.guard import PluginFailed
from launcher.room.invitation import address_to_type
from launcher.room.room import Room
from launcher.room.screens.invitation import InvitationScreen
from launcher.room.translation import _
from launcher.ui.router import Router
from launcher.ui.screens.dialogs.message import Message
from launcher.ui.toolkit.screen import Navigator
from launcher.ui.toolkit.widgets import Ui


class Hosting:
    """An open room, and the window that hosts it."""

    def __init__(self, router: Router, room: Room) -> None:
        self.router, self.room = router, room
        self.navigator, self.session = router.stack, room.session

    @property
    def label(self) -> str:
        """The address and the code on one line, for those who come late."""
        code = self.room.server.code.replace(" ", "\N{NO-BREAK SPACE}")
        return f"{address_to_type(self.room.server)} · {code}"

    def show_invitation(self) -> None:
        self.navigator.open(InvitationScreen(self.navigator, self.room))

    def draw_button(self, ui: Ui, box: Box) -> None:
        """Add a button that reads the address and the code, and leads to the invitation."""
        ui.button("invitation", self.label, box, self.show_invitation)


@contextmanager
def showing_refusal(navigator: Navigator) -> Iterator[None]:
    """If the block cannot do what the host has asked for, open a message that says why."""
    try:
        yield
    except (UserError, OSError) as error:
        if isinstance(error, PluginFailed):
            report(error.failure)  # the terminal gets the call stack
        navigator.open(Message(navigator, _("Room"), str(error)))
