"""Plays what the screens ask for, and tells the user of whatever cannot be played."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from launcher.contract.errors import UserError
from launcher.contract.sounds import cue_samples, is_cue
from launcher.contract.translation import _
from launcher.ui.events import Output, Sound, Trouble
from launcher.window.recording import Recording

if TYPE_CHECKING:
    from launcher.window.voices import Voices


class Speaker:
    """Decodes sounds, and has `Voices` play them. It opens the device only when it is needed."""

    def __init__(self, tell: Callable[[Trouble], None]) -> None:
        self._tell = tell
        self.voices: Voices | None = None
        self._ready_for: list[Path] | None = None  # the files of the round that is on screen
        # For each sound: when its file was saved, and its samples if it could be decoded.
        self._loaded: dict[Sound, tuple[float | None, Recording | None]] = {}
        self._recordings: dict[str, Recording | None] = {}  # by the key of each voice

    def play(self, output: Output) -> None:
        """Play an output's sounds, and start, change or stop its tracks."""
        self._get_ready(output)
        for sound in dict.fromkeys(output.sounds):  # each one once, however often it is asked for
            recording = self._load(sound)
            if recording and output.volume and self.voices:
                self.voices.play(recording, output.volume)
        wanted = []
        for voice in output.voices:
            if voice.key not in self._recordings:
                self._recordings[voice.key] = self._load(voice.sound)
            if recording := self._recordings[voice.key]:
                volume = output.music_volume if voice.is_music else output.volume
                wanted.append((voice, recording, voice.volume * volume))
        self._recordings = {voice.key: self._recordings[voice.key] for voice in output.voices}
        if self.voices:
            self.voices.follow(wanted)

    def _get_ready(self, output: Output) -> None:
        """Do all that is slow at a round's first output, which comes before its clock starts."""
        if output.coming_sounds != self._ready_for:
            self._ready_for = output.coming_sounds
            for file in output.coming_sounds or []:
                self._load(file)
        is_audible = output.volume or output.music_volume
        is_needed = output.sounds or output.coming_sounds is not None
        if is_audible and is_needed and not self.voices:
            from launcher.window import voices  # slow to import, and the menu has no use for it

            self.voices = voices.Voices(self._tell_failure)

    def _load(self, sound: Sound) -> Recording | None:
        """Return a sound's samples, or None. A file is decoded again only after it has changed."""
        if isinstance(sound, str) and is_cue(sound):
            return Recording(cue_samples(sound))
        saved = _saved_at(sound) if isinstance(sound, Path) else None
        if sound not in self._loaded or self._loaded[sound][0] != saved:
            recording, trouble = None, ""
            try:
                recording = _open(sound)
            except UserError as error:
                trouble = str(error)
            self._loaded[sound] = saved, recording
            self._tell(Trouble(("sound", sound), trouble))
        return self._loaded[sound][1]

    def _tell_failure(self, error: BaseException) -> None:
        message = _("The sound device is lost ({reason}). Start Borne again to get sound back.")
        self._tell(Trouble("speaker", message.format(reason=str(error) or type(error).__name__)))


def _open(sound: Sound) -> Recording:
    return Recording.of_file(sound) if isinstance(sound, Path) else Recording(cue_samples(sound))


def _saved_at(file: Path) -> float | None:
    try:
        return file.stat().st_mtime
    except OSError:  # decoding it says why
        return None
