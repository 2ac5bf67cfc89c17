"""Loads fonts at their exact size in pixels, since scaled letters blur, and measures texts."""

import gc
import sys
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import pyglet.font
from pyglet import gl
from pyglet.font.base import Font

from launcher.ui.toolkit import text_fitting

FAMILY = {"win32": "Segoe UI", "darwin": "Helvetica Neue"}.get(sys.platform, "DejaVu Sans")


@lru_cache(maxsize=48)  # the menu and the three games use about 35
def font(pixels: int, bold: bool) -> Font:
    weight = "bold" if bold else "normal"
    family = _added_family(weight) if sys.platform == "linux" else FAMILY
    loaded = pyglet.font.load(family, pixels, weight=weight, dpi=72)
    loaded.texture_width = loaded.texture_height = max(128, 4 * pixels)  # pyglet's 512 is 1 MB
    # Turned and stretched letters would otherwise be jagged.
    loaded.texture_min_filter = loaded.texture_mag_filter = gl.GL_LINEAR
    return loaded


@cache
def _added_family(weight: str) -> str:
    """Find the system's font file, add it to pyglet's own, and return its family's name.

    All sizes then share it. A system's font is opened anew for each size, and leaks each time.
    """
    found: Any = pyglet.font.load(FAMILY, weight=weight)
    if hasattr(found, "filename"):  # else it comes from a file that has been added already
        pyglet.font.add_file(Path(found.filename).read_bytes())
    return str(found.name)


def forget_fonts() -> None:
    """Free the loaded fonts. Each holds a texture, which only the cycle collector gives back."""
    font.cache_clear()
    gc.collect()


def measure(text: str, pixels: int, bold: bool) -> float:
    """Return the width of a line of text, in a font of so many pixels."""
    glyphs, shifts = font(pixels, bold).get_glyphs(text)
    pairs = zip(glyphs, shifts, strict=True)
    return sum(round(glyph.advance + shift.x_advance) for glyph, shift in pairs)


def fit(
    text: str, pixels: int, bold: bool, width: float | None, most_lines: int, least: int = 0
) -> tuple[int, list[str]]:
    """Return the font size and the lines with which a text fits a width and a number of lines."""
    return text_fitting.fit(text, pixels, width, most_lines, partial(measure, bold=bold), least)
