"""The names of keys, pad buttons and gestures, such as "Left", "Pad:a" and "swipe up"."""

import re
from string import ascii_uppercase, digits

from launcher.contract.errors import unknown_name
from launcher.contract.translation import Phrase

SIGNS = """Comma Period Semicolon Colon Exclamation Slash Backslash Minus Plus Equal Apostrophe
    DoubleQuote Grave BracketLeft BracketRight ParenLeft ParenRight Ampersand Underscore Asterisk
    Dollar Less""".split()  # noqa: SIM905
WHEEL = {-1: "WheelUp", 1: "WheelDown"}  # a step of the mouse's wheel is a tap on one of these
KEYS = (
    *ascii_uppercase,
    *digits,
    *(f"F{number}" for number in range(1, 13)),
    *(f"Num{digit}" for digit in digits),
    *"""Left Right Up Down Space Enter Tab Backspace Delete Insert Home End PageUp PageDown Escape
    LShift RShift LCtrl RCtrl LAlt RAlt NumAdd NumSubtract NumMultiply NumDivide
    NumLeft NumRight NumUp NumDown NumEnter NumDecimal CapsLock""".split(),  # noqa: SIM905
    *SIGNS,
    *WHEEL.values(),
)
# A pad's cross: the button that goes with each arrow key.
DPAD = {"Up": "dpup", "Down": "dpdown", "Left": "dpleft", "Right": "dpright"}
# An action that names no pad button gets one of these, in this order.
ACTION_BUTTONS = (
    *("a", "b", "x", "y"),
    *("leftshoulder", "rightshoulder", "lefttrigger", "righttrigger"),
)
PAD_BUTTONS = (*DPAD.values(), *ACTION_BUTTONS, "leftstick", "rightstick", "back", "start")
PAUSE_KEYS = ("Escape", "Pad:start")
FULL_SCREEN_KEY = "F11"

DIRECTIONS = ("left", "right", "up", "down")
# A swipe presses once, and holds until the finger lifts or turns. A drag presses again for each
# step of the way. A flick is a quick stroke, and presses as the finger lifts.
STROKES = ("swipe", "drag", "flick")
TAPS = ("tap", "tap left", "tap right")  # anywhere, or on one half of the screen
GESTURES = (*TAPS, *(f"{stroke} {direction}" for stroke in STROKES for direction in DIRECTIONS))

_PADS = ("Pad", "Pad1", "Pad2", "Pad3", "Pad4")  # "Pad" stands for any of the four
_PAD_KEYS = [f"{pad}:{button}" for pad in _PADS for button in PAD_BUTTONS]
_SPELLINGS = {name.lower(): name for name in (*KEYS, *_PAD_KEYS)} | {"return": "Enter"}


def key_name(name: str) -> str:
    """Return the proper spelling of a key's name, or raise UserError: "arrowleft" gives "Left"."""
    key = _SPELLINGS.get(name.strip().lower().removeprefix("arrow"))
    if key is None:
        raise unknown_name(Phrase("There is no key “{name}”."), name, _SPELLINGS.values())
    return key


def is_pad(key: str) -> bool:
    """Tell whether a key is a pad's button, such as "Pad:a", rather than the keyboard's."""
    return ":" in key


def any_pad(key: str) -> str:
    """Drop the pad's number: "Pad2:a" gives "Pad:a". A key of the keyboard stays as it is."""
    return re.sub(r"^Pad\d+:", "Pad:", key)


def same_key(first: str, second: str) -> bool:
    """Tell whether one press can be both keys: "Pad:a" and "Pad2:a", but not two pads' buttons."""
    return first == second or first == any_pad(second) or second == any_pad(first)
