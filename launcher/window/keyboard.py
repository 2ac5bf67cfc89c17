"""Names the keys that pyglet reports, on any layout, and pairs each release with its press."""

import sys
import unicodedata
from string import digits
from typing import NamedTuple

from pyglet.window import key

from launcher.contract.keys import KEYS, SIGNS

Names = tuple[str, ...]  # of one key
SPELLINGS = {name.lower(): name for name in KEYS}
SPELLINGS |= {"return": "Enter", "numenter": "Enter", "loption": "LAlt", "roption": "RAlt"}


def _row(first_code: int, labels: str) -> dict[int, str]:
    return {code: label for code, label in enumerate(labels, first_code) if label != "."}


# What a QWERTY keyboard has at each key code. Windows names its keys that way by itself.
X11_PLACES = _row(10, "1234567890....QWERTYUIOP....ASDFGHJKL.....ZXCVBNM") | {108: "RAlt"}
MAC_PLACES = _row(0, "ASDFHGZXCV.BQWERYT123465.97.80.OU.IP.LJ.K....NM")
# X11's dead keys: the accent that each adds, and what it types by itself.
DEAD_KEYS = {
    0xFE50: "\u0300`", 0xFE51: "\u0301'", 0xFE52: "\u0302^", 0xFE53: "\u0303~",
    0xFE54: "\u0304¯", 0xFE55: "\u0306˘", 0xFE56: "\u0307˙", 0xFE57: '\u0308"',
    0xFE58: "\u030a°", 0xFE59: "\u030b˝", 0xFE5A: "\u030cˇ", 0xFE5B: "\u0327¸",
    0xFE5C: "\u0328˛",
}  # fmt: skip


class Stroke(NamedTuple):
    """What the system says of a key that goes down or up."""

    symbol: int | None  # pyglet's. It depends on Shift and the layout; macOS has none for é.
    code: int | None = None  # of the key itself, where the system tells
    plain_symbol: int | None = None  # without Shift, in the first layout


def name_of(symbol: int | None) -> str:
    """pyglet's NUM_1 is our Num1. A key without a name gives ""."""
    if symbol is None or not _is_known(symbol):
        return ""
    return SPELLINGS.get(key.symbol_string(symbol).replace("_", "").lower(), "")


def _is_known(symbol: int | None) -> bool:
    if symbol is None:
        return False
    spelt = key.symbol_string(symbol)
    return not (spelt.isdigit() or spelt.startswith("user_key"))


def names_of(stroke: Stroke) -> Names:
    """Its label comes first, so that a control on & is still on &, where that key is also 1."""
    names = [name_of(stroke.symbol), name_of(stroke.plain_symbol)]
    places = MAC_PLACES if sys.platform == "darwin" else X11_PLACES
    place = "" if stroke.code is None else places.get(stroke.code, "")
    is_latin = _is_known(stroke.symbol) or _is_known(stroke.plain_symbol)
    is_greek_q = (place, names[0]) == ("Q", "Semicolon")
    if place in digits or not is_latin or is_greek_q:
        names.append(place)
    return tuple(dict.fromkeys(filter(None, names))) or ("",)


class Keyboard:
    def __init__(self) -> None:
        self._held: dict[tuple[str, int | None], Names] = {}

    def press(self, stroke: Stroke) -> Names | None:
        """The key's names, or None if it is only repeating."""
        if stroke.code is not None and _identity(stroke) in self._held:
            return None
        names = self._held[_identity(stroke)] = names_of(stroke)
        return names

    def release(self, stroke: Stroke) -> list[Names]:
        """The keys that go up, by the names that they went down with."""
        gone = [one for one in self._held if one == _identity(stroke)]
        if not gone and stroke.code is None and _depends_on_layout(name_of(stroke.symbol)):
            # The layout has changed meanwhile, and nothing tells which key this was.
            gone = [one for one, names in self._held.items() if _depends_on_layout(names[0])]
        return [self._held.pop(one) for one in gone]

    def release_all(self) -> list[Names]:
        return [self._held.pop(one) for one in list(self._held)]


def _identity(stroke: Stroke) -> tuple[str, int | None]:
    return ("symbol", stroke.symbol) if stroke.code is None else ("code", stroke.code)


def _depends_on_layout(name: str) -> bool:
    return len(name) <= 1 or name in SIGNS  # a letter, a digit, a sign, or a key with no name


def with_accent(dead_key: int, text: str) -> str:
    """What a dead key and then this text type: ^ and e give ê, and ~ and / give both."""
    accent, alone = DEAD_KEYS[dead_key][0], DEAD_KEYS[dead_key][1]
    combined = unicodedata.normalize("NFC", text + accent)
    return combined if len(combined) == len(text) else alone + text.strip(" ")
