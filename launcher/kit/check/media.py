"""Reads pictures, fonts and sounds for the sandbox, which has neither Pillow nor miniaudio."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct

from launcher.contract.drawing.fonts import KNOWN_FONTS, font_problem
from launcher.contract.drawing.pictures import KNOWN_SIZES, Measures
from launcher.contract.errors import UserError
from launcher.contract.sounds import KNOWN_SOUNDS, file_samples
from launcher.kit.hand_ins.hand_in import HandIn, path_in_sandbox
from launcher.loading.catalog import Catalog
from launcher.loading.modules import BUNDLED
from launcher.web.edition import ROOT


class Media(Struct):
    """What the command has found in some files. A file's key is its path in the sandbox."""

    pictures: dict[str, Measures | str] = {}  # its measures, or why it is no picture
    sounds: dict[str, str] = {}  # why it cannot be played, or "" if it can
    fonts: dict[str, str] = {}  # why it is no font, or "" if it is one

    @classmethod
    def of_plugins(cls, catalog: Catalog) -> "Media":
        """Read the pictures and fonts of the games that a hand-in may extend."""
        files = list(_files_of_games(catalog))
        return cls(_sizes_of(files), fonts=_font_problems(files))

    def with_those_of(self, hand_in: HandIn) -> "Media":
        """Add a hand-in's files. Whatever its name, a file may be drawn, or be played."""
        files = _data_files(hand_in.files())
        sounds = {_key_of(file): sound_problem(file) for file in files}
        fonts = _font_problems(files)
        return Media(self.pictures | _sizes_of(files), self.sounds | sounds, self.fonts | fonts)

    def install(self) -> None:
        """In a worker, have these results used in place of the libraries."""
        KNOWN_SOUNDS.update({Path(file): problem for file, problem in self.sounds.items()})
        KNOWN_FONTS.update({Path(file): problem for file, problem in self.fonts.items()})
        for file, size in self.pictures.items():
            KNOWN_SIZES[Path(file)] = size
            if os.path.exists(file):
                os.utime(file, (0, 0))  # a frame holds this date, and two workers compare frames


def sound_problem(file: Path) -> str:
    """Decode a sound as the window does. Say why it cannot be played, or give "" if it can."""
    if file in KNOWN_SOUNDS:
        return KNOWN_SOUNDS[file]
    try:
        file_samples(file)
    except UserError as error:
        return str(error)
    return ""


def _key_of(file: Path) -> str:
    """Give a file's path in the sandbox, where the bundled plugins lie beside the launcher."""
    if file.is_relative_to(BUNDLED):
        return f"{ROOT}/{file.relative_to(BUNDLED.parent).as_posix()}"
    return path_in_sandbox(file)


def _sizes_of(files: Iterable[Path]) -> dict[str, Measures | str]:
    from launcher.contract.drawing.picture_file import measures_of  # the sandbox cannot import it

    sizes: dict[str, Measures | str] = {}
    for file in files:
        try:
            sizes[_key_of(file)] = measures_of(file)
        except ValueError as error:
            sizes[_key_of(file)] = str(error)
    return sizes


def _font_problems(files: Iterable[Path]) -> dict[str, str]:
    return {_key_of(file): font_problem(file) for file in files}


def _files_of_games(catalog: Catalog) -> Iterator[Path]:
    # The sandbox has no use for these.
    from launcher.web.packing.descriptions import declared_files
    from launcher.web.packing.plugin_files import PluginFiles

    for plugin in catalog.plugins.values():
        if plugin.path and (plugin.parts or plugin.modes):
            others = catalog.plugins.keys() - {plugin.name}
            yield from _data_files(PluginFiles(plugin.path, (), others).taken)
            yield from declared_files(plugin)


def _data_files(paths: Iterable[Path]) -> list[Path]:
    return [path for path in paths if path.is_file() and path.suffix not in (".py", ".pyc")]
