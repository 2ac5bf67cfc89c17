"""Puts pictures and letters in textures. Small ones share one, so that one call paints them all."""

import math
from contextlib import suppress

from pyglet import image
from pyglet.image.atlas import AllocatorException, TextureAtlas

from launcher.contract.drawing.pictures import Picture
from launcher.contract.drawing.shapes import Font

SMALL_SIDE = 256  # in pixels: a picture with a longer side gets a texture of its own
LARGEST_SHARED_SIDE = 1024  # in pixels: the texture that small pictures share grows up to this
KEPT_PIXELS = 32_000_000  # 128 MB: above this, pictures that are not on screen are dropped


class Textures:
    """The pictures, and letters of plugins' fonts, that the graphics card holds."""

    def __init__(self) -> None:
        # By the arguments that made each. The one that was used last comes last.
        self._regions: dict[tuple[object, ...], image.TextureRegion] = {}
        self._shared: TextureAtlas | None = None
        self.shared_side = SMALL_SIDE
        self._pixels = 0

    def region_of(self, picture: Picture, x_scale: float, y_scale: float) -> image.TextureRegion:
        """Find or load a picture, at the resolution that suits drawing it at this scale.

        With too few pixels it would blur, and with too many it would sparkle.
        """
        key = picture, _reduced_side(picture.width, x_scale), _reduced_side(picture.height, y_scale)
        region = self._regions.pop(key, None) or self._new_picture(*key)
        self._regions[key] = region  # it is now last in the order
        return region

    def region_of_letter(
        self, font: Font, letter: str, size: int, bold: bool
    ) -> image.TextureRegion:
        """Find or draw a letter. The region's anchor is where it starts, on the baseline."""
        key = font, letter, size, bold
        region = self._regions.pop(key, None) or self._new_letter(*key)
        self._regions[key] = region
        return region

    def tidy(self, on_screen: set[image.Texture | None]) -> None:
        """If too many pixels are held, drop the pictures that have been unused for longest."""
        if self._pixels <= KEPT_PIXELS:
            return
        for key, region in list(self._regions.items()):
            if self._pixels > KEPT_PIXELS and region.owner not in on_screen:
                del self._regions[key]
                self._pixels -= region.width * region.height

    def _new_picture(self, picture: Picture, width: int, height: int) -> image.TextureRegion:
        from launcher.contract.drawing.picture_file import texture_pixels

        largest = image.get_max_texture_size()
        width, height, data = texture_pixels(
            picture.path, min(width, largest), min(height, largest)
        )
        return self._new_region(width, height, data)

    def _new_letter(self, font: Font, letter: str, size: int, bold: bool) -> image.TextureRegion:
        from launcher.contract.drawing.font_file import draw_letter

        drawn = draw_letter(font, letter, size, bold)
        region = self._new_region(drawn.width, drawn.height, drawn.pixels)
        region.anchor_x, region.anchor_y = -drawn.left, -drawn.bottom
        return region

    def _new_region(self, width: int, height: int, data: bytes) -> image.TextureRegion:
        pixels = image.ImageData(width, height, "RGBA", data)
        self._pixels += width * height
        if max(width, height) > SMALL_SIDE:
            return TextureAtlas(width, height).add(pixels)
        while True:
            self._shared = self._shared or TextureAtlas(self.shared_side, self.shared_side)
            with suppress(AllocatorException):  # it is full
                return self._shared.add(pixels)
            can_grow = self.shared_side < LARGEST_SHARED_SIDE
            self._shared = self._grown(self._shared) if can_grow else None

    def _grown(self, full: TextureAtlas) -> TextureAtlas:
        """Copy the shared texture into a corner of one that is twice as wide and as high."""
        self.shared_side *= 2
        larger = TextureAtlas(self.shared_side, self.shared_side)
        corner = larger.add(full.texture.get_image_data())
        for key, old in self._regions.items():
            if old.owner is full.texture:
                new = self._regions[key] = corner.get_region(old.x, old.y, old.width, old.height)
                new.anchor_x, new.anchor_y = old.anchor_x, old.anchor_y
        return larger


def _reduced_side(pixels: int, scale: float) -> int:
    """Halve a picture's side as often as this scale allows.

    Going by halves means that a change of zoom seldom needs a new texture.
    """
    halvings = max(0, math.floor(-math.log2(max(scale, 1 / pixels))))
    return math.ceil(pixels / 2.0**halvings)
