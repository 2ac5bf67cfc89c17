"""A sound's samples. Those of a large file are decoded as they are played, so no round waits."""

import threading
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from launcher.contract.sound_length import length_of
from launcher.contract.sounds import (
    FILE_RATE,
    LONGEST_SECONDS,
    Samples,
    decode_seconds,
    file_samples,
    read_sound,
    too_long,
)

LARGE_BYTES = 256 * 2**10


class Recording:
    """The samples that have been decoded so far, and a way to get the others."""

    def __init__(self, first: Samples, rest: Iterator[bytes] | None = None, seconds: float = 0):
        self.data, self.channels, self.rate = bytearray(first.data), first.channels, first.rate
        self.seconds = seconds or len(self.data) / (2 * self.channels * self.rate)
        self._rest = rest or iter(())
        self._lock = threading.Lock()  # pyglet also reads in a thread of its own

    @classmethod
    def of_file(cls, file: Path) -> "Recording":
        """Open a sound file. Raise UserError if it cannot be played."""
        data = read_sound(file)
        seconds = length_of(data) if len(data) > LARGE_BYTES else None
        if seconds is None:
            return cls(file_samples(file))
        if seconds > LONGEST_SECONDS:
            raise too_long(file)
        rest = decode_seconds(file)
        first = Samples(next(rest), 2, FILE_RATE)
        # A header may understate the length, so the limit is also held here.
        return cls(first, islice(rest, LONGEST_SECONDS - 1), seconds)

    def read(self, start: int, count: int) -> bytearray:
        """Give `count` bytes from `start` on, or fewer at the end."""
        with self._lock:
            while len(self.data) < start + count and (more := next(self._rest, None)):
                self.data += more
            return self.data[start : start + count]
