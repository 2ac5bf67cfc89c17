"""All that passes between a front end and the App. Places are on the App's canvas."""

from pathlib import Path

from msgspec import Struct

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.record import MouseButton

Sound = str | Path  # a cue, or a file


class KeyDown(Struct, frozen=True):
    """A key or a pad button. It may have several names, its label first: AZERTY's & is also 1."""

    names: tuple[str, ...]


class KeyUp(Struct, frozen=True):
    names: tuple[str, ...]  # those that it went down with


class Typing(Struct, frozen=True):
    text: str


class Paste(Struct, frozen=True):
    text: str


class SelectAll(Struct, frozen=True):
    pass


class MouseMove(Struct, frozen=True):
    x: float
    y: float


class MouseLeave(Struct, frozen=True):
    pass


class Aim(Struct, frozen=True):
    """A pad's right stick has moved. It goes from -1 to 1 each way."""

    x: float
    y: float
    pad: str = ""  # such as "Pad1"


class PadChange(Struct, frozen=True):
    pad: str  # such as "Pad1"
    plugged_in: bool


class MouseDown(Struct, frozen=True):
    x: float
    y: float
    button: MouseButton


class MouseUp(Struct, frozen=True):
    button: MouseButton


class Scroll(Struct, frozen=True):
    direction: int  # 1 goes down the page, and -1 up


class Drop(Struct, frozen=True):
    file: Path


class FocusLost(Struct, frozen=True):
    pass


class MayClose(Struct, frozen=True):
    """The front end may be ended with no further word, as a browser's tab is."""


class Quit(Struct, frozen=True):
    pass


class Trouble(Struct, frozen=True):
    """What is wrong with a device or a file of the front end's; "" once it is mended."""

    subject: object
    message: str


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
    | FocusLost
    | MayClose
    | Quit
)


class Music(Struct, frozen=True):
    sound: Sound
    playing: bool  # else it waits where it is


class TouchKey(Struct, frozen=True):
    label: str
    key: str
    arrow: str  # "Left" and so on, if it goes on the cross


class TouchSeat(Struct, frozen=True):
    keys: list[TouchKey]
    color: str  # "" for a lone player


class Touch(Struct, frozen=True):
    """The buttons that a touch screen shows beside a round."""

    seats: list[TouchSeat]
    running: bool
    types: bool  # whether the game takes text


class Output(Struct, frozen=True):
    """What the App gives back when it has advanced to a time."""

    picture: Canvas
    sounds: list[Sound]  # to play now
    next_time: float | None  # when to advance again. None: not before the next event.
    coming_sounds: list[Path] | None  # while a round is on screen, its files: time to get ready
    music: Music | None
    volume: float  # from 0 to 1, like the next
    music_volume: float
    full_screen: bool
    has_text_field: bool
    closed: bool
