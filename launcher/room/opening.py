"""Opens a room on the network."""

from collections.abc import Callable
from contextlib import suppress

from launcher.contract.errors import UserError
from launcher.host.session import Session
from launcher.room.addresses import EVERYWHERE, LOOPBACK
from launcher.room.page import visitor_page
from launcher.room.room import Room
from launcher.room.server import Server

USUAL_PORT = 8042


def open_room(
    session: Session,
    wake: Callable[[], None],
    address: str | None = None,
    port: int | None = None,
    url: str | None = None,
) -> Room:
    """Start listening. The server's thread calls `wake` when the room must advance."""
    if port is None and url is None:  # a proxy could not follow to another port
        with suppress(UserError):  # most likely, another room has the usual one
            return open_room(session, wake, address, USUAL_PORT)
        port = 0
    port = USUAL_PORT if port is None else port
    address = address or (EVERYWHERE if url is None else LOOPBACK)  # so nobody bypasses a proxy
    return Room(session, Server(address, port, page=visitor_page(), wake=wake, url=url))
