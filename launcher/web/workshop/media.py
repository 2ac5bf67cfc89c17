"""Judges a project's pictures, fonts and sounds in the frame, which has no Pillow or miniaudio.

frame/project.js has the browser decode them. The limits and the messages are the desktop's.
"""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Literal

from msgspec import Struct

from launcher.contract.drawing.font_tables import naming_damage, read_font
from launcher.contract.drawing.fonts import KNOWN_FONTS
from launcher.contract.drawing.picture_limits import not_a_picture, too_large
from launcher.contract.drawing.pictures import KNOWN_SIZES, Measures
from launcher.contract.errors import UserError
from launcher.contract.sound_length import length_of
from launcher.contract.sounds import (
    KNOWN_SOUNDS,
    LONGEST_SECONDS,
    not_a_sound,
    read_sound,
    too_long,
)
from launcher.contract.translation import _


class Decoded(Struct):
    """What the browser has made of one file. Whatever its name, it may be drawn or played."""

    number: int  # a file gets a new one when its content changes
    picture: Measures | Literal["too large"] | None = None
    is_font: bool = False
    is_sound: bool = False  # whether it starts as one


def note_media(files: Mapping[Path, Decoded]) -> None:
    """Have what is known of these files used in place of the libraries."""
    for file, decoded in files.items():
        KNOWN_SIZES[file] = _measures(file, decoded)
        KNOWN_FONTS[file] = _font_problem(file, decoded)
        KNOWN_SOUNDS[file] = _sound_problem(file, decoded)


def forget_media(folder: Path) -> None:
    """Forget what was known of the files under a folder."""
    for known in (KNOWN_SIZES, KNOWN_FONTS, KNOWN_SOUNDS):
        for file in [file for file in known if str(file).startswith(f"{folder}/")]:
            del known[file]


def _measures(file: Path, decoded: Decoded) -> Measures | str:
    if decoded.picture == "too large":
        return str(too_large(file))
    return decoded.picture or str(not_a_picture(file))


def _font_problem(file: Path, decoded: Decoded) -> str:
    try:
        with naming_damage(file):
            read_font(file)
    except ValueError as error:
        return str(error)
    return "" if decoded.is_font else _("This browser cannot read {file}.").format(file=file.name)


def _sound_problem(file: Path, decoded: Decoded) -> str:
    try:
        seconds = _length(file, decoded.number) if decoded.is_sound else None
    except UserError as error:
        return str(error)
    if seconds is None:
        return str(not_a_sound(file))
    return str(too_long(file)) if seconds > LONGEST_SECONDS else ""


@lru_cache(maxsize=1024)
def _length(file: Path, _number: int) -> float | None:
    return length_of(read_sound(file))
