"""Plays samples, with one pyglet player for each sound. Without a sound device it is silent."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pyglet.media import Player, get_audio_driver
from pyglet.media.codecs.base import AudioData, AudioFormat, Source

from launcher.ui.events import Voice
from launcher.window.recording import Recording

MOST_VOICES = 8  # each is a stream, and a sound server has only so many for all programs
SHORTEST_SECONDS = 1  # PulseAudio neither starts nor ends a sound too short to fill its buffer


class Playthrough(Source):
    """A recording that is played some times, with no gap. pyglet's own `loop` would leave one."""

    def __init__(self, recording: Recording, times: int, start_seconds: float) -> None:
        """With 0 `times`, it never ends."""
        self._format = AudioFormat(recording.channels, 16, recording.rate)
        self.audio_format = self._format  # type: ignore[assignment]
        self._recording = recording
        times_played, seconds = divmod(start_seconds, recording.seconds)
        self._times_left = times - times_played if times else math.inf
        self._position = self._format.align(int(seconds * self._format.bytes_per_second))
        self._bytes_owed = SHORTEST_SECONDS * self._format.bytes_per_second

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0) -> AudioData | None:
        """Give pyglet the next bytes, going back to the start whenever the recording ends."""
        data, wanted = bytearray(), self._format.align(int(num_bytes))
        while len(data) < wanted and self._times_left > 0:
            if more := self._recording.read(self._position, wanted - len(data)):
                data += more
                self._position += len(more)
            else:
                self._position, self._times_left = 0, self._times_left - 1
        data = data.ljust(min(wanted, self._bytes_owed), b"\0")
        self._bytes_owed -= len(data)
        if not data:
            return None
        return AudioData(bytes(data), len(data), 0, len(data) / self._format.bytes_per_second)

    def is_precise(self) -> bool:
        return True


@dataclass
class Progress:
    """How far a round's track has got. While it is paused or silent, it has no stream."""

    seconds: float  # up to `since`
    since: float | None = None  # when it last started to play, unless it is paused
    player: Any = None
    volume: float = 0


class Voices:
    """The sounds and the tracks that are being heard. If the device fails, they all fall silent."""

    def __init__(self, on_failure: Callable[[BaseException], None]) -> None:
        self._driver: Any = get_audio_driver()  # type: ignore[no-untyped-call]
        self._works = "Silent" not in type(self._driver).__name__
        self._on_failure = on_failure
        self._end_times: dict[Any, float] = {}  # each player, and when its sound is over
        self._tracks: dict[str, Progress] = {}  # by the key of each voice
        # When the server goes away, pyglet's own thread is often the first to raise.
        self._previous_hook = threading.excepthook
        threading.excepthook = self._on_thread_error

    def play(self, recording: Recording, volume: float, times: int = 1, start: float = 0) -> Any:
        """Start a sound, and give its player. If too many are on, stop the one that ends first."""
        if len(self._end_times) >= MOST_VOICES:
            self._close(min(self._end_times, key=self._end_times.__getitem__))
        if not self._works:
            return None
        player: Any = Player()
        self._end_times[player] = time.monotonic() + _seconds_in_all(recording, times) - start
        player.volume = volume  # before play(), or its start would be at full volume
        player.on_eos = lambda: self._close(player)
        player.queue(Playthrough(recording, times, start))
        self._attempt(player.play)
        return player

    def follow(self, wanted: list[tuple[Voice, Recording, float]]) -> None:
        """Make the tracks sound as an output says. Each comes with its samples and its volume."""
        for key in self._tracks.keys() - {voice.key for voice, _recording, _volume in wanted}:
            self._silence(self._tracks.pop(key))
        for voice, recording, volume in wanted:
            track = self._tracks.setdefault(voice.key, Progress(voice.position))
            self._update(track, voice, recording, volume)

    def _update(self, track: Progress, voice: Voice, recording: Recording, volume: float) -> None:
        """Count the time that a track has played, and open, change or close its stream."""
        now = time.monotonic()
        if track.since is not None:
            track.seconds += now - track.since
        track.since = now if voice.playing else None
        if not (voice.playing and volume):
            self._silence(track)
        elif track.player is None:
            if track.seconds < _seconds_in_all(recording, voice.times):
                track.player = self.play(recording, volume, voice.times, track.seconds)
        elif volume != track.volume and track.player in self._end_times:
            self._attempt(lambda: setattr(track.player, "volume", volume))
        track.volume = volume
        if voice.is_music and track.player in self._end_times:
            self._end_times[track.player] = math.inf  # so that no other sound takes its stream

    def _silence(self, track: Progress) -> None:
        if track.player in self._end_times:
            self._close(track.player)
        track.player = None

    def _close(self, player: Any) -> None:
        self._attempt(player.delete)
        if self._works:
            self._end_times.pop(player, None)
        else:  # keep the player, since freeing it would call the lost device again
            self._end_times[player] = 0

    def _attempt(self, call: Callable[[], None]) -> None:
        """Make a call to the sound device, unless that has failed before."""
        try:
            if self._works:
                call()
        except Exception as error:  # each driver fails in its own way
            self._fail(error)

    def _on_thread_error(self, details: threading.ExceptHookArgs) -> None:
        if details.thread is self._driver.worker and details.exc_value:
            self._fail(details.exc_value)
        else:
            self._previous_hook(details)

    def _fail(self, error: BaseException) -> None:
        worked, self._works = self._works, False
        if worked:  # both threads may find out at once
            self._on_failure(error)


def _seconds_in_all(recording: Recording, times: int) -> float:
    return recording.seconds * times if times else math.inf
