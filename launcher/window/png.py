"""Turns pictures into textures. pyglet's own decoders are not used."""

import importlib
import sys
from collections import deque
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

SLOW_IMPORTS = ("pyglet.image.codecs.gdkpixbuf2", "PIL")
SMALL_SIDE = 256  # up to this many pixels, one texture serves for every size
KEPT_PIXELS = 32_000_000  # 170 MB with their mipmaps

# A texture lasts while it is among the latest, or while the painter holds it for a frame.
_textures: WeakValueDictionary[tuple[Path, int, int, int], Any] = WeakValueDictionary()
_latest: deque[Any] = deque(maxlen=4096)


def import_pyglet_image() -> None:
    """Without GDK or Pillow: None in sys.modules makes an import fail, which pyglet allows for."""
    kept_out = [name for name in SLOW_IMPORTS if name not in sys.modules]
    sys.modules.update(dict.fromkeys(kept_out))  # type: ignore[arg-type]
    try:
        importlib.import_module("pyglet.image")
        importlib.import_module("pyglet.font")  # it looks for Pillow too
    finally:
        for name in kept_out:
            del sys.modules[name]


def texture_of(path: Path, changed: int, width: int, height: int) -> Any:
    """Fine enough for this many pixels. In powers of two, so that a zoom seldom needs another."""
    width, height = (1 << (max(side, SMALL_SIDE) - 1).bit_length() for side in (width, height))
    texture = _textures.get((path, changed, width, height))
    if texture is None:
        texture = _textures[path, changed, width, height] = _new_texture(path, width, height)
        _latest.append(texture)
        while sum(one.width * one.height for one in _latest) > KEPT_PIXELS:
            _latest.popleft()
    return texture


def _new_texture(path: Path, width: int, height: int) -> Any:
    from pyglet import gl, image

    from launcher.contract.decoding import pixels_of

    largest = image.get_max_texture_size()
    width, height, pixels = pixels_of(path, min(width, largest), min(height, largest))
    texture = image.Texture.create(width, height, min_filter=gl.GL_LINEAR_MIPMAP_LINEAR)
    texture.blit_into(image.ImageData(width, height, "RGBA", pixels), 0, 0, 0)
    for direction in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):  # or the opposite edge shows
        gl.glTexParameteri(gl.GL_TEXTURE_2D, direction, gl.GL_CLAMP_TO_EDGE)
    gl.glGenerateMipmap(gl.GL_TEXTURE_2D)  # smaller copies, without which a photo would sparkle
    return texture
