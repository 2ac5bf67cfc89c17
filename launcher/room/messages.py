"""All that passes between a visitor's page and the room, and the reader that checks what comes in.

A page sends JSON text of the form `["KeyDown", {"names": ["Left"]}]`. The room sends JSON objects
whose `kind` is the name of their class.
"""

from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from launcher.ui import events

LONGEST_MESSAGE = 2048  # bytes, from a visitor
LONGEST_TEXT = 200  # characters, typed at once or as a name
LONGEST_KEY_NAME = 40
MOST_KEY_NAMES = 4  # of one key
FARTHEST = 1_000_000  # a position, in a canvas's units

Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]
Pixels = Annotated[float, Meta(ge=1, le=20_000)]

# From a visitor


class Hello(Struct, frozen=True, forbid_unknown_fields=True):
    """A connection's first message. A newcomer gives the code, and one who is back their token."""

    name: Text = ""
    code: Text = ""
    token: Text = ""


class Screen(Struct, frozen=True, forbid_unknown_fields=True):
    """The space that the page has for the game. It follows `Admitted`, and each change."""

    width: Pixels
    height: Pixels
    touch: bool = False


class Command(Struct, frozen=True, forbid_unknown_fields=True):
    """The visitor presses one of the buttons that their `Status` offers."""

    name: Text


# Positions are in the frame's own units.
Control = (
    events.KeyDown
    | events.KeyUp
    | events.Typing
    | events.MouseMove
    | events.MouseDown
    | events.MouseUp
    | events.MouseLeave
    | events.Scroll
    | events.Aim
    | events.FocusLost
)
FromVisitor = Hello | Screen | Command | Control


class Gone(Struct, frozen=True):
    """A connection has ended. The server says so, in the visitor's place."""


# To a visitor

Reason = Literal[
    "code",  # it is wrong
    "token",  # the room does not know it, or no longer
    "locked",
    "full",
    "removed",
    "replaced",  # the same visitor has come in from another tab
    "closed",
    "message",  # it could not be read
    "rate",  # too many messages
]


class ToVisitor(Struct, tag_field="kind", tag=True):
    """A message from the room to a page."""


class Admitted(ToVisitor):
    """The visitor is in."""

    token: str  # the secret to come back with
    files: str  # a file's address is this, then its name. It is relative to the page.


class Refused(ToVisitor):
    """A connection's last message. After any other end, the page tries to come back."""

    reason: Reason


class Beat(ToVisitor):
    """Sent when there has been nothing else to send, so that silence means a lost connection."""


class Frame(ToVisitor):
    """The game's picture. A slow connection skips all but the newest."""

    width: float
    height: float
    strokes: Any  # a list, or `msgspec.Raw` if it is already JSON


class Sounds(ToVisitor):
    """Sounds to play now. A slow connection skips them."""

    sounds: list[str]


class Tracks(ToVisitor):
    """The music and long sounds that go on, and the sound files to load in advance."""

    voices: list[events.Voice]
    coming_sounds: list[str] = []


class Place(ToVisitor):
    """Who the visitor is, and how their round stands."""

    name: str
    color: str = ""  # their seat's, in a round for several
    is_still: bool = False  # if it is paused, counting down or over, the status is on a card
    is_over: bool = False


class Controls(ToVisitor):
    """What fingers do on this visitor's screen, and what keys do."""

    touch: events.Touch
    reminders: list[tuple[str, str]] = []  # each action's label, and its key's


class Status(ToVisitor):
    """What the page says around the picture, in the room's language."""

    title: str = ""  # the game
    text: str = ""  # such as "Your turn"
    details: list[str] = []  # such as the time left, a result and a rank
    commands: dict[str, str] = {}  # the label of each `Command` that is offered, by its name


class BadMessage(Exception):
    """A visitor has sent something that their page never sends."""


_ENVELOPE = msgspec.json.Decoder(tuple[str, msgspec.Raw])
_DECODERS = {kind.__name__: msgspec.json.Decoder(kind) for kind in get_args(FromVisitor)}


def read(data: str | bytes) -> FromVisitor:
    """Read a visitor's message, or raise BadMessage. Its texts and numbers are within limits."""
    if not isinstance(data, str) or len(data) > LONGEST_MESSAGE:
        raise BadMessage
    try:
        kind, fields = _ENVELOPE.decode(data)
        message: FromVisitor = _DECODERS[kind].decode(fields)
    except (msgspec.DecodeError, KeyError, UnicodeError, RecursionError) as error:
        raise BadMessage from error
    if not _is_within_limits(message):
        raise BadMessage
    return message


def _is_within_limits(message: FromVisitor) -> bool:
    """Check the events, whose types state no limits because the window is trusted."""
    match message:
        case events.KeyDown(names) | events.KeyUp(names):
            are_short = all(0 < len(name) <= LONGEST_KEY_NAME for name in names)
            return are_short and 0 < len(names) <= MOST_KEY_NAMES
        case events.Typing(text):
            return len(text) <= LONGEST_TEXT
        case events.MouseMove(x, y) | events.MouseDown(x, y):
            return max(abs(x), abs(y)) <= FARTHEST
        case events.Scroll(direction):
            return direction in (-1, 1)
        case events.Aim(x, y, pad):
            return max(abs(x), abs(y)) <= 1 and len(pad) <= LONGEST_KEY_NAME
    return True
