"""`sounds`, `music` and `tone`, and pygame's `mixer`.

All that a program can read here follows the round's ticks and the files' lengths, never the sound
device. So a replay goes the same way with the sound off.
"""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from pathlib import Path
from types import SimpleNamespace

from launcher import Context, Track, note, sound_length

from .sound_files import SoundFolder

TRACKS_KEPT = 4  # of one sound: the launcher plays no more at once


def _times(loops: int) -> int:
    """Turn pygame's number of repeats, where -1 is for ever, into a track's `times`."""
    return max(0, int(loops) + 1)


def _volume(wanted: float, current: float) -> float:
    """Limit a volume as pygame does: a negative one changes nothing."""
    return current if wanted < 0 else min(1.0, float(wanted))


class Sound:
    """A file or a note. It may be heard several times at once."""

    def __init__(self, context: Context, name: str, measure: Callable[[], float]) -> None:
        self._context, self._name, self._measure = context, name, measure
        self._volume = 1.0
        self._length: float | None = None
        self._tracks: list[Track] = []

    def play(self, loops: int = 0, maxtime: int = 0, fade_ms: int = 0) -> None:
        """Play it, then `loops` more times. With -1, it repeats until it is stopped."""
        self._tracks.append(self._context.play(self._name, self._volume, _times(loops)))
        if len(self._tracks) > TRACKS_KEPT:
            oldest = min(self._tracks[:-1], key=attrgetter("lasts"))  # a loop goes last
            self._tracks.remove(oldest)
            oldest.stop()

    def stop(self) -> None:
        while self._tracks:
            self._tracks.pop().stop()

    def fadeout(self, time: int) -> None:
        """Stop it. Only music fades."""
        self.stop()

    def set_volume(self, value: float) -> None:
        self._volume = _volume(value, self._volume)
        for track in self._tracks:
            track.volume = self._volume

    def get_volume(self) -> float:
        return self._volume

    def get_length(self) -> float:
        if self._length is None:
            self._length = self._measure()
        return self._length


class Sounds:
    """`sounds`: each file of the folder sounds/ is an attribute."""

    def __init__(self, context: Context, folder: Path) -> None:
        self._context, self._folder = context, SoundFolder(folder, "sounds")
        self._loaded: dict[str, Sound] = {}  # by file

    def load(self, name: str) -> Sound:
        return self._of_file(self._folder.find(name))

    def __getattr__(self, name: str) -> Sound:
        if name.startswith("_"):
            raise AttributeError(name)
        return self.load(name)

    def __dir__(self) -> list[str]:
        return self._folder.names()

    def _of_file(self, file: str) -> Sound:
        if file not in self._loaded:
            measure = partial(sound_length, self._folder.home / file)
            self._loaded[file] = Sound(self._context, file, measure)
        return self._loaded[file]

    def _at_path(self, file: object) -> Sound:
        return self._of_file(self._folder.at_path(file))

    def _stop_all(self) -> None:
        for sound in self._loaded.values():
            sound.stop()


class Tone:
    """`tone`: notes, by name as in "A#4", or in hertz."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def create(self, pitch: str | float, duration: float) -> Sound:
        return Sound(self._context, note(pitch, duration), partial(float, duration))

    def play(self, pitch: str | float, duration: float) -> None:
        self.create(pitch, duration).play()


class Music:
    """`music`: one file of the folder music/ at a time."""

    def __init__(self, context: Context, folder: Path) -> None:
        self._context, self._folder = context, SoundFolder(folder, "music")
        self._track: Track | None = None
        self._loaded = self._queued = ""  # files
        self._volume = 1.0
        self._seconds = 0.0  # for which the track has played
        self._ends_at: float | None = None
        self._fade_seconds = 0.0  # before `_ends_at`, over which it dies away
        self._was_stopped = False

    def play(self, name: str) -> None:
        """Play a file, and repeat it."""
        self._load(self._folder.find(name))
        self._play_loaded(loops=-1)

    def play_once(self, name: str) -> None:
        self._load(self._folder.find(name))
        self._play_loaded()

    def queue(self, name: str) -> None:
        """Have a file follow, once, when the music comes to its end by itself."""
        self._queue(self._folder.find(name))

    def stop(self) -> None:
        self._was_stopped |= self._track is not None
        self._queued, self._track = "", None
        self._context.music(None)

    def pause(self) -> None:
        if self._track:
            self._track.paused = True

    def unpause(self) -> None:
        if self._track:
            self._track.paused = False

    def is_playing(self, name: str = "") -> bool:
        """Whether any music is on. As in Pygame Zero, the name makes no difference."""
        return self._track is not None and not self._track.paused

    def fadeout(self, seconds: float) -> None:
        """Lower the volume for so long, then stop."""
        if self._track and not self._fade_seconds:
            seconds = max(seconds, 0.001)
            if self._ends_at is None or self._seconds + seconds < self._ends_at:
                self._ends_at = self._seconds + seconds
            self._fade_seconds, self._queued = seconds, ""

    def set_volume(self, volume: float) -> None:
        self._volume = _volume(volume, self._volume)
        self._adjust_track()

    def get_volume(self) -> float:
        return self._volume

    def get_pos(self) -> int:
        """Give the milliseconds for which the music has played, or -1 if there is none."""
        return int(self._seconds * 1000) if self._track else -1

    def set_pos(self, seconds: float) -> None:
        if self._track:
            paused = self._track.paused
            self._start(self._track.name, self._track.times, max(0.0, seconds)).paused = paused

    def rewind(self) -> None:
        self.set_pos(0)

    def tick(self, seconds: float) -> bool:
        """Let time pass. Gives whether music has ended or been stopped, for `on_music_end`."""
        if self.is_playing():
            self._seconds += seconds
            self._adjust_track()
            if self._ends_at is not None and self._seconds >= self._ends_at:
                queued = self._queued
                self.stop()
                if queued:
                    self._start(queued, times=1)
        has_ended, self._was_stopped = self._was_stopped, False
        return has_ended

    def _load(self, file: str) -> None:
        self._loaded, self._queued = file, ""

    def _queue(self, file: str) -> None:
        sound_length(self._folder.home / file)  # a bad file is named now, at the program's line
        self._queued = file

    def _play_loaded(self, loops: int = 0, start: float = 0, fade_ms: int = 0) -> None:
        self._start(self._loaded or self._folder.find(""), _times(loops), start)

    def _start(self, file: str, times: int, seconds: float = 0) -> Track:
        self._ends_at = times * sound_length(self._folder.home / file) if times else None
        self._seconds, self._fade_seconds = seconds, 0
        self._context.music(None)  # so that the same file starts afresh
        track = self._track = self._context.music(file, self._volume, times)
        assert track is not None
        track.position = seconds
        return track

    def _adjust_track(self) -> None:
        if self._track is None:
            return
        share = 1.0
        if self._fade_seconds and self._ends_at is not None:
            share = min(1, max(0, self._ends_at - self._seconds) / self._fade_seconds)
        self._track.volume = self._volume * share
        # In whole seconds, so that a track that is first heard a tick late has lost no note.
        self._track.position = max(self._track.position, int(self._seconds))


def _do_nothing(*_arguments: object, **_keywords: object) -> None:
    """The launcher opens and closes the sound device."""


def mixer(sounds: Sounds, music: Music) -> dict[str, object]:
    """Give the names of `pygame.mixer`, whose files are paths from the program's folder."""
    same = "stop pause unpause rewind set_volume get_volume get_pos set_pos".split()  # noqa: SIM905
    mixer_music = SimpleNamespace(
        **{name: getattr(music, name) for name in same},
        load=lambda filename: music._load(music._folder.at_path(filename)),
        queue=lambda filename: music._queue(music._folder.at_path(filename)),
        play=music._play_loaded,
        unload=music.stop,
        get_busy=music.is_playing,
        fadeout=lambda time: music.fadeout(time / 1000),
    )
    idle = ("init", "pre_init", "quit", "set_num_channels", "set_reserved")
    return dict.fromkeys(idle, _do_nothing) | {
        "get_init": lambda: (44100, -16, 2),
        "Sound": sounds._at_path,
        "stop": sounds._stop_all,
        "music": mixer_music,
    }
