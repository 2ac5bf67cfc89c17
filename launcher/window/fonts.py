"""Fonts at their exact size in pixels."""

import gc
import sys
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

import pyglet.font
from pyglet.font.base import Font

from launcher.ui import text_fitting

FAMILY = {"win32": "Segoe UI", "darwin": "Helvetica Neue"}.get(sys.platform, "DejaVu Sans")


@lru_cache(maxsize=48)  # the menu and the three games use about 35
def font(pixels: int, bold: bool) -> Font:
    loaded = pyglet.font.load(FAMILY, pixels, weight="bold" if bold else "normal", dpi=72)
    loaded.texture_width = loaded.texture_height = max(128, 4 * pixels)  # pyglet's 512 is 1 MB
    if sys.platform == "linux":
        _share_face(loaded)
    return loaded


def _share_face(loaded: Any) -> None:
    """pyglet 2.1 opens the font's file anew for each size, and leaks some memory each time."""
    with suppress(AttributeError):  # these are its insides, and it works without this
        loaded._memory_faces._dict[FAMILY.lower(), loaded.weight, False] = loaded.face


def forget_fonts() -> None:
    """Each size holds a texture, which only the cycle collector gives back."""
    font.cache_clear()
    gc.collect()


def measure(text: str, pixels: int, bold: bool) -> float:
    glyphs, places = font(pixels, bold).get_glyphs(text)
    return sum(round(g.advance + p.x_advance) for g, p in zip(glyphs, places, strict=True))


def fit(
    text: str, pixels: int, bold: bool, width: float | None, most: int
) -> tuple[int, list[str]]:
    return text_fitting.fit(text, pixels, width, most, partial(measure, bold=bold))
