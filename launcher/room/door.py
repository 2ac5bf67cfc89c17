"""Who gets into a room: its code, the visitors' tokens, and the sites that may connect."""

import asyncio
import hashlib
import secrets
import socket
import unicodedata
from collections.abc import Callable
from ipaddress import ip_address
from urllib.parse import urlsplit

from launcher.room.messages import Hello, Reason

MOST_VISITORS = 100  # connected at once
MOST_TOKENS = 2000  # of those too, and of the absent ones whom the room remembers
MOST_DOWNLOADS = 6  # of one visitor at once, each of which holds a copy of its file

# With no vowel and no digit, a code spells no word and has no O to take for a 0.
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
CODE_LENGTH = 6  # 64 million codes
GUESSES_A_SECOND = 40  # wrong ones, of everybody together: all the codes would take 18 days
WRONG_CODE_SECONDS = 1.0  # before the guesser is told


class Refusal(Exception):
    """A connection must end, for a reason that its page is told."""

    def __init__(self, reason: Reason) -> None:
        self.reason = reason


class Door:
    """Checks codes and tokens. Any thread may set `locked` and call `forget`."""

    def __init__(self) -> None:
        self.code = "".join(secrets.choice(CODE_LETTERS) for _letter in range(CODE_LENGTH))
        self.locked = False  # to newcomers: whoever has a token can still come back
        self._downloads: dict[str, asyncio.Semaphore] = {}  # by each valid token's `file_key`
        self._line = asyncio.Lock()  # first come, first served

    async def check(self, hello: Hello, is_waiting: Callable[[], bool]) -> None:
        """Raise a Refusal unless this has a valid token or the code.

        Codes wait in one line, which each wrong one holds up for a moment. So guessing is slow
        however many addresses it comes from, and nobody is banned for sharing a guesser's address.
        """
        if self.knows(hello.token):
            return
        if not hello.code:
            raise Refusal("token")
        async with self._line:
            if not is_waiting():  # so that those who have hung up do not make the line longer
                raise Refusal("code")
            if self._is_code(hello.code):
                return
            await asyncio.sleep(1 / GUESSES_A_SECOND)
        await asyncio.sleep(WRONG_CODE_SECONDS)
        raise Refusal("code")

    def _is_code(self, typed: str) -> bool:
        return secrets.compare_digest(_letters_of(typed).encode(), self.code.encode())

    def admit(self, hello: Hello, others: int) -> str:
        """Give the token of one who has passed `check`, while so many others are connected."""
        is_back = self.knows(hello.token)
        if not (is_back or self._is_code(hello.code)):  # the room has forgotten it since `check`
            raise Refusal("token")
        if self.locked and not is_back:
            raise Refusal("locked")
        if others >= MOST_VISITORS or (len(self._downloads) >= MOST_TOKENS and not is_back):
            raise Refusal("full")
        if is_back:
            return hello.token
        token = secrets.token_urlsafe(16)
        self._downloads[file_key(token)] = asyncio.Semaphore(MOST_DOWNLOADS)
        return token

    def knows(self, token: str) -> bool:
        return file_key(token) in self._downloads

    def downloads(self, key: str) -> asyncio.Semaphore | None:
        """Give what counts a visitor's downloads, or None if this is nobody's `file_key`."""
        return self._downloads.get(key)

    def forget(self, token: str) -> None:
        """Make a token worthless, for coming back and for files."""
        self._downloads.pop(file_key(token), None)


def file_key(token: str) -> str:
    """Derive what stands for a token in a file's address, which a proxy may write in its log."""
    return hashlib.sha256(token.encode()).hexdigest()[:32]


def _letters_of(typed: str) -> str:
    """Read a code in either case, with any spaces or dashes."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()


def is_our_host(host: str, url: str | None) -> bool:
    """Whether a request's Host header names this machine, or the proxy at `url`.

    Another site can point its own name at this machine (DNS rebinding), but cannot make its name
    one of these, or a bare address.
    """
    machine = socket.gethostname().lower()
    names = {"localhost", machine, machine.partition(".")[0] + ".local"}
    if url:
        names.add(urlsplit(url).hostname or "localhost")
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name in names or bool(ip_address(name))
    except ValueError:
        return False


def is_our_origin(origin: str | None, host: str, url: str | None) -> bool:
    """Whether a socket is opened by the room's own page. Only a browser names an origin."""
    if origin is None or origin == f"http://{host}":
        return True
    return url is not None and origin == f"{urlsplit(url).scheme}://{urlsplit(url).netloc}"
