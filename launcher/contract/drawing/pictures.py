"""The pictures in a plugin's folder, and the ways in which they are shown."""

from functools import cache, lru_cache
from pathlib import Path

from msgspec import Struct

from launcher.contract.origin import own_file
from launcher.contract.translation import _

PIXEL_ART_SIDE = 128  # up to this many pixels, a picture is enlarged sharp unless told otherwise
LONGEST_SIDE = 1e9
Part = tuple[float, float, float, float]  # left, top, width and height, in the file's pixels
# A page has no Pillow, and is told each file's size, or why it is no picture.
KNOWN_SIZES: dict[Path, tuple[int, int] | str] = {}


class Picture(Struct, frozen=True):
    name: str
    path: Path
    changed: int  # when: a picture that was saved again is another one
    width: int
    height: int


class Look(Struct, frozen=True, cache_hash=True):
    """All about an image but its place and angle. Sprites that look alike share one."""

    picture: Picture
    part: Part
    width: float
    height: float
    anchor: float  # the share of it that is left of its x, and under its y
    flip: bool
    opacity: int
    smooth: bool


@cache  # an entry is small, and to forget one would be to decode its file again at each frame
def own_picture(folder: str, name: str) -> Picture:
    """Only decoding all of it shows that it is sound."""
    try:
        path = own_file(Path(folder) if folder else None, name)
    except ValueError:
        message = _("there is no file {name} in the plugin's folder")
        raise ValueError(message.format(name=repr(name))) from None
    size = KNOWN_SIZES.get(path)
    if isinstance(size, str):
        raise ValueError(size)
    if size is None:
        from launcher.contract.drawing.picture_file import size_of  # Pillow is slow to load

        size = size_of(path)
    return Picture(name, path, path.stat().st_mtime_ns, *size)


@lru_cache(maxsize=8192)
def look_of(
    folder: str,
    name: str,
    width: float | None,
    height: float | None,
    flip: bool,
    part: Part | None,
    opacity: float,
    center: bool,
    smooth: bool | None,
) -> Look:
    picture = own_picture(folder, name)
    part = _checked(part, picture) if part else (0, 0, picture.width, picture.height)
    own_width, own_height = part[2:]
    if width is None:
        width = own_width if height is None else own_width * abs(height) / own_height
    if height is None:
        height = own_height * abs(width) / own_width
    if not abs(width) + abs(height) + abs(opacity) < LONGEST_SIDE:
        message = _("these numbers cannot be drawn: {numbers}")
        raise ValueError(message.format(numbers=(width, height, opacity)))
    if smooth is None:
        smooth = max(own_width, own_height) > PIXEL_ART_SIDE
    opacity = round(min(255, max(0, opacity)))
    size = float(width), float(height)
    return Look(picture, part, *size, 0.5 if center else 0, bool(flip), opacity, bool(smooth))


def _checked(part: Part, picture: Picture) -> Part:
    left, top, width, height = part
    if not (
        0 <= left < left + width <= picture.width and 0 <= top < top + height <= picture.height
    ):
        message = _(
            "part={part} is not within {name}, which is {size} pixels: "
            "it is (left, top, width, height)"
        )
        size = f"{picture.width} × {picture.height}"
        raise ValueError(message.format(part=part, name=picture.name, size=size))
    return part


def forget_pictures() -> None:
    own_picture.cache_clear()
    look_of.cache_clear()
