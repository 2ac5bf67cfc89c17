"""The App as the commands open it: with Invite, unless this copy of Borne has no rooms."""

from functools import partial
from importlib.util import find_spec

from launcher.contract.record import Challenge
from launcher.host.session import Session
from launcher.loading.resolve import Request
from launcher.ui.app import App


def has_rooms() -> bool:
    spec = find_spec("launcher.room")
    return spec is not None and spec.origin is not None  # a folder of old caches has no origin


def new_app(
    session: Session, address: str | None = None, port: int | None = None, url: str | None = None
) -> App:
    """Make an App whose rooms listen there. Nothing of them is imported before Invite is used."""

    def invite(wanted: Request | Challenge) -> None:
        from launcher.room.opening import open_room
        from launcher.room.screens import room

        opener = partial(open_room, session, address=address, port=port, url=url)
        room.invite(app.router, session, opener, wanted)

    app = App(session)
    app.stack.invite = invite if has_rooms() else None
    return app
