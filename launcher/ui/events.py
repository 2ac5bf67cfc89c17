"""All that passes between a front end and the App, and how far a pad's stick must go to count.

Positions are those of the viewport, from its bottom left corner.
"""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.geometry import Box, Point
from launcher.contract.record import MouseButton

# How far a pad's stick is from its centre, from 0 to 1
PUSHED, LET_GO = 0.6, 0.4  # they differ, so that a stick at the threshold does not chatter
AT_REST = 0.2  # a worn stick does not come back to 0

Sound = str | Path  # a cue, or a file


class KeyDown(Struct, frozen=True):
    """A key or a pad button goes down."""

    names: tuple[str, ...]  # its label first, then any other: AZERTY's & is also 1


class KeyUp(Struct, frozen=True):
    """A key or a pad button goes up."""

    names: tuple[str, ...]  # those that it went down with


class Typing(Struct, frozen=True):
    """The keyboard produces text."""

    text: str


class Paste(Struct, frozen=True):
    """The player pastes the clipboard's text."""

    text: str


class SelectAll(Struct, frozen=True):
    """The player presses Ctrl-A in a text field."""


class MouseMove(Struct, frozen=True):
    """The mouse moves, with or without a button down."""

    x: float
    y: float


class MouseLeave(Struct, frozen=True):
    """The mouse leaves the window."""


class Aim(Struct, frozen=True):
    """A pad's right stick has moved. It goes from -1 to 1 each way."""

    x: float
    y: float
    pad: str  # such as "Pad1"


class PadChange(Struct, frozen=True):
    """A pad is plugged in or unplugged."""

    pad: str  # such as "Pad1"
    plugged_in: bool


class MouseDown(Struct, frozen=True):
    """A mouse button goes down."""

    x: float
    y: float
    button: MouseButton


class MouseUp(Struct, frozen=True):
    """A mouse button goes up."""

    button: MouseButton


class Scroll(Struct, frozen=True):
    """The wheel or the touchpad scrolls by one step."""

    direction: int  # 1 goes down the page, and -1 up


class Drop(Struct, frozen=True):
    """A file is dropped on the window."""

    file: Path


class Back(Struct, frozen=True):
    """The player presses a phone's Back."""


class FocusLost(Struct, frozen=True):
    """The player turns to another window."""


class MayClose(Struct, frozen=True):
    """The front end may be ended with no further word, as a browser's tab is."""


class Quit(Struct, frozen=True):
    """The player closes the window."""


class Trouble(Struct, frozen=True):
    """Something is wrong with a device or a file that the front end uses."""

    subject: object  # a later trouble with the same subject replaces this one
    message: str  # "" once it is mended


Event = (
    KeyDown
    | KeyUp
    | Typing
    | Paste
    | SelectAll
    | MouseMove
    | MouseLeave
    | Aim
    | PadChange
    | MouseDown
    | MouseUp
    | Scroll
    | Drop
    | Back
    | FocusLost
    | MayClose
    | Quit
)


class Voice(Struct, frozen=True):
    """A round's track. A front end starts it on first sight, and stops it once it is gone."""

    key: str  # the same in each output, and no other track's
    sound: Sound
    volume: float  # from 0 to 1, of the output's `music_volume` or `volume`
    is_music: bool
    times: int  # 0 repeats it
    position: float  # where it starts, in seconds
    playing: bool  # if not, it is paused where it is


class TouchKey(Struct, frozen=True):
    """A button of a touch screen, and the key that it presses."""

    label: str
    key: str
    arrow: str  # "Left" and so on, if it goes on the cross


class TouchSeat(Struct, frozen=True):
    """The buttons of one seat."""

    keys: list[TouchKey]
    color: str  # "" for a lone player


class Trackpad(Struct, frozen=True):
    """A game's picture and its pointer, which a drag that starts beside the picture moves."""

    picture: Box
    pointer: Point


class Field(Struct, frozen=True):
    """A drawn text field. A touch screen lays a real one over it, for its own keyboard."""

    box: Box
    text: str
    kind: Literal["line", "lines"] = "line"


class Touch(Struct):
    """What fingers do on a screen. Anywhere else, a tap is a click and a swipe scrolls."""

    seats: list[TouchSeat] = []  # the buttons beside a round
    pause: TouchKey | None = None  # only a round has it
    running: bool = False
    types: bool = False  # whether the game takes text
    gestures: dict[str, str] = {}  # the key that each one presses
    held: list[Box] = []  # a finger that lands there holds the mouse's button down, and drags
    long_presses: list[Box] = []  # a finger that rests there is a right click
    trackpad: Trackpad | None = None
    field: Field | None = None


class Output(Struct, frozen=True):
    """What the App gives back when it has advanced to a time."""

    picture: Canvas
    sounds: list[Sound]  # to play now
    next_time: float | None  # when to advance again. None: not before the next event.
    coming_sounds: list[Path] | None  # files of the round on screen, to load in advance
    voices: list[Voice]
    volume: float  # from 0 to 1
    music_volume: float  # from 0 to 1
    full_screen: bool
    has_text_field: bool
    uses_f5: bool  # whether a page's game has that key, which otherwise reloads the page
    touch: Touch
    can_go_back: bool  # if not, a phone's Back leaves the page
    closed: bool
