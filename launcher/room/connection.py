"""One visitor's socket. The room never waits for it, and a slow one skips frames."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from socket import IPPROTO_TCP, TCP_NODELAY

import msgspec
from websockets.asyncio.server import ServerConnection

from launcher.room.door import Refusal
from launcher.room.messages import Beat, Frame, FromVisitor, Reason, Sounds, ToVisitor, read
from launcher.ui.events import Typing

MESSAGES_A_SECOND = 200  # from a visitor; each typed character counts as one
BYTES_A_SECOND = 32_000  # from anybody, with pings and headers
BURST_SECONDS = 4  # the messages of so long may come at once, as after a gap in the Wi-Fi
MOST_UNSENT = 200  # messages other than frames; then the connection counts as lost
FRAMES_A_RECEIPT = 4  # at most twice as many are on their way
BEAT_SECONDS = 1.0
SILENT_SECONDS = 3.0  # a ping that is not answered in this time means a lost connection


class RateLimit:
    """Allows so much a second, and a burst after a calm."""

    def __init__(self, rate: float) -> None:
        self._rate = rate
        self._left = rate * BURST_SECONDS
        self._time = time.monotonic()

    def allows(self, amount: int) -> bool:
        now = time.monotonic()
        earned, self._time = (now - self._time) * self._rate, now
        self._left = min(self._left + earned, self._rate * BURST_SECONDS) - amount
        return self._left >= 0


class Socket(ServerConnection):
    """A socket that sends without delay, and cuts a flood off before parsing it."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._bytes = RateLimit(BYTES_A_SECOND)
        # Otherwise a small frame may wait 40 ms for the last one to be acknowledged.
        with suppress(OSError):  # the other end has hung up already
            transport.get_extra_info("socket").setsockopt(IPPROTO_TCP, TCP_NODELAY, 1)

    def connection_lost(self, error: Exception | None) -> None:
        super().connection_lost(error)
        # Compression takes 400 KB, which would stay until Python next looks for reference cycles.
        self.protocol.extensions.clear()

    def data_received(self, data: bytes) -> None:
        if self._bytes.allows(len(data)):
            super().data_received(data)
        else:
            self.transport.abort()


class Connection:
    """The room calls `send`, `send_frame` and `close`. All else runs in the server's thread."""

    def __init__(
        self, socket: ServerConnection, token: str, notify: Callable[["Connection"], None]
    ) -> None:
        """`notify` has the server's thread call `flush`."""
        self.token = token
        self._socket = socket
        self._notify = notify
        self._unsent: deque[bytes] = deque()
        self._frame: deque[bytes] = deque(maxlen=1)  # a new one pushes the old one out
        self._reason: Reason | None = None  # why it must end
        self._has_news = asyncio.Event()
        self._is_quiet = True  # whether nothing was sent since the last beat
        self.is_behind = False  # whether frames are held back until a receipt comes

    def send(self, message: ToVisitor) -> None:
        """Send a message after the earlier ones, and before any frame that is waiting."""
        if isinstance(message, Sounds) and self.is_behind:
            return
        if len(self._unsent) <= MOST_UNSENT:
            self._unsent.append(msgspec.json.encode(message))
        self._notify(self)

    def send_frame(self, frame: Frame) -> None:
        """Send a frame, in place of any that is still waiting."""
        self._frame.append(msgspec.json.encode(frame))
        self._notify(self)

    def close(self, reason: Reason) -> None:
        """End the connection, and tell the page why."""
        self._reason = self._reason or reason
        self._notify(self)

    def flush(self) -> None:
        if len(self._unsent) > MOST_UNSENT:
            self._socket.transport.abort()
        self._has_news.set()

    async def run(self, deliver: Callable[[FromVisitor], None]) -> None:
        """Pass messages both ways, until something raises the reason why the connection ends."""
        jobs = self._receive(deliver), self._send(), self._check_alive()
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()

    async def _receive(self, deliver: Callable[[FromVisitor], None]) -> None:
        limit = RateLimit(MESSAGES_A_SECOND)
        while True:
            message = read(await self._socket.recv())
            if not limit.allows(max(1, len(message.text)) if isinstance(message, Typing) else 1):
                raise Refusal("rate")
            deliver(message)

    async def _send(self) -> None:
        """Send what is waiting.

        Buffers along the way would take in seconds of old frames. So a ping follows every few
        frames, and its answer, the receipt, must have come before the next such ping is passed.
        """
        frames = 0
        receipt: Awaitable[float] | None = None
        while self._reason is None:
            if self._unsent:
                await self._write(self._unsent.popleft())
            elif self._frame:
                await self._write(self._frame.pop())
                frames += 1
                if frames % FRAMES_A_RECEIPT == 0:
                    earlier, receipt = receipt, await self._socket.ping()
                    if earlier:
                        self.is_behind = True
                        await earlier
                        self.is_behind = False
            else:
                await self._has_news.wait()
                self._has_news.clear()
        raise Refusal(self._reason)

    async def _write(self, data: bytes) -> None:
        self._is_quiet = False
        await self._socket.send(data, text=True)

    async def _check_alive(self) -> None:
        """Let each end notice when the other has vanished. A page's scripts cannot see pings."""
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            if self._is_quiet:
                self.send(Beat())
            self._is_quiet = True
            async with asyncio.timeout(SILENT_SECONDS):
                await (await self._socket.ping())
