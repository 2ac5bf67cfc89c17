"""`keys`, `mouse`, `keymods` and `keyboard`. The numbers are SDL's, as in Pygame Zero."""

from enum import IntEnum
from string import ascii_lowercase, digits, punctuation
from typing import Any

from launcher import _

from ..errors import ScriptError, nearest, with_suggestion

NO_CHARACTER = 1 << 30  # added to the number of a key that types nothing
# The names of the keys for the signs in `string.punctuation`, up to the backquote.
SIGNS = """EXCLAIM QUOTEDBL HASH DOLLAR PERCENT AMPERSAND QUOTE LEFTPAREN RIGHTPAREN ASTERISK PLUS
    COMMA MINUS PERIOD SLASH COLON SEMICOLON LESS EQUALS GREATER QUESTION AT LEFTBRACKET BACKSLASH
    RIGHTBRACKET CARET UNDERSCORE BACKQUOTE"""
# A key that types a character has that character's number.
CHARACTERS = {
    **{letter.upper(): letter for letter in ascii_lowercase},
    **{f"K_{digit}": digit for digit in digits},
    **dict(zip(SIGNS.split(), punctuation, strict=False)),
    **{"SPACE": " ", "BACKSPACE": "\b", "TAB": "\t", "RETURN": "\r"},
    **{"ESCAPE": "\x1b", "DELETE": "\x7f", "UNKNOWN": "\0"},
}
# The other keys come in runs, each of which is numbered from its first key on.
RUNS = {
    57: "CAPSLOCK F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 PRINTSCREEN SCROLLLOCK PAUSE INSERT HOME",
    75: "PAGEUP",
    77: "END PAGEDOWN RIGHT LEFT DOWN UP NUMLOCKCLEAR KP_DIVIDE KP_MULTIPLY KP_MINUS KP_PLUS",
    88: "KP_ENTER KP_1 KP_2 KP_3 KP_4 KP_5 KP_6 KP_7 KP_8 KP_9 KP_0 KP_PERIOD",
    102: "POWER KP_EQUALS F13 F14 F15",
    117: "HELP MENU",
    154: "SYSREQ",
    156: "CLEAR",
    180: "CURRENCYUNIT CURRENCYSUBUNIT",
    224: "LCTRL LSHIFT LALT LGUI RCTRL RSHIFT RALT RGUI",
    257: "MODE",
}
SYNONYMS = {
    **{f"KP{digit}": f"KP_{digit}" for digit in digits},
    "NUMLOCK": "NUMLOCKCLEAR",
    "SCROLLOCK": "SCROLLLOCK",
    "PRINT": "PRINTSCREEN",
    "BREAK": "PAUSE",
    "LMETA": "LGUI",
    "RMETA": "RGUI",
    "LSUPER": "LGUI",
    "RSUPER": "RGUI",
    "EURO": "CURRENCYUNIT",
}
NUMBERS = {name: ord(character) for name, character in CHARACTERS.items()} | {
    name: NO_CHARACTER + number
    for first, run in RUNS.items()
    for number, name in enumerate(run.split(), first)
}
NUMBERS |= {synonym: NUMBERS[name] for synonym, name in SYNONYMS.items()}
MODIFIERS = {
    "LSHIFT": 1,
    "RSHIFT": 2,
    "LCTRL": 64,
    "RCTRL": 128,
    "LALT": 256,
    "RALT": 512,
    "LGUI": 1024,
    "RGUI": 2048,
}
BOTH_SIDES = {"SHIFT": 3, "CTRL": 192, "ALT": 768, "GUI": 3072, "META": 3072}

_new_enum: Any = IntEnum  # mypy cannot follow an enum whose members are computed
keys = _new_enum("keys", NUMBERS)
mouse = _new_enum("mouse", "LEFT MIDDLE RIGHT WHEEL_UP WHEEL_DOWN")
keymods = _new_enum(
    "keymods",
    dict(NONE=0, **MODIFIERS, LMETA=1024, RMETA=2048, NUM=4096, CAPS=8192, MODE=16384) | BOTH_SIDES,
)
# pygame spells them K_LEFT, K_a and K_1.
PYGAME_KEYS = {
    f"K_{name.lower() if len(name) == 1 else name.removeprefix('K_')}": keys[name]
    for name in NUMBERS
}
# `keyboard` takes any letter case, and "enter". In `keyboard["1"]`, the K_ may be left out.
KEY_NAMED = {name.lower(): keys[name] for name in NUMBERS} | {"enter": keys.RETURN}
KEY_NAMED |= {digit: keys[f"K_{digit}"] for digit in digits}
KEY_TYPING = {character: keys[name] for name, character in CHARACTERS.items()}


class Keyboard:
    """The keys that are held: `keyboard.left` or `keyboard[keys.LEFT]`."""

    def __init__(self) -> None:
        self._pressed: set[int] = set()

    def __getattr__(self, name: str) -> bool:
        if name.startswith("_"):
            raise AttributeError(name)
        return self[name]

    def __getitem__(self, key: str | int) -> bool:
        if not isinstance(key, str):
            return key in self._pressed
        if key.lower() not in KEY_NAMED:
            message = _("There is no key “{name}”.").format(name=key)
            if not nearest(key, KEY_NAMED):
                message += " " + _("Keys have English names, such as left, up and space.")
            raise ScriptError(with_suggestion(message, key, KEY_NAMED))
        return KEY_NAMED[key.lower()] in self._pressed

    def __repr__(self) -> str:
        return f"<keyboard {sorted(keys(key).name for key in self._pressed)}>"


def modifiers_held(keyboard: Keyboard) -> int:
    """Give the `mod` of a key's hook: a sum of `keymods`."""
    return sum(bit for name, bit in MODIFIERS.items() if keyboard[keys[name]])


def character_of(key: int, modifiers: int) -> str:
    """Give the `unicode` of a key's hook: what the key types, if anything."""
    if key >= NO_CHARACTER:
        return ""
    return chr(key).upper() if modifiers & keymods.SHIFT else chr(key)


class Pointer:
    """Where the mouse is, with y downwards, and which of its buttons are held."""

    def __init__(self) -> None:
        self.pos = (0, 0)
        self.buttons: set[int] = set()
