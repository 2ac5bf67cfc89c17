"""The names of keys and pad buttons in `controls`."""

import re
from string import ascii_uppercase, digits

from launcher.contract.errors import unknown
from launcher.contract.translation import Phrase

SIGNS = """Comma Period Semicolon Colon Exclamation Slash Backslash Minus Plus Equal Apostrophe
    DoubleQuote Grave BracketLeft BracketRight ParenLeft ParenRight Ampersand Underscore Asterisk
    Dollar Less""".split()  # noqa: SIM905
KEYS = (
    *ascii_uppercase,
    *digits,
    *(f"F{number}" for number in range(1, 13)),
    *(f"Num{digit}" for digit in digits),
    *"""Left Right Up Down Space Enter Tab Backspace Delete Insert Home End PageUp PageDown Escape
    LShift RShift LCtrl RCtrl LAlt RAlt NumAdd NumSubtract NumMultiply NumDivide
    NumLeft NumRight NumUp NumDown""".split(),  # noqa: SIM905
    *SIGNS,
)
DPAD = {"Up": "dpup", "Down": "dpdown", "Left": "dpleft", "Right": "dpright"}
ACTION_BUTTONS = (
    *("a", "b", "x", "y"),
    *("leftshoulder", "rightshoulder", "lefttrigger", "righttrigger"),
)
PAD_BUTTONS = (*DPAD.values(), *ACTION_BUTTONS, "leftstick", "rightstick", "back", "start")
PAUSE_KEYS = ("Escape", "Pad:start")
FULL_SCREEN_KEY = "F11"

_PADS = ("Pad", "Pad1", "Pad2", "Pad3", "Pad4")
_NAMES = {
    name.lower(): name
    for name in (*KEYS, *(f"{pad}:{button}" for pad in _PADS for button in PAD_BUTTONS))
} | {"return": "Enter"}


def key_name(name: str) -> str:
    """The proper spelling of a key that an action may use, given in any letter case."""
    key = _NAMES.get(name.strip().lower().removeprefix("arrow"))
    if key is None:
        raise unknown(Phrase("There is no key “{name}”."), name, _NAMES.values())
    return key


def is_pad(key: str) -> bool:
    return ":" in key


def any_pad(key: str) -> str:
    """ "Pad2:a" is also "Pad:a". A key of the keyboard stays as it is."""
    return re.sub(r"^Pad\d+:", "Pad:", key)


def same_key(one: str, other: str) -> bool:
    return one in (other, any_pad(other)) or other == any_pad(one)
