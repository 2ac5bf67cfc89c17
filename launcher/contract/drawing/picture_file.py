"""Decodes picture files with Pillow. That is slow to load, so import this only when needed."""

import warnings
from io import BytesIO
from pathlib import Path

from PIL import ExifTags, Image, ImageOps, ImageStat, UnidentifiedImageError

from launcher.contract.drawing.picture_limits import (
    LONGEST_SIDE,
    MOST_MEGABYTES,
    MOST_MEGAPIXELS,
    not_a_picture,
    too_large,
)
from launcher.contract.translation import _

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
QUARTER_TURNS = (5, 6, 7, 8)  # the orientations of a photo that is stored on its side
PNG_DEPTH_OFFSET = 24  # the byte of a PNG file that says how many bits each channel has


def decode(path: Path, width: int = 1, height: int = 1) -> Image.Image:
    """Read a picture, upright and in RGBA. Raise a ValueError that says why if it cannot be.

    A JPEG is quicker to read at a smaller size, so it may come shrunk, but not below this size.
    """
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            return _read(path, max(width, height))
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large(path) from None
    except UnidentifiedImageError:
        raise not_a_picture(path) from None
    except Exception as error:  # each format has errors of its own
        text = _("The picture “{file}” cannot be read: {reason}")
        raise ValueError(text.format(file=path.name, reason=str(error) or repr(error))) from error


def measures_of(path: Path) -> tuple[int, int, tuple[int, int]]:
    """Return a picture's width, its height, and its lowest and average opacity.

    All of it is decoded, so that any damage shows. A JPEG is opaque, so it may be read small.
    """
    picture = decode(path)
    width, height = picture.info["full size"]
    opacity = ImageStat.Stat(picture.getchannel("A"))
    return width, height, (opacity.extrema[0][0], int(opacity.mean[0]))


def texture_pixels(path: Path, width: int, height: int) -> tuple[int, int, bytes]:
    """Return a picture's width, height and bytes for OpenGL, shrunk to at most this size.

    The bottom row comes first, and each colour is multiplied by its opacity.
    """
    picture = decode(path, width, height).convert("RGBa")
    size = min(width, picture.width), min(height, picture.height)
    picture = picture.resize(size, Image.Resampling.BOX)  # other filters mix a sheet's sprites
    return *picture.size, picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM).tobytes()


def _read(path: Path, side: int) -> Image.Image:
    """Decode a picture, unless it is too large. A JPEG may be shrunk down to `side` pixels."""
    if path.stat().st_size > MOST_MEGABYTES * 2**20:
        raise Image.DecompressionBombError
    data = path.read_bytes()
    with Image.open(BytesIO(data), formats=FORMATS) as header:
        megapixels = header.width * header.height / 1e6
        if megapixels > MOST_MEGAPIXELS or max(header.size) > LONGEST_SIDE:
            raise Image.DecompressionBombError
        header.verify()  # this checks a PNG's checksums; Pillow must then open it again
    picture: Image.Image = Image.open(BytesIO(data), formats=FORMATS)
    is_on_its_side = picture.getexif().get(ExifTags.Base.Orientation) in QUARTER_TURNS
    full_size = picture.size[::-1] if is_on_its_side else picture.size
    picture.draft(None, (side, side))
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.format == "PNG":
        picture = _in_eight_bits(picture, depth=data[PNG_DEPTH_OFFSET])
    picture.info["full size"] = full_size
    return picture.convert("RGBA")


def _in_eight_bits(picture: Image.Image, depth: int) -> Image.Image:
    """Prepare a PNG whose channels have `depth` bits for its conversion to eight.

    Left alone, Pillow would turn most 16-bit greys white. At other depths it would scale the
    pixels, but not the colour that stands for transparent.
    """
    transparent = picture.info.get("transparency")
    levels = range(2**depth)
    if picture.mode == "I;16":
        wide = picture.convert("I")
        grey = wide.point([level >> 8 for level in levels], "L")
        opacity = wide.point([0 if level == transparent else 255 for level in levels], "L")
        return Image.merge("LA", (grey, opacity))
    if transparent is not None and picture.mode in ("1", "L"):
        picture.info["transparency"] = transparent % len(levels) * 255 // max(levels)
    if transparent is not None and picture.mode == "RGB" and depth == 16:
        picture.info["transparency"] = tuple(channel >> 8 for channel in transparent)
    return picture
