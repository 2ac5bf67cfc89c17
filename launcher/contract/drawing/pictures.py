"""The pictures in a plugin's folder, and the ways in which they are shown."""

from functools import cache, lru_cache
from pathlib import Path

from msgspec import Struct

from launcher.contract.drawing.geometry import check_numbers
from launcher.contract.files import own_file
from launcher.contract.paths import caller_folder
from launcher.contract.translation import _

PICTURE_ENDINGS = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp")
PIXEL_ART_SIDE = 128  # up to this many pixels, a picture is enlarged sharp unless told otherwise
Crop = tuple[float, float, float, float]  # left, top, width and height, in the file's pixels
Measures = tuple[int, int, tuple[int, int]]  # width, height, and the lowest and average opacity
# A web page has no Pillow. It fills this with each file's measures, or with why it is no picture.
KNOWN_SIZES: dict[Path, Measures | str] = {}


class Picture(Struct, frozen=True):
    """A picture file that has been checked, and its size in pixels."""

    name: str
    path: Path
    changed: int  # the file's date, so that a picture that is saved again counts as a new one
    width: int
    height: int
    opacity: tuple[int, int] = (0, 0)  # the lowest and the average, from 0 to 255


class ImageLook(Struct, frozen=True, cache_hash=True):
    """How a picture is shown, apart from its position and angle. Equal sprites share one."""

    picture: Picture
    part: Crop
    width: float
    height: float
    anchor: float  # 0 if the image's (x, y) is its bottom left corner, 0.5 if it is its middle
    flip: bool
    opacity: int
    smooth: bool


def picture_size(name: str, folder: Path | None = None) -> tuple[int, int]:
    """Return the width and height, in pixels, of a picture in your plugin's folder, or another."""
    picture = own_picture(str(folder or caller_folder(2)), name)
    return picture.width, picture.height


def picture_opacity(name: str, folder: Path | None = None) -> tuple[int, int]:
    """Return the lowest and the average opacity of a picture's pixels, from 0 to 255."""
    return own_picture(str(folder or caller_folder(2)), name).opacity


@cache  # an entry is small, and to forget one would be to decode its file again at each frame
def own_picture(folder: str, name: str) -> Picture:
    """Find and check a picture in a plugin's folder. Raise ValueError if it cannot be used."""
    path = own_file(folder, name)
    measures = KNOWN_SIZES.get(path)
    if isinstance(measures, str):
        raise ValueError(measures)
    if measures is None:
        from launcher.contract.drawing.picture_file import measures_of  # Pillow is slow to load

        measures = measures_of(path)
    return Picture(name, path, path.stat().st_mtime_ns, *measures)


@lru_cache(maxsize=8192)
def look_of(
    folder: str,
    name: str,
    width: float | None,
    height: float | None,
    flip: bool,
    part: Crop | None,
    opacity: float,
    center: bool,
    smooth: bool | None,
) -> ImageLook:
    """Check the arguments of `Canvas.image`, and work out those that were left out."""
    picture = own_picture(folder, name)
    part = _checked_crop(part, picture) if part else (0, 0, picture.width, picture.height)
    own_width, own_height = part[2:]
    if width is None:
        width = own_width if height is None else own_width * abs(height) / own_height
    if height is None:
        height = own_height * abs(width) / own_width
    check_numbers(width, height, opacity)
    if smooth is None:
        smooth = max(own_width, own_height) > PIXEL_ART_SIDE
    opacity = round(min(255, max(0, opacity)))
    size = float(width), float(height)
    anchor = 0.5 if center else 0
    return ImageLook(picture, part, *size, anchor, bool(flip), opacity, bool(smooth))


def _checked_crop(part: Crop, picture: Picture) -> Crop:
    left, top, width, height = part
    fits_in_x = 0 <= left < left + width <= picture.width
    fits_in_y = 0 <= top < top + height <= picture.height
    if not (fits_in_x and fits_in_y):
        message = _(
            "part={part} is not within {name}, which is {size} pixels: "
            "it is (left, top, width, height)"
        )
        size = f"{picture.width} × {picture.height}"
        raise ValueError(message.format(part=part, name=picture.name, size=size))
    return part


def forget_pictures() -> None:
    """Empty the caches, so that each picture is read from its file again."""
    own_picture.cache_clear()
    look_of.cache_clear()
