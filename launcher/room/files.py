"""The pictures, sounds and fonts that rounds have used. A room gives out no other file."""

import secrets
from collections import deque
from pathlib import Path

from launcher.contract.errors import UserError, shortened
from launcher.contract.sounds import CUE_RATE, CUES, cue_samples, file_samples, is_cue
from launcher.room.translation import _
from launcher.ui.events import Sound
from launcher.web.packing.conversions import as_wav, picture_without_notes, sound_for_page

MOST_NOTES = 2000  # the latest: a game may play any number of different ones


class Files:
    """The room names each file as it is used, and the server's threads read it by that name.

    A file's name is random, so "answer_b.png" gives nothing away.
    """

    def __init__(self) -> None:
        self.drawn: dict[str, Path] = {}  # pictures and fonts, by name
        self.heard: dict[str, Path] = {}
        self.problems: deque[str] = deque()  # any thread adds one, and the room tells the host
        self._names: dict[Path, str] = {}
        self._notes: dict[str, None] = {}  # oldest first

    def name_of(self, path: Path) -> str:
        """Give the name of a picture or a font, which the canvas has checked."""
        return self._add(path, self.drawn)

    def name_of_sound(self, sound: Sound) -> str:
        """Give a sound file's name, or a cue's own. A name that is neither stays on the host."""
        if isinstance(sound, Path):
            return self._add(sound, self.heard)
        if not is_cue(sound):
            self.problems.append(_("There is no sound “{name}”.").format(name=shortened(sound)))
            return ""
        self._notes[sound] = None
        if len(self._notes) > MOST_NOTES:
            del self._notes[next(iter(self._notes))]
        return sound

    def _add(self, path: Path, files: dict[str, Path]) -> str:
        if path not in self._names:
            self._names[path] = secrets.token_hex(8)
        files[self._names[path]] = path
        return self._names[path]

    def has_file(self, name: str) -> bool:
        return name in self.drawn or name in self.heard

    def has_cue(self, name: str) -> bool:
        """Whether this is a cue, or a note that was played. Any other is not worth computing."""
        return name in CUES or name in self._notes

    def read(self, name: str, wants_wav: bool) -> bytes | None:
        """Give a file as `publish` would, without its author's notes. None if it cannot be read.

        Every browser plays WAV, so one that could not decode a sound asks for that.
        """
        try:
            if name in self.drawn:
                return _picture_or_font(self.drawn[name])
            if wants_wav:
                return as_wav(file_samples(self.heard[name], 1, CUE_RATE))
            return sound_for_page(self.heard[name])
        except (OSError, ValueError, UserError) as error:
            file = self.drawn.get(name) or self.heard[name]
            reason = getattr(error, "strerror", None) or error
            message = _("Visitors cannot be sent {file}: {reason}")
            self.problems.append(message.format(file=file.name, reason=reason))
            return None


def cue_wav(name: str) -> bytes:
    return as_wav(cue_samples(name))


def _picture_or_font(path: Path) -> bytes:
    from PIL import UnidentifiedImageError  # slow, and many games have neither

    try:
        return picture_without_notes(path)
    except UnidentifiedImageError:
        return path.read_bytes()
