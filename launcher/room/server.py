"""Listens for visitors in a thread of its own, and queues what they send for the room."""

import asyncio
import logging
import socket
import sys
import threading
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

import msgspec
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.http11 import Request, Response

from launcher.room import messages
from launcher.room.addresses import LOOPBACK, addresses, clean_url, listen
from launcher.room.connection import Connection, Socket
from launcher.room.door import Door, Refusal, file_key
from launcher.room.files import Files
from launcher.room.messages import Admitted, BadMessage, FromVisitor, Gone, Hello, Refused
from launcher.room.site import Site

MOST_STRANGERS = 400  # connections that have shown neither the code nor a token
HELLO_SECONDS = 5.0  # to send a request, and again to say hello
DOWNLOAD_SECONDS = 120.0  # for one file
GOODBYE_SECONDS = 1.0
MOST_QUEUED = 20_000  # messages that the room has not taken

# After each call to the system, this thread waits for Python's lock while the room is busy. With
# the usual 5 ms, the frames of a class would queue up.
SWITCH_SECONDS = 0.0005

# A frame is much like the last one, so the whole window pays, and a higher level does not.
DEFLATE = ServerPerMessageDeflateFactory(compress_settings={"level": 1})

Event = tuple[Connection, FromVisitor | Gone]


class Server:
    """One port for the page, the game's files and the sockets. It listens until `close`."""

    def __init__(
        self,
        address: str,
        port: int,
        *,
        page: bytes,
        wake: Callable[[], None],
        url: str | None = None,
    ) -> None:
        """`wake` is called from the server's thread when there is something to `take`.

        `url` is that of a reverse proxy.
        """
        self.proxy_url = None if url is None else clean_url(url)
        self.door, self.files = Door(), Files()
        self._site = Site(self.door, page, self.files, self.proxy_url)
        self._wake = wake
        self._queue: deque[Event] = deque()
        self._has_woken = False
        self._to_flush: deque[Connection] = deque()
        self._will_flush = False
        self._connections: dict[str, Connection] = {}  # by token
        self._strangers: dict[ServerConnection, str] = {}  # with their addresses, oldest first
        self._sockets: set[ServerConnection] = set()
        listener = listen(address, port)
        self.address: str = listener.getsockname()[0]
        self.port: int = listener.getsockname()[1]
        is_everywhere = ip_address(self.address).is_unspecified
        self.url = self.url_at(addresses()[0].ip if is_everywhere else self.address)
        self._loop = asyncio.new_event_loop()
        self._must_close = asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=[listener], daemon=True)
        self._thread.start()

    # For the room's thread

    @property
    def code(self) -> str:
        """The code in two halves, as it is shown."""
        code = self.door.code
        return f"{code[: len(code) // 2]} {code[len(code) // 2 :]}"

    @property
    def join_url(self) -> str:
        return f"{self.url}?code={self.door.code}"

    def url_at(self, address: str) -> str:
        """Give the page's URL for one of the machine's addresses. A proxy's URL comes first."""
        host = f"[{address}]" if ":" in address else address
        return self.proxy_url or f"http://{host}:{self.port}/"

    def take(self) -> list[Event]:
        """Give what has come. Each connection starts with a `Hello` and ends with a `Gone`."""
        self._has_woken = False
        return [self._queue.popleft() for _event in range(len(self._queue))]

    def close(self) -> None:
        """Tell the visitors that the room is closed, and stop listening."""
        self._call(self._must_close.set)
        self._thread.join()

    def _notify(self, connection: Connection) -> None:
        """Have a connection flushed. One wake-up serves all that are notified meanwhile."""
        self._to_flush.append(connection)
        if not self._will_flush:
            self._will_flush = True
            self._call(self._flush)

    def _call(self, function: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # the loop is closed, and so are all the connections
            self._loop.call_soon_threadsafe(function)

    # In the server's thread

    def _run(self, listener: socket.socket) -> None:
        usual_seconds = sys.getswitchinterval()
        sys.setswitchinterval(SWITCH_SECONDS)
        try:
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(self._serve(listener))
        finally:
            sys.setswitchinterval(usual_seconds)

    async def _serve(self, listener: socket.socket) -> None:
        server = self

        class CountedSocket(Socket):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                super().connection_made(transport)
                self._deadline = self.loop.call_later(HELLO_SECONDS, _end_if_silent, self)
                server._add_stranger(self)

            def connection_lost(self, error: Exception | None) -> None:
                super().connection_lost(error)
                self._deadline.cancel()
                server._sockets.discard(self)
                server._strangers.pop(self, None)

        listening = await serve(
            self._attend,
            sock=listener,
            backlog=MOST_STRANGERS,
            create_connection=CountedSocket,
            process_request=self._answer,
            extensions=[DEFLATE],
            max_size=messages.LONGEST_MESSAGE,
            open_timeout=DOWNLOAD_SECONDS,  # websockets counts a plain response in it
            close_timeout=DOWNLOAD_SECONDS,
            ping_interval=None,  # a Connection does it, and gives up sooner
            server_header=None,
            logger=_logger(),
        )
        await self._must_close.wait()
        listening.close(close_connections=False)
        for connection in self._connections.values():
            connection.close("closed")
        for stranger in self._strangers:
            stranger.transport.abort()
        with suppress(TimeoutError):
            await asyncio.wait_for(listening.wait_closed(), GOODBYE_SECONDS)
        for remaining in self._sockets:
            remaining.transport.abort()

    def _add_stranger(self, stranger: ServerConnection) -> None:
        """Count a new connection. If there are too many, end the busiest address's oldest one.

        Turning the newest away would let whoever holds all the places keep a class out.
        """
        self._sockets.add(stranger)
        self._strangers[stranger] = (stranger.remote_address or [""])[0]
        if len(self._strangers) > MOST_STRANGERS:
            [(busiest, _count)] = Counter(self._strangers.values()).most_common(1)
            oldest = next(other for other, peer in self._strangers.items() if peer == busiest)
            del self._strangers[oldest]
            oldest.transport.abort()

    async def _answer(self, socket: ServerConnection, request: Request) -> Response | None:
        forwarded = request.headers.get_all("X-Forwarded-For")
        if forwarded and self.proxy_url and self._strangers.get(socket) == LOOPBACK:
            self._strangers[socket] = forwarded[-1].rpartition(",")[2]  # what the proxy added
        return await self._site.answer(socket, request)

    async def _attend(self, socket: ServerConnection) -> None:
        """See a socket through, from its hello to its end."""
        try:
            await self._relay(socket, await self._check_hello(socket))
        except Refusal as refusal:
            await _refuse(socket, refusal.reason)
        except BadMessage:
            await _refuse(socket, "message")
        except (ConnectionClosed, TimeoutError):
            pass  # the page will come back if it can
        finally:
            socket.transport.abort()

    async def _check_hello(self, socket: ServerConnection) -> Hello:
        hello = messages.read(await asyncio.wait_for(socket.recv(), HELLO_SECONDS))
        if not isinstance(hello, Hello):
            raise BadMessage
        await self.door.check(hello, is_waiting=lambda: socket in self._strangers)
        return hello

    async def _relay(self, socket: ServerConnection, hello: Hello) -> None:
        """Let a visitor in, and queue their messages for as long as they stay."""
        earlier = self._connections.get(hello.token)
        token = self.door.admit(hello, others=len(self._connections) - bool(earlier))
        if earlier:
            earlier.close("replaced")
            self._drop(earlier)
        self._strangers.pop(socket, None)
        connection = self._connections[token] = Connection(socket, token, self._notify)
        connection.send(Admitted(token, f"files/{file_key(token)}/"))
        self._put(connection, hello)

        def deliver(message: FromVisitor) -> None:
            if isinstance(message, Hello):
                raise BadMessage
            if len(self._queue) >= MOST_QUEUED:
                socket.transport.abort()  # the room is stuck, and the page will come back
            elif self._connections.get(token) is connection:
                self._put(connection, message)

        try:
            await connection.run(deliver)
        finally:
            self._drop(connection)

    def _drop(self, connection: Connection) -> None:
        if self._connections.get(connection.token) is connection:
            del self._connections[connection.token]
            self._put(connection, Gone())

    def _put(self, connection: Connection, message: FromVisitor | Gone) -> None:
        self._queue.append((connection, message))
        if not self._has_woken:
            self._has_woken = True
            self._wake()

    def _flush(self) -> None:
        self._will_flush = False
        while self._to_flush:
            self._to_flush.popleft().flush()


def _end_if_silent(socket: ServerConnection) -> None:
    if socket.request is None:
        socket.transport.abort()


async def _refuse(socket: ServerConnection, reason: messages.Reason) -> None:
    with suppress(ConnectionClosed, TimeoutError):
        async with asyncio.timeout(GOODBYE_SECONDS):
            await socket.send(msgspec.json.encode(Refused(reason)), text=True)
            await socket.close()


def _logger() -> logging.Logger:
    """Give websockets a log that shows our own faults, but not each stranger's bad request."""
    logger = logging.Logger("room")
    logger.addFilter(lambda record: record.msg != "opening handshake failed")
    logger.setLevel(logging.ERROR)
    return logger
