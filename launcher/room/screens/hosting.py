"""What the screens of the two ways to play are given."""

from launcher.contract.drawing.geometry import Box
from launcher.room.invitation import address_to_type
from launcher.room.room import Room
from launcher.room.screens.invitation import InvitationScreen
from launcher.ui.router import Router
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
