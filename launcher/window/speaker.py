"""Plays cues and sound files. Without a sound device it is silent."""

import itertools
import math
from collections.abc import Generator
from functools import cache
from pathlib import Path
from typing import Any

from launcher.contract.cues import CUES

RATE = 22050  # samples a second
LOUDNESS = 0.4  # of a cue: several may sound at once


class Speaker:
    def __init__(self) -> None:
        import pyglet.media  # slow, so a speaker is only made when there is something to play

        self._media: Any = pyglet.media
        try:
            driver = self._media.get_audio_driver()
        except Exception:  # each driver fails in its own way
            driver = None
        self.works = driver is not None and "Silent" not in type(driver).__name__

    def play(self, sound: str | Path, volume: float) -> None:
        """`sound` is the name of a cue, or a file. One that cannot be played is skipped."""
        if not self.works:
            return
        try:
            source_of(sound).play().volume = volume
        except Exception:  # a broken file, or headphones pulled out: no reason to stop a game
            return


@cache
def source_of(sound: str | Path) -> Any:
    import pyglet.media
    from pyglet.media import synthesis

    if isinstance(sound, Path):
        return pyglet.media.load(str(sound), streaming=False)

    length = sum(seconds for _hertz, seconds in CUES[sound])
    envelope = synthesis.FlatEnvelope(LOUDNESS)
    return pyglet.media.StaticSource(
        synthesis.SynthesisSource(_samples(sound), length, RATE, envelope)
    )


def _samples(cue: str) -> Generator[float, None, None]:
    """Each note is a triangle wave that dies away."""
    for hertz, seconds in CUES[cue]:
        count = math.ceil(seconds * RATE)
        for sample in range(count):
            yield (4 * abs((sample * hertz / RATE + 0.75) % 1 - 0.5) - 1) * (1 - sample / count)
    yield from itertools.repeat(0.0)
