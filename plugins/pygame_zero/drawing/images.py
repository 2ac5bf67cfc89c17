"""`images`: the pictures in the program's images/ folder, and the fonts in its fonts/ folder."""

import os
from pathlib import Path
from unicodedata import normalize

from launcher import _, picture_opacity, picture_size

from .. import current
from ..errors import ScriptError, with_suggestion
from .colors import WHITE
from .marks import Cutout, Sprite
from .surface import SRCALPHA, Surface
from .typeface import FONT_ENDINGS, Typeface, own_typeface

PICTURE_ENDINGS = (".png", ".gif", ".jpg", ".jpeg", ".bmp", ".webp")
NEARLY_OPAQUE = 242  # an average opacity: many a background has a few clear pixels at its edge


class Images:
    """Loads each picture once, as `images.alien` or as `images.load("alien")`."""

    def __init__(self, folder: Path, inner: str = "images") -> None:
        self._folder, self._inner = folder, inner
        self._loaded: dict[str, Surface] = {}
        self._typefaces: dict[str, Typeface] = {}

    def __getattr__(self, name: str) -> "Surface | Images":
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._loaded and (self._folder / self._inner / name).is_dir():
            self.__dict__[name] = inner = Images(self._folder, f"{self._inner}/{name}")
            return inner
        return self.load(name)

    def load(self, name: str) -> Surface:
        if not isinstance(name, str):
            message = _('{value} is not the name of a picture: write it in quotes, as "alien".')
            raise ScriptError(message.format(value=repr(name)))
        if name not in self._loaded:
            file = find_file(self._folder, self._inner, name, PICTURE_ENDINGS)
            self._loaded[name] = _surface_of(self._folder, file)
        return self._loaded[name]

    def typeface(self, name: str) -> Typeface:
        """Load a font from the program's fonts/ folder."""
        if name not in self._typefaces:
            file = find_file(self._folder, "fonts", str(name), FONT_ENDINGS)
            self._typefaces[name] = own_typeface(self._folder, file)
        return self._typefaces[name]

    def unload(self, name: str) -> None:
        self._loaded.pop(name, None)

    def unload_all(self) -> None:
        self._loaded.clear()


def program_folder() -> Path:
    """Give the folder of the program that is running."""
    folder: Path = current.images._folder
    return folder


def load_file(filename: str | os.PathLike[str], namehint: str = "") -> Surface:
    """Load a picture by its path from the program's folder, as `pygame.image.load` does."""
    folder = program_folder()
    return _surface_of(folder, find_file(folder, "", os.fspath(filename), PICTURE_ENDINGS))


def find_file(folder: Path, inner: str, name: str, endings: tuple[str, ...]) -> str:
    """Find a file in one of the program's folders, and give its path from the program's own.

    The name may lack its ending. Its letter case counts on every system, so that a game that runs
    at home runs in a page too.
    """
    place = folder / inner
    if not place.is_dir():
        message = _("“{name}” cannot be loaded: there is no folder {folder} beside the program.")
        raise ScriptError(message.format(name=name, folder=f"{inner}/"))
    wanted = Path(os.path.normpath(place / name.replace("\\", "/")))
    if wanted.is_relative_to(folder) and wanted.parent.is_dir():
        listed = {_plain(file): file for file in sorted(os.listdir(wanted.parent))}
        for ending in ("", *endings):
            file = listed.get(_plain(wanted.name + ending))
            if file and (wanted.parent / file).is_file():
                return (wanted.parent / file).relative_to(folder).as_posix()
    files = [path.relative_to(place) for path in place.rglob("*") if path.suffix.lower() in endings]
    known = sorted((path if wanted.suffix else path.with_suffix("")).as_posix() for path in files)
    message = _("There is no file “{name}” in the folder {folder}.")
    message = message.format(name=name, folder=f"{inner or folder.name}/")
    raise ScriptError(with_suggestion(message, name, known))


def _plain(file: str) -> str:
    """Write a name as it is compared: its ending in small letters, its accents in one form."""
    stem, ending = os.path.splitext(normalize("NFC", file))
    return stem + ending.lower()


def _surface_of(folder: Path, file: str) -> Surface:
    try:
        width, height = picture_size(file, folder)
    except ValueError as error:
        raise ScriptError(str(error)) from None
    lowest, average = picture_opacity(file, folder)
    cutout = Cutout(file, (0, 0, width, height), lowest / 255, average >= NEARLY_OPAQUE)
    sprite = Sprite(WHITE, cutout, width / 2, height / 2, width, height)
    return Surface((0, 0), SRCALPHA).with_marks([sprite], (width, height))
