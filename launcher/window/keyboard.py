"""Names the keys that pyglet reports, on any layout, and pairs each release with its press."""

import sys
import unicodedata
from typing import NamedTuple

from pyglet.window import key

from launcher.contract.keys import KEYS, SIGNS
from launcher.ui.toolkit.layout import KeyboardLayout

Names = tuple[str, ...]  # one key may have several names: AZERTY's "Ampersand" is also "1"
# Borne's name for each of pyglet's, which is put in lower case and without underscores.
SPELLINGS = {name.lower(): name for name in KEYS}
SPELLINGS |= {"return": "Enter", "numenter": "Enter", "loption": "LAlt", "roption": "RAlt"}


def _labels_by_code(first_code: int, labels: str) -> dict[int, str]:
    """Number a row of labels from `first_code` on. A dot stands for a key to skip."""
    return {code: label for code, label in enumerate(labels, first_code) if label != "."}


# What a QWERTY keyboard has at each key code. Windows names its keys that way by itself.
X11_QWERTY = _labels_by_code(10, "1234567890....QWERTYUIOP....ASDFGHJKL.....ZXCVBNM") | {
    108: "RAlt"
}
MAC_QWERTY = _labels_by_code(0, "ASDFHGZXCV.BQWERYT123465.97.80.OU.IP.LJ.K....NM")
AZERTY_LETTERS = {"Q": "A", "W": "Z", "A": "Q", "Z": "W"}  # by what QWERTY has in their place
# A dead key types nothing at first, and puts an accent on the next letter. For each of X11's,
# here are two characters: the accent that it adds, and what it types by itself.
DEAD_KEYS = {
    0xFE50: "\u0300`", 0xFE51: "\u0301'", 0xFE52: "\u0302^", 0xFE53: "\u0303~",
    0xFE54: "\u0304¯", 0xFE55: "\u0306˘", 0xFE56: "\u0307˙", 0xFE57: '\u0308"',
    0xFE58: "\u030a°", 0xFE59: "\u030b˝", 0xFE5A: "\u030cˇ", 0xFE5B: "\u0327¸",
    0xFE5C: "\u0328˛",
}  # fmt: skip


class KeyStroke(NamedTuple):
    """What the system says of a key that goes down or up."""

    symbol: int | None  # pyglet's. It depends on Shift and the layout; macOS has none for é.
    code: int | None = None  # the physical key's number, if the system tells it
    plain_symbol: int | None = None  # its symbol without Shift, in the first layout


def name_of(symbol: int | None) -> str:
    """Return Borne's name for a symbol: pyglet's NUM_1 is "Num1". If it has none, return ""."""
    if symbol is None or not _has_pyglet_name(symbol):
        return ""
    return SPELLINGS.get(key.symbol_string(symbol).replace("_", "").lower(), "")


def _has_pyglet_name(symbol: int | None) -> bool:
    """Tell whether pyglet names a symbol. It only numbers the letters of other alphabets."""
    if symbol is None:
        return False
    spelt = key.symbol_string(symbol)
    return not (spelt.isdigit() or spelt.startswith("user_key"))


def names_of(stroke: KeyStroke) -> Names:
    """Return a key's names: its label, then what QWERTY has there if that is of use.

    The label comes first, so that a control on & is still on &, where that key is also 1.
    """
    label = name_of(stroke.symbol)
    names = [label, name_of(stroke.plain_symbol)]
    if stroke.symbol == key.NUM_ENTER:
        names.append("NumEnter")
    if stroke.symbol in (key.NUM_DELETE, key.NUM_SEPARATOR):  # without Num Lock, or as a comma
        names.append("NumDecimal")
    qwerty = MAC_QWERTY if sys.platform == "darwin" else X11_QWERTY
    qwerty_name = "" if stroke.code is None else qwerty.get(stroke.code, "")
    is_latin = _has_pyglet_name(stroke.symbol) or _has_pyglet_name(stroke.plain_symbol)
    is_greek_q = qwerty_name == "Q" and label == "Semicolon"  # the Greek layout has ; there
    if qwerty_name.isdigit() or not is_latin or is_greek_q:
        names.append(qwerty_name)
    distinct_names = tuple(dict.fromkeys(name for name in names if name))
    return distinct_names or ("",)


def layout_shown_by(stroke: KeyStroke) -> KeyboardLayout | None:
    """Tell the layout by one of the four keys whose letters AZERTY swaps. Others tell nothing."""
    qwerty = MAC_QWERTY if sys.platform == "darwin" else X11_QWERTY
    place = None if stroke.code is None else qwerty.get(stroke.code)
    if place not in AZERTY_LETTERS:
        return None
    return "azerty" if name_of(stroke.symbol) == AZERTY_LETTERS[place] else "qwerty"


class Keyboard:
    """Remembers the keys that are down, so that each goes up under the names that it had."""

    def __init__(self) -> None:
        self._held: dict[tuple[str, int | None], Names] = {}

    def press(self, stroke: KeyStroke) -> Names | None:
        """Note that a key goes down, and return its names. Return None if it is only repeating."""
        if stroke.code is not None and _identity(stroke) in self._held:
            return None
        names = self._held[_identity(stroke)] = names_of(stroke)
        return names

    def release(self, stroke: KeyStroke) -> list[Names]:
        """Note that a key goes up, and return the names of each key that this lets go of."""
        if _identity(stroke) in self._held:
            return [self._held.pop(_identity(stroke))]
        if stroke.code is not None or not _depends_on_layout(name_of(stroke.symbol)):
            return []
        # The layout has changed since the press, and nothing tells which key this was.
        # So we let go of every key that it may have been.
        suspects = [held for held, names in self._held.items() if _depends_on_layout(names[0])]
        return [self._held.pop(held) for held in suspects]

    def release_all(self) -> list[Names]:
        return [self._held.pop(held) for held in list(self._held)]


def _identity(stroke: KeyStroke) -> tuple[str, int | None]:
    """Tell a key from the others: by its code if there is one, since Shift changes its symbol."""
    return ("symbol", stroke.symbol) if stroke.code is None else ("code", stroke.code)


def _depends_on_layout(name: str) -> bool:
    return len(name) <= 1 or name in SIGNS  # a letter, a digit, a sign, or a key with no name


def with_accent(dead_key: int, text: str) -> str:
    """Return what a dead key and then this text type: ^ and e give "ê", but ~ and / give "~/"."""
    accent, alone = DEAD_KEYS[dead_key][0], DEAD_KEYS[dead_key][1]
    combined = unicodedata.normalize("NFC", text + accent)
    return combined if len(combined) == len(text) else alone + text.strip(" ")
