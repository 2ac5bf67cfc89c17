"""Reads pictures. Only this module uses Pillow, and it is imported at the first picture."""

import warnings
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from launcher.contract.translation import _

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
MOST_MEGABYTES, MOST_MEGAPIXELS, LONGEST_SIDE = 32, 25, 20_000
PNG_DEPTH = 24  # the byte of a PNG file that says how many bits a sample has


def decode(path: Path, width: int = 1, height: int = 1) -> Image.Image:
    """Upright and in RGBA. A JPEG is quicker to read smaller, but not below the size given."""
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            return _read(path, max(width, height))
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        text = _(
            "“{file}” is too large: at most {mb} MB, {millions} million pixels, {side} a side."
        )
        limits = {"mb": MOST_MEGABYTES, "millions": MOST_MEGAPIXELS, "side": LONGEST_SIDE}
        raise ValueError(text.format(file=path.name, **limits)) from None
    except UnidentifiedImageError:
        text = _("“{file}” is damaged, or is not a PNG, JPEG, GIF, BMP or WebP picture.")
        raise ValueError(text.format(file=path.name)) from None
    except Exception as error:  # each format has errors of its own
        text = _("The picture “{file}” cannot be read: {reason}")
        raise ValueError(text.format(file=path.name, reason=str(error) or repr(error))) from error


def size_of(path: Path) -> tuple[int, int]:
    return decode(path, LONGEST_SIDE, LONGEST_SIDE).size


def pixels_of(path: Path, width: int, height: int) -> tuple[int, int, bytes]:
    """At most this large, bottom row first, with each colour multiplied by its opacity."""
    picture = decode(path, width, height).convert("RGBa")
    picture = picture.resize((min(width, picture.width), min(height, picture.height)))
    return *picture.size, picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM).tobytes()


def _read(path: Path, side: int) -> Image.Image:
    if path.stat().st_size > MOST_MEGABYTES * 2**20:
        raise Image.DecompressionBombError
    data = path.read_bytes()
    with Image.open(BytesIO(data), formats=FORMATS) as header:
        if header.width * header.height > MOST_MEGAPIXELS * 1e6 or max(header.size) > LONGEST_SIDE:
            raise Image.DecompressionBombError
        header.verify()  # a PNG's checksums, after which Pillow must open it again
    picture: Image.Image = Image.open(BytesIO(data), formats=FORMATS)
    picture.draft(None, (side, side))
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.format == "PNG":
        picture = _in_eight_bits(picture, depth=data[PNG_DEPTH])
    return picture.convert("RGBA")


def _in_eight_bits(picture: Image.Image, depth: int) -> Image.Image:
    """Pillow would clip 16-bit grey, and it scales other pixels but not the transparent colour."""
    clear, levels = picture.info.get("transparency"), range(2**depth)
    if picture.mode == "I;16":
        wide = picture.convert("I")
        grey = wide.point([level >> 8 for level in levels], "L")
        opacity = wide.point([0 if level == clear else 255 for level in levels], "L")
        return Image.merge("LA", (grey, opacity))
    if clear is not None and picture.mode in ("1", "L"):
        picture.info["transparency"] = clear % len(levels) * 255 // max(levels)
    if clear is not None and picture.mode == "RGB" and depth == 16:
        picture.info["transparency"] = tuple(part >> 8 for part in clear)
    return picture
