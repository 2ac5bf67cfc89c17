"""Colours as a program writes them, and `pygame.Color`."""

import colorsys
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from launcher import _

from ..errors import ScriptError, with_suggestion
from .color_names import CODES

RGBA = tuple[int, int, int, int]
BLACK, WHITE = (0, 0, 0, 255), (255, 255, 255, 255)


def rgba(color: Any) -> RGBA:
    """Read a name, a code such as "#ff8000", or three or four numbers from 0 to 255."""
    try:
        return _read(color if isinstance(color, str | tuple | int) else tuple(color))
    except (TypeError, ValueError, OverflowError):
        message = _(
            '{color} is not a colour: write a name such as "orange", '
            "or three numbers from 0 to 255 such as (255, 128, 0)."
        ).format(color=repr(color))
        names = CODES if isinstance(color, str) else ()
        raise ScriptError(with_suggestion(message, str(color), names)) from None


def mixed(first: RGBA, second: RGBA, share: float) -> RGBA:
    """Give the colour that is so far from one to another, from 0 to 1."""
    pairs = zip(first, second, strict=True)
    return rgba(tuple(int(start + (end - start) * share + 0.5) for start, end in pairs))


@lru_cache(maxsize=1024)
def _read(color: str | int | tuple[Any, ...]) -> RGBA:
    if isinstance(color, int):
        color = tuple(color.to_bytes(3 if color <= 0xFFFFFF else 4))
    elif isinstance(color, str):
        name = color.replace(" ", "").lower()
        code = re.fullmatch("(?:#|0x)(.*)", name)
        color = tuple(bytes.fromhex(code[1] if code else CODES.get(name, "")))
    if not all(-1 < number < 256 for number in color):
        raise ValueError(color)
    red, green, blue, alpha = map(int, (*color, 255) if len(color) == 3 else color)
    return red, green, blue, alpha


class Color:
    """`pygame.Color`: a colour that can be changed, and that serves as four numbers."""

    def __init__(self, *color: Any) -> None:
        self.update(*color)

    def update(self, *color: Any) -> None:
        self.r, self.g, self.b, self.a = rgba(color[0] if len(color) == 1 else color)

    def __iter__(self) -> Iterator[int]:
        return iter((self.r, self.g, self.b, self.a))

    def __len__(self) -> int:
        return 4

    def __getitem__(self, index: Any) -> Any:
        return tuple(self)[index]

    def __setitem__(self, index: int, value: int) -> None:
        setattr(self, "rgba"[index], value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Color | tuple) and tuple(self) in (tuple(other), (*other, 255))

    def __repr__(self) -> str:
        return repr(tuple(self))

    def __add__(self, other: "Color") -> "Color":
        return Color([min(255, mine + its) for mine, its in zip(self, other, strict=True)])

    def __sub__(self, other: "Color") -> "Color":
        return Color([max(0, mine - its) for mine, its in zip(self, other, strict=True)])

    def lerp(self, color: Any, amount: float) -> "Color":
        return Color(mixed(rgba(self), rgba(color), amount))

    def normalize(self) -> tuple[float, ...]:
        return tuple(number / 255 for number in self)

    @property
    def hsva(self) -> tuple[float, float, float, float]:
        hue, saturation, value = colorsys.rgb_to_hsv(*self.normalize()[:3])
        return hue * 360, saturation * 100, value * 100, self.a / 255 * 100

    @hsva.setter
    def hsva(self, numbers: tuple[float, ...]) -> None:
        hue, saturation, value, alpha = (*numbers, 100)[:4]
        shares = colorsys.hsv_to_rgb(hue / 360, saturation / 100, value / 100)
        self.update([share * 255 for share in (*shares, alpha / 100)])

    @property
    def hsla(self) -> tuple[float, float, float, float]:
        hue, lightness, saturation = colorsys.rgb_to_hls(*self.normalize()[:3])
        return hue * 360, saturation * 100, lightness * 100, self.a / 255 * 100

    @hsla.setter
    def hsla(self, numbers: tuple[float, ...]) -> None:
        hue, saturation, lightness, alpha = (*numbers, 100)[:4]
        shares = colorsys.hls_to_rgb(hue / 360, lightness / 100, saturation / 100)
        self.update([share * 255 for share in (*shares, alpha / 100)])
