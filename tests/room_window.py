"""A fake room behind the real screens of the window."""

from launcher.room.plan import Plan
from launcher.room.screens.room import RoomScreen
from tests.fake_room import MOMENT, FakeRoom


class HostedRoom(FakeRoom):
    """Its time is the window's, which advances it."""

    def __init__(self, user):
        super().__init__(user.session)
        self._user = user

    def wait(self, seconds=MOMENT):
        self._user.settle()
        self._user.wait(seconds)
        self._user.settle()


def hosted(user, wanted=None):
    """Opens a room in a Driver's window, and gives it."""
    fake, plan = HostedRoom(user), wanted and Plan.of(user.session, wanted)
    user.app.stack.open(RoomScreen(user.app.router, fake.room, plan))
    user.settle()
    return fake
