"""Fonts at their exact size in pixels, and text wrapped and shrunk to fit."""

import gc
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

import pyglet.font

FAMILY = {"win32": "Segoe UI", "darwin": "Helvetica Neue"}.get(sys.platform, "DejaVu Sans")
SHRINK_AT_MOST = 0.65  # beyond this, a text is cut short instead
LONGEST_TEXT = 2000


def find_family() -> None:
    """The first look-up makes the system read its list of fonts. It needs no window yet."""
    pyglet.font.have_font(FAMILY)


@lru_cache(maxsize=24)
def font(pixels: int, bold: bool) -> Any:
    loaded: Any = pyglet.font.load(FAMILY, pixels, weight="bold" if bold else "normal", dpi=72)
    loaded.texture_width = loaded.texture_height = max(128, 4 * pixels)  # pyglet's 512 is 1 MB
    if sys.platform == "linux":
        _lighten_freetype(loaded)
    return loaded


def _lighten_freetype(loaded: Any) -> None:
    """Two shortcuts through the inside of pyglet 2.1, which works without them."""
    with suppress(AttributeError):
        loaded.glyph_renderer_class._expand_to_rgba = staticmethod(_white_with_opacity)
        # It would open the font's file anew for each size, and leak some memory each time.
        loaded._memory_faces._dict[FAMILY.lower(), loaded.weight, False] = loaded.face


def _white_with_opacity(grey: bytes, *_formats: str) -> bytes:
    """Stands in for a loop over every pixel of every letter, in pyglet's FreeType renderer."""
    pixels = bytearray(b"\xff" * 4 * len(grey))
    pixels[3::4] = bytes(grey)
    return bytes(pixels)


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
    """The font size and the lines with which a text fits a width and a number of lines."""
    text = text[:LONGEST_TEXT]
    if width is None:
        return pixels, text.split("\n")
    size, smallest = pixels, max(1, round(pixels * SHRINK_AT_MOST))

    def estimate(line: str) -> bool:  # spares loading every size on the way down
        return measure(line, pixels, bold) * size / pixels <= width

    def fits(line: str) -> bool:
        return measure(line, size, bold) <= width

    while size > smallest and (len(_wrap(text, estimate)) > most or len(_wrap(text, fits)) > most):
        size -= 1
    lines = _wrap(text, fits)
    if len(lines) > most:
        lines = [*lines[: int(most) - 1], lines[int(most) - 1][:-2] + "…"]
    return size, lines


def _wrap(text: str, fits: Callable[[str], bool]) -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        if fits(paragraph):
            lines.append(paragraph)
            continue
        line = ""
        for word in paragraph.split(" "):
            if line and fits(f"{line} {word}"):
                line += " " + word
                continue
            lines += [line] if line else []
            line = ""
            for letter in [word] if fits(word) else word:  # a long path is cut anywhere
                if line and not fits(line + letter):
                    lines.append(line)
                    line = ""
                line += letter
        lines.append(line)
    return lines
