"""Keys and pad buttons as the screens name them."""

from collections.abc import Iterable, Sequence

from launcher.contract.keys import is_pad
from launcher.contract.translation import _
from launcher.host.bindings import Binding
from launcher.ui.focus import DIRECTIONS

SIGNS = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓"}
SIGNS |= {"dpleft": "←", "dpright": "→", "dpup": "↑", "dpdown": "↓"}
SIGNS |= {"leftshoulder": "LB", "rightshoulder": "RB", "lefttrigger": "LT", "righttrigger": "RT"}
SIGNS |= {"leftstick": "L3", "rightstick": "R3"}


def key_label(key: str) -> str:
    if is_pad(key):
        pad, _colon, button = key.partition(":")
        return " ".join(filter(None, [_("Pad"), pad[3:], SIGNS.get(button, button.title())]))
    words = {
        "Space": _("Space"),
        "Enter": _("Enter"),
        "Escape": _("Esc"),
        "Backspace": _("Backspace"),
        "Delete": _("Delete"),
        "LShift": _("Left Shift"),
        "RShift": _("Right Shift"),
        "LCtrl": _("Left Ctrl"),
        "RCtrl": _("Right Ctrl"),
    }
    return SIGNS.get(key) or words.get(key, key)


def keys_label(keys: Iterable[str], pad: bool = False, most: int = 3) -> str:
    """The keys of the keyboard, or those of the pad."""
    return " / ".join([key_label(key) for key in keys if is_pad(key) == pad][:most]) or "–"


def pointer_label(bindings: Sequence[Binding]) -> str:
    """The mouse, and the arrows that the game has left free."""
    free = [arrow for arrow in DIRECTIONS if not any(one.uses(arrow) for one in bindings)]
    arrows = " ".join(map(key_label, free))
    return f"{_('Mouse')} / {arrows}" if free else _("Mouse")
