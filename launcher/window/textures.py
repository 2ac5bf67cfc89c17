"""Puts pictures in textures. Small ones share one, so that a single call can paint them all."""

import math
from contextlib import suppress

from pyglet import image
from pyglet.image.atlas import AllocatorException, TextureAtlas

from launcher.contract.drawing.pictures import Picture

SMALL_SIDE, SHARED_SIDE = 256, 768  # in pixels
KEPT_PIXELS = 32_000_000  # 128 MB, beyond what is on screen


class Textures:
    def __init__(self) -> None:
        self._regions: dict[tuple[Picture, int, int], image.TextureRegion] = {}  # last used, last
        self._shared: TextureAtlas | None = None
        self._pixels = 0

    def region_of(self, picture: Picture, across: float, up: float) -> image.TextureRegion:
        """Fine enough to be enlarged by these factors, and not so fine that it would sparkle."""
        key = picture, _side(picture.width, across), _side(picture.height, up)
        region = self._regions.pop(key, None) or self._new_region(*key)
        self._regions[key] = region
        return region

    def tidy(self, on_screen: set[image.Texture | None]) -> None:
        """Give back those that have not been used for longest."""
        if self._pixels <= KEPT_PIXELS:
            return
        for key, region in list(self._regions.items()):
            if self._pixels > KEPT_PIXELS and region.owner not in on_screen:
                del self._regions[key]
                self._pixels -= region.width * region.height

    def _new_region(self, picture: Picture, width: int, height: int) -> image.TextureRegion:
        from launcher.contract.drawing.picture_file import pixels_of

        largest = image.get_max_texture_size()
        width, height, data = pixels_of(picture.path, min(width, largest), min(height, largest))
        pixels = image.ImageData(width, height, "RGBA", data)
        self._pixels += width * height
        if max(width, height) > SMALL_SIDE:
            return TextureAtlas(width, height).add(pixels)
        with suppress(AllocatorException):  # it is full
            if self._shared:
                return self._shared.add(pixels)
        self._shared = TextureAtlas(SHARED_SIDE, SHARED_SIDE)
        return self._shared.add(pixels)


def _side(pixels: int, factor: float) -> int:
    """The picture's own, halved as often as it can be: a zoom seldom needs another."""
    halvings = max(0, math.floor(-math.log2(max(factor, 1 / pixels))))
    return math.ceil(pixels / 2.0**halvings)
