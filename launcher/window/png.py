"""Loads pictures. On Linux pyglet's quick decoder is slow to start, so it waits for the first."""

import importlib
import sys
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

GDK = "pyglet.image.codecs.gdkpixbuf2"


def import_pyglet_image() -> None:
    """Without GDK: None in sys.modules makes an import fail, which pyglet allows for."""
    if GDK not in sys.modules:
        sys.modules[GDK] = None  # type: ignore[assignment]
        try:
            importlib.import_module("pyglet.image")
        finally:
            del sys.modules[GDK]


@lru_cache(maxsize=128)
def texture_of(path: Path, _changed: int) -> Any:
    import pyglet.image

    decoder = None
    if sys.platform == "linux":
        with suppress(ImportError):
            decoder = importlib.import_module(GDK).get_decoders()[0]
    return pyglet.image.load(str(path), decoder=decoder).get_texture()
