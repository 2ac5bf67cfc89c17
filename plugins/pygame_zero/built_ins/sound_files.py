"""Finds a program's sound files. None is opened here, so a large folder costs little."""

import glob
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from launcher import _

from ..errors import ScriptError, with_suggestion

FOLDERS = ("sounds", "music")
ENDINGS = (".wav", ".ogg", ".oga", ".mp3")  # if two files share a name, the first ending wins
QUOTED_FILE = re.compile(r"""["']([^"'\n]{1,200}\.(?:wav|ogg|oga|mp3))["']""", re.IGNORECASE)


def sound_files(folder: Path, source: str = "") -> dict[str, str]:
    """Give a Game's `sounds`: the files of sounds/ and music/, and those that the source names."""
    files = [file for inner in _sound_folders(folder) for file in inner.rglob("*")]
    for name in set(QUOTED_FILE.findall(source)):
        if (path := _as_path(name)).is_absolute() or ".." in path.parts:
            continue
        pattern = glob.escape(str(path))
        files += [*folder.glob(pattern), *folder.glob(f"*/{pattern}")]
    home = folder.resolve()
    names = [
        file.relative_to(folder).as_posix()
        for file in files
        if _is_sound(file) and file.resolve().is_relative_to(home)
    ]
    return {name: name for name in sorted(names)}


def _sound_folders(folder: Path) -> Iterator[Path]:
    return (inner for inner in folder.iterdir() if inner.name.lower() in FOLDERS)


def _is_sound(file: Path) -> bool:
    """Tell a sound by its ending. macOS leaves a hidden ._twin of each file on a USB stick."""
    return file.suffix.lower() in ENDINGS and not file.name.startswith(".") and file.is_file()


def _as_path(name: object) -> PurePosixPath:
    return PurePosixPath(re.sub(r"\\+", "/", str(name)))


def _plain(name: object) -> str:
    """Write a name as it is compared: letter case, and the way accents are stored, do not count."""
    return unicodedata.normalize("NFC", str(_as_path(name))).lower()


class SoundFolder:
    """A program's sounds/ or music/. It is listed when a name is first looked up."""

    def __init__(self, home: Path, name: str) -> None:
        self.home, self.name = home, name
        self._files: dict[str, str] | None = None  # each path as it is, by its plain form

    def _listed(self) -> dict[str, str]:
        if self._files is None:
            self._files = {_plain(file): file for file in sound_files(self.home)}
        return self._files

    def names(self) -> list[str]:
        paths = [PurePosixPath(file) for file in self._listed()]
        own = [path for path in paths if path.is_relative_to(self.name)]
        return [str(path.relative_to(self.name).with_suffix("")) for path in own]

    def find(self, name: object) -> str:
        """Give the path of a sound, from the program's folder. Its name may have an ending."""
        wanted, files = _plain(name), self._listed()
        for start in (f"{self.name}/{wanted}", wanted):
            for ending in ("", *ENDINGS):
                if start + ending in files:
                    return files[start + ending]
        if (self.name, name) == ("sounds", "play"):  # in sounds.play("eep")
            raise ScriptError(_("Write it as in: {code}").format(code="sounds.eep.play()"))
        message = _("There is no WAV, OGG or MP3 file “{name}” in the folder {folder}.")
        message = message.format(name=name, folder=self.name)
        raise ScriptError(with_suggestion(message, wanted, self.names()))

    def at_path(self, name: object) -> str:
        """Give the file that pygame would open: its path starts from the program's folder."""
        file = self.home / _as_path(name)
        if ".." not in file.parts and file.is_relative_to(self.home) and file.is_file():
            path = file.relative_to(self.home).as_posix()
            return self._listed().get(_plain(path), path)
        return self.find(name)
