"""Turns pictures into textures. pyglet's own decoders are not used."""

from collections import deque
from pathlib import Path
from weakref import WeakValueDictionary

from pyglet import gl, image

SMALL_SIDE = 256  # up to this many pixels, one texture serves for every size
KEPT_PIXELS = 32_000_000  # 170 MB with their mipmaps

# A texture lasts while it is among the latest, or while the painter holds it for a frame.
_textures: WeakValueDictionary[tuple[Path, int, int, int], image.Texture] = WeakValueDictionary()
_latest: deque[image.Texture] = deque(maxlen=4096)


def texture_of(path: Path, changed: int, width: int, height: int) -> image.Texture:
    """Fine enough for this many pixels. In powers of two, so that a zoom seldom needs another."""
    width, height = (1 << (max(side, SMALL_SIDE) - 1).bit_length() for side in (width, height))
    texture = _textures.get((path, changed, width, height))
    if texture is None:
        texture = _textures[path, changed, width, height] = _new_texture(path, width, height)
        _latest.append(texture)
        while sum(one.width * one.height for one in _latest) > KEPT_PIXELS:
            _latest.popleft()
    return texture


def _new_texture(path: Path, width: int, height: int) -> image.Texture:
    from launcher.contract.drawing.picture_file import pixels_of

    largest = image.get_max_texture_size()
    width, height, pixels = pixels_of(path, min(width, largest), min(height, largest))
    texture = image.Texture.create(width, height, min_filter=gl.GL_LINEAR_MIPMAP_LINEAR)
    texture.blit_into(image.ImageData(width, height, "RGBA", pixels), 0, 0, 0)
    for direction in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):  # or the opposite edge shows
        gl.glTexParameteri(gl.GL_TEXTURE_2D, direction, gl.GL_CLAMP_TO_EDGE)
    gl.glGenerateMipmap(gl.GL_TEXTURE_2D)  # smaller copies, without which a photo would sparkle
    return texture
