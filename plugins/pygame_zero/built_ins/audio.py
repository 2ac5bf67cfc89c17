"""`sounds`, `music` and `tone`, and pygame's `mixer`.

All that a program can read here follows the round's ticks and the files' lengths, never the sound
device. So a replay goes the same way with the sound off.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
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


@dataclass
class Fade:
    """How a track swells at its start, and dies away or is cut at its end. All is in seconds."""

    rise: float = 0
    left: float = math.inf  # until it is stopped
    fall: float = 0  # the last part of what is left
    played: float = 0

    def fade_out(self, seconds: float) -> None:
        """Begin to die away, unless it does already."""
        if not self.fall:
            self.left, self.fall = min(self.left, seconds), seconds

    def tick(self, seconds: float) -> None:
        self.played += seconds
        self.left -= seconds

    def share(self) -> float:
        """Give the share of the full volume that is heard now."""
        risen = min(1, self.played / self.rise) if self.rise > 0 else 1
        return risen * (max(0, min(1, self.left / self.fall)) if self.fall > 0 else 1)

    def is_changing(self) -> bool:
        return self.played < self.rise or self.left < math.inf


class Sound:
    """A file or a note. It may be heard several times at once."""

    def __init__(self, sounds: "Sounds", name: str, measure: Callable[[], float]) -> None:
        self._sounds, self._name, self._measure = sounds, name, measure
        self._volume = 1.0
        self._length: float | None = None
        self._tracks: dict[Track, Fade] = {}
        self._started: dict[Track, float] = {}  # when, in seconds

    def play(self, loops: int = 0, maxtime: int = 0, fade_ms: int = 0) -> None:
        """Play it, then `loops` more times. With -1, it repeats until it is stopped.

        It swells for `fade_ms` milliseconds, and is cut after `maxtime` of them.
        """
        if len(self._tracks) >= TRACKS_KEPT:
            self._stop(min(self._tracks, key=lambda track: track.lasts))  # a loop goes last
        fade = Fade(fade_ms / 1000, maxtime / 1000 if maxtime > 0 else math.inf)
        volume = self._volume * fade.share()
        track = self._sounds._context.play(self._name, volume, _times(loops))
        self._tracks[track], self._started[track] = fade, self._sounds._seconds
        if fade.is_changing():
            self._sounds._follow(self)

    def stop(self) -> None:
        for track in list(self._tracks):
            self._stop(track)

    def _stop(self, track: Track) -> None:
        track.stop()
        del self._tracks[track], self._started[track]

    def fadeout(self, time: int) -> None:
        """Lower the volume for `time` milliseconds, then stop."""
        for fade in self._tracks.values():
            fade.fade_out(time / 1000)
        self._sounds._follow(self)

    def _tick(self, seconds: float) -> bool:
        """Let time pass for its fades. Give whether any goes on."""
        for track, fade in list(self._tracks.items()):
            fade.tick(seconds)
            track.volume = self._volume * fade.share()
            if fade.left <= 0:
                self._stop(track)
        return any(fade.is_changing() for fade in self._tracks.values())

    def set_volume(self, value: float) -> None:
        self._volume = _volume(value, self._volume)
        for track, fade in self._tracks.items():
            track.volume = self._volume * fade.share()

    def get_volume(self) -> float:
        return self._volume

    def get_length(self) -> float:
        if self._length is None:
            self._length = self._measure()
        return self._length

    def get_num_channels(self) -> int:
        """Count how many times it is being heard now."""
        return sum(
            not track.times or self._sounds._seconds < start + track.times * self.get_length()
            for track, start in self._started.items()
        )


class Sounds:
    """`sounds`: each file of the folder sounds/ is an attribute.

    Its other methods begin with _, so that a file may have any name.
    """

    def __init__(self, context: Context, folder: Path) -> None:
        self._context, self._folder = context, SoundFolder(folder, "sounds")
        self._loaded: dict[str, Sound] = {}  # by file
        self._fading: list[Sound] = []
        self._seconds = 0.0  # since the round began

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
            self._loaded[file] = Sound(self, file, measure)
        return self._loaded[file]

    def _at_path(self, file: object) -> Sound:
        return self._of_file(self._folder.at_path(file))

    def _follow(self, sound: Sound) -> None:
        """Give a sound the ticks until its fades are over."""
        if sound not in self._fading:
            self._fading.append(sound)

    def _tick(self, seconds: float) -> None:
        self._seconds += seconds
        if self._fading:
            self._fading = [sound for sound in self._fading if sound._tick(seconds)]

    def _stop_all(self) -> None:
        for sound in self._loaded.values():
            sound.stop()


class Tone:
    """`tone`: notes, by name as in "A#4", or in hertz."""

    def __init__(self, sounds: Sounds) -> None:
        self._sounds = sounds

    def create(self, pitch: str | float, duration: float) -> Sound:
        return Sound(self._sounds, note(pitch, duration), partial(float, duration))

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
        self._ends_at = math.inf
        self._fade = Fade()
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
        if self._track:
            self._fade.fade_out(seconds)
            self._queued = ""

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
            self._fade.tick(seconds)
            self._adjust_track()
            if self._seconds >= self._ends_at or self._fade.left <= 0:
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
        self._fade.rise = fade_ms / 1000
        self._adjust_track()

    def _start(self, file: str, times: int, seconds: float = 0) -> Track:
        self._ends_at = times * sound_length(self._folder.home / file) if times else math.inf
        self._seconds, self._fade = seconds, Fade()
        self._context.music(None)  # so that the same file starts afresh
        track = self._track = self._context.music(file, self._volume, times)
        assert track is not None
        track.position = seconds
        return track

    def _adjust_track(self) -> None:
        if self._track is None:
            return
        self._track.volume = self._volume * self._fade.share()
        # In whole seconds, so that a track that is first heard a tick late has lost no note.
        self._track.position = max(self._track.position, int(self._seconds))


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
    return {
        "get_init": lambda: (44100, -16, 2),
        "Sound": sounds._at_path,
        "stop": sounds._stop_all,
        "music": mixer_music,
    }
