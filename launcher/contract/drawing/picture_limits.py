"""Why a picture is refused, whether Pillow has read it or a browser."""

from pathlib import Path

from launcher.contract.translation import _

MOST_MEGABYTES = 32
MOST_MEGAPIXELS = 25
LONGEST_SIDE = 20_000  # in pixels


def too_large(path: Path) -> ValueError:
    text = _("“{file}” is too large: at most {mb} MB, {millions} million pixels, {side} a side.")
    limits = {"mb": MOST_MEGABYTES, "millions": MOST_MEGAPIXELS, "side": LONGEST_SIDE}
    return ValueError(text.format(file=path.name, **limits))


def not_a_picture(path: Path) -> ValueError:
    text = _("“{file}” is damaged, or is not a PNG, JPEG, GIF, BMP or WebP picture.")
    return ValueError(text.format(file=path.name))
