"""Plays what the screens ask for, and tells the user of whatever cannot be played."""

from pathlib import Path
from typing import TYPE_CHECKING

from launcher.contract.errors import UserError
from launcher.contract.translation import _
from launcher.host.lineup import Lineup
from launcher.window.app import App
from launcher.window.samples import Samples, cue_samples, file_samples
from launcher.window.stage import sound_files

if TYPE_CHECKING:
    from launcher.window.voices import Voices


class Speaker:
    def __init__(self, app: App) -> None:
        self.app, self.notices = app, app.session.notices
        self.voices: Voices | None = None
        self._lineup: Lineup | None = None
        self._loaded: dict[str | Path, tuple[float | None, Samples | None]] = {}

    def update(self, volume: float) -> None:
        """A round's first call comes before its clock starts, so all that is slow is done then."""
        screen, asked = self.app.screen, dict.fromkeys(self.app.sounds)
        self.app.sounds.clear()
        if screen.has_sound and screen.lineup and screen.lineup is not self._lineup:
            self._lineup = screen.lineup
            for file in sound_files(screen.lineup):
                self._load(file)
        if volume and (asked or screen.has_sound) and not self.voices:
            from launcher.window.voices import Voices  # slow, and the menu has no use for it

            self.voices = Voices(self._tell_failure)
        for sound in asked:
            if (samples := self._load(sound)) and volume and self.voices:
                self.voices.play(samples, volume)

    def _load(self, sound: str | Path) -> Samples | None:
        """A file is decoded, or refused, once for each time that it is saved."""
        saved = _saved_at(sound) if isinstance(sound, Path) else None
        if sound not in self._loaded or self._loaded[sound][0] != saved:
            samples, trouble = None, []
            try:
                samples = file_samples(sound) if isinstance(sound, Path) else cue_samples(sound)
            except UserError as error:
                trouble = [str(error)]
            self._loaded[sound] = saved, samples
            self.notices.replace(("sound", sound), trouble)
        return self._loaded[sound][1]

    def _tell_failure(self, error: BaseException) -> None:
        message = _("The sound device is lost ({reason}). Start Borne again to get sound back.")
        self.notices.replace("speaker", [message.format(reason=str(error) or type(error).__name__)])


def _saved_at(file: Path) -> float | None:
    try:
        return file.stat().st_mtime
    except OSError:  # decoding it says why
        return None
