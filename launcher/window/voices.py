"""Plays samples, with one pyglet player for each sound. Without a sound device it is silent."""

import threading
import time
from collections.abc import Callable
from typing import Any, Self

from pyglet.media import Player, get_audio_driver
from pyglet.media.codecs.base import AudioData, AudioFormat, Source, StaticMemorySource

from launcher.contract.sounds import Samples

MOST_VOICES = 8  # each is a stream, and a sound server has only so many for all programs
SHORTEST_SECONDS = 1  # PulseAudio neither starts nor ends a sound too short to fill its buffer


class Clip(StaticMemorySource):
    """A sound that is played once."""

    def get_queue_source(self) -> Self:
        """Give the player the clip itself: as it is played only once, no copy is needed."""
        return self


class Loop(Source):
    """A tune that repeats with no gap. A pyglet player's own `loop` would leave one."""

    def __init__(self, samples: Samples, start_seconds: float) -> None:
        self._format = AudioFormat(samples.channels, 16, samples.rate)
        self.audio_format = self._format  # type: ignore[assignment]
        self._data = samples.data
        start = self._format.align(int(start_seconds * self._format.bytes_per_second))
        self._position = start % len(self._data)  # in bytes

    def get_audio_data(self, num_bytes: int, compensation_time: float = 0) -> AudioData:
        """Give pyglet the next bytes, going back to the tune's start whenever it ends."""
        data = bytearray()
        while missing := self._format.align(int(num_bytes)) - len(data):
            more = self._data[self._position : self._position + missing]
            data += more
            self._position = (self._position + len(more)) % len(self._data)
        return AudioData(bytes(data), len(data), 0, len(data) / self._format.bytes_per_second)

    def is_precise(self) -> bool:
        return True


class Voices:
    """The sounds and the tune that are being heard. If the device fails, they all fall silent."""

    def __init__(self, on_failure: Callable[[BaseException], None]) -> None:
        self._driver: Any = get_audio_driver()  # type: ignore[no-untyped-call]
        self._works = "Silent" not in type(self._driver).__name__
        self._on_failure = on_failure
        self._end_times: dict[Any, float] = {}  # each player, and when its sound is over
        self._tune: Samples | None = None
        self._tune_player: Any = None
        self._tune_volume = self._tune_seconds = 0.0
        # When the server goes away, pyglet's own thread is often the first to raise.
        self._previous_hook = threading.excepthook
        threading.excepthook = self._on_thread_error

    def play(self, samples: Samples, volume: float) -> None:
        """Start a sound. If too many are playing, stop the one that would end first."""
        if len(self._end_times) >= MOST_VOICES:
            self._close(min(self._end_times, key=self._end_times.__getitem__))
        if not self._works:
            return
        audio_format = AudioFormat(samples.channels, 16, samples.rate)
        padded = samples.data.ljust(SHORTEST_SECONDS * audio_format.bytes_per_second, b"\0")
        player: Any = Player()
        self._end_times[player] = (
            time.monotonic() + len(samples.data) / audio_format.bytes_per_second
        )
        player.volume = volume  # PulseAudio ignores a volume that is set after play()
        player.on_eos = lambda: self._close(player)
        player.queue(Clip(padded, audio_format))
        self._attempt(player.play)

    def loop(self, tune: Samples | None, volume: float) -> None:
        """Repeat a tune, or with None stop. At volume 0 it waits, with no stream open."""
        if tune is self._tune and volume == self._tune_volume:
            return
        if self._tune_player:
            self._tune_seconds += self._tune_player.time
            self._close(self._tune_player)
        if tune is not self._tune:
            self._tune_seconds = 0
        self._tune, self._tune_volume, self._tune_player = tune, volume, None
        if tune and volume and self._works:
            player = self._tune_player = Player()
            player.volume = volume
            player.queue(Loop(tune, self._tune_seconds))
            self._attempt(player.play)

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
