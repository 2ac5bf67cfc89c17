"""Keys, pad buttons and gestures as the screens name them."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from launcher.contract.keys import KEYS, is_pad
from launcher.contract.translation import Phrase, _
from launcher.host.bindings import Binding
from launcher.ui.toolkit.focus import DIRECTIONS
from launcher.ui.toolkit.layout import KeyboardLayout

SWAPPED_LETTERS = ({"W", "Z"}, {"A", "Q"})  # AZERTY has each where QWERTY has the other
SIGNS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓"}
SIGNS |= {"dpleft": "←", "dpright": "→", "dpup": "↑", "dpdown": "↓"}
SIGNS |= {"leftshoulder": "LB", "rightshoulder": "RB", "lefttrigger": "LT", "righttrigger": "RT"}
SIGNS |= {"leftstick": "L3", "rightstick": "R3"}
SIGNS |= {"Add": "+", "Subtract": "−", "Multiply": "×", "Divide": "÷"}  # of the number pad
SIGNS |= {"Decimal": "."}
WORDS = {
    "Space": Phrase("Space"),
    "Enter": Phrase("Enter"),
    "Escape": Phrase("Esc"),
    "Backspace": Phrase("Backspace"),
    "Delete": Phrase("Delete"),
    "LShift": Phrase("Left Shift"),
    "RShift": Phrase("Right Shift"),
    "LCtrl": Phrase("Left Ctrl"),
    "RCtrl": Phrase("Right Ctrl"),
    "Tab": Phrase("Tab"),
    "Insert": Phrase("Insert"),
    "Home": Phrase("Home"),
    "End": Phrase("End"),
    "PageUp": Phrase("Page Up"),
    "PageDown": Phrase("Page Down"),
    "LAlt": Phrase("Left Alt"),
    "RAlt": Phrase("Right Alt"),
    "CapsLock": Phrase("Caps Lock"),
    "WheelUp": Phrase("Wheel up"),
    "WheelDown": Phrase("Wheel down"),
    "Comma": Phrase("Comma"),
    "Period": Phrase("Period"),
    "Semicolon": Phrase("Semicolon"),
    "Colon": Phrase("Colon"),
    "Exclamation": Phrase("Exclamation mark"),
    "Slash": Phrase("Slash"),
    "Backslash": Phrase("Backslash"),
    "Minus": Phrase("Minus"),
    "Plus": Phrase("Plus"),
    "Equal": Phrase("Equals"),
    "Apostrophe": Phrase("Apostrophe"),
    "DoubleQuote": Phrase("Double quote"),
    "Grave": Phrase("Backtick"),
    "BracketLeft": Phrase("Left bracket"),
    "BracketRight": Phrase("Right bracket"),
    "ParenLeft": Phrase("Left parenthesis"),
    "ParenRight": Phrase("Right parenthesis"),
    "Ampersand": Phrase("Ampersand"),
    "Underscore": Phrase("Underscore"),
    "Asterisk": Phrase("Asterisk"),
    "Dollar": Phrase("Dollar"),
    "Less": Phrase("Less than"),
}


def key_label(key: str) -> str:
    if is_pad(key):
        pad, _colon, button = key.partition(":")
        words = [_("Pad"), pad.removeprefix("Pad"), SIGNS.get(button, button.title())]
        return " ".join(filter(None, words))
    if key.startswith("Num"):
        name = key.removeprefix("Num")
        return _("Num {key}").format(key=key_label(name))
    return SIGNS.get(key) or str(WORDS.get(key, key))


def gesture_label(gesture: str) -> str:
    """Name a gesture, such as "drag left"."""
    taps = {"tap": _("Tap"), "tap left": _("Tap the left"), "tap right": _("Tap the right")}
    strokes = {"swipe": _("Swipe"), "drag": _("Drag"), "flick": _("Flick")}
    kind, _space, direction = gesture.partition(" ")
    return taps.get(gesture) or f"{strokes[kind]} {SIGNS[direction.title()]}"


def action_label(binding: Binding) -> str:
    """Name an action. One whose label is its own key, such as "LShift", is worded as that key."""
    label = binding.label
    is_its_key = label in binding.part.controls.get(binding.action, ()) and label in KEYS
    return key_label(label) if is_its_key and label not in DIRECTIONS else label


def device_label(device: str, is_shared: bool = False) -> str:
    """Name a pad or a key set. A keyboard that is not shared is just "Keyboard"."""
    sets = {
        "left": _("Keys on the left"),
        "arrows": _("Arrow keys"),
        "middle": _("Keys in the middle"),
        "numpad": _("Number pad"),
    }
    if device not in sets:
        return f"{_('Pad')} {device.removeprefix('Pad')}"
    return sets[device] if is_shared else _("Keyboard")


def keys_label(keys: Iterable[str], pad: bool = False, most: int = 3) -> str:
    """Name those of these keys that are the keyboard's or, with `pad`, those that are a pad's."""
    return " / ".join([key_label(key) for key in keys if is_pad(key) == pad][:most]) or "–"


def keys_on(keyboard: KeyboardLayout | None, keys: Sequence[str]) -> list[str]:
    """Keep the keys that are meant for this keyboard, or all of them if it is not known.

    W then Z stand for one key, as QWERTY and then AZERTY name it. So do Z then W, and A with Q.
    """
    pairs = [pair for pair in pairwise(dict.fromkeys(keys)) if set(pair) in SWAPPED_LETTERS]
    elsewhere = [qwerty if keyboard == "azerty" else azerty for qwerty, azerty in pairs]
    return [key for key in keys if keyboard is None or key not in elsewhere]


def pointer_lines(bindings: Sequence[Binding]) -> list[tuple[str, str]]:
    """Say how to point and to click: with the mouse, or with keys that the game has left free."""

    def ways(*keys: str) -> str:
        free = [key for key in keys if not any(binding.uses(key) for binding in bindings)]
        return " / ".join(filter(None, [_("Mouse"), " ".join(map(key_label, free))]))

    return [(_("Point"), ways(*DIRECTIONS)), (_("Click"), ways("Enter"))]
