"""Colours as authors write them, turned into red, green, blue and opacity."""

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
    parts = _from_text(color) if isinstance(color, str) else color
    if not (isinstance(parts, tuple) and len(parts) in (3, 4) and _in_range(parts)):
        message = _('{color} is not a colour: write "#f5b942", (245, 185, 66) or one of {names}')
        raise ValueError(message.format(color=repr(color), names=", ".join(NAMED)))
    red, green, blue, opacity = map(int, (*parts, 255)[:4])
    return red, green, blue, opacity


def _in_range(parts: Sequence[float]) -> bool:
    """(1.0, 0.5, 0.0) is another library's orange, and would come out black."""
    if not all(isinstance(part, Real) for part in parts):
        return False
    shares = max(parts) <= 1 and any(part % 1 for part in parts)
    return all(0 <= part < 256 for part in parts) and not shares


def _from_text(color: str) -> tuple[int, ...]:
    code = NAMED.get(color.lower(), color.lower())
    if re.fullmatch("#[0-9a-f]{3}", code):
        return tuple(17 * int(digit, 16) for digit in code[1:])
    if re.fullmatch("#([0-9a-f]{2})+", code):
        return tuple(bytes.fromhex(code[1:]))
    return ()
