"""Opens a room on the network."""

from collections.abc import Callable

from launcher.host.session import Session
from launcher.room.feed import Files
from launcher.room.room import Room
from launcher.room.server import Server


def open_room(
    session: Session, wake: Callable[[], None], address: str, port: int, url: str | None = None
) -> Room:
    """Start listening. The server's thread calls `wake` when the room must advance."""
    files = Files()
    server = Server(address, port, page=b"", files=files.paths, wake=wake, url=url)
    return Room(session, server, files)
