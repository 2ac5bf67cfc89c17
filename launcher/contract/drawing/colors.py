"""Turns a colour, as an author writes it, into red, green, blue and opacity."""

import re
from collections.abc import Sequence
from numbers import Real

from launcher.contract.translation import _

Color = str | tuple[int, ...]
RGBA = tuple[int, int, int, int]

NAMED = {
    "black": "#000000",
    "blue": "#0000ff",
    "brown": "#a52a2a",
    "cyan": "#00ffff",
    "gold": "#ffd700",
    "gray": "#808080",
    "green": "#008000",
    "grey": "#808080",
    "lime": "#00ff00",
    "magenta": "#ff00ff",
    "navy": "#000080",
    "orange": "#ffa500",
    "pink": "#ffc0cb",
    "purple": "#800080",
    "red": "#ff0000",
    "silver": "#c0c0c0",
    "teal": "#008080",
    "white": "#ffffff",
    "yellow": "#ffff00",
}


def rgba(color: Color) -> RGBA:
    """Convert a colour to four numbers from 0 to 255. Raise ValueError if it is no colour."""
    channels = _channels_in(color) if isinstance(color, str) else color
    if not (isinstance(channels, tuple) and _are_valid(channels)):
        message = _('{color} is not a colour: write "#f5b942", (245, 185, 66) or one of {names}')
        raise ValueError(message.format(color=repr(color), names=", ".join(NAMED)))
    if len(channels) == 3:
        channels = (*channels, 255)
    red, green, blue, opacity = map(int, channels)
    return red, green, blue, opacity


def _are_valid(channels: Sequence[float]) -> bool:
    """Tell whether these are three or four numbers on a scale from 0 to 255."""
    if len(channels) not in (3, 4) or not all(isinstance(value, Real) for value in channels):
        return False
    # (1.0, 0.5, 0.0) is orange in some other libraries, and would come out black here.
    are_fractions = max(channels) <= 1 and any(value % 1 for value in channels)
    return not are_fractions and all(0 <= value < 256 for value in channels)


def _channels_in(color: str) -> tuple[int, ...]:
    """Read a colour's name or its code. Any other text gives an empty tuple."""
    code = NAMED.get(color.lower(), color.lower())
    if re.fullmatch("#[0-9a-f]{3}", code):
        return tuple(int(digit * 2, 16) for digit in code[1:])  # "#f80" is short for "#ff8800"
    if re.fullmatch("#([0-9a-f]{2})+", code):
        return tuple(bytes.fromhex(code[1:]))
    return ()
