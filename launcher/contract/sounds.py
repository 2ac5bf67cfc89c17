"""Turns a sound into samples: one of the launcher's cues, a note, or a plugin's file.

A cue is a short sound that any model may ask for by name. Nothing here needs a sound device.
"""

import math
import re
from array import array
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from launcher.contract.errors import UserError, shortened
from launcher.contract.translation import _

CUE_RATE = 22050  # samples a second
CUE_PEAK = 0.4  # well under 1, since several cues may sound at once
FILE_RATE = 44100  # samples a second, in each channel
LARGEST_MB = 64  # the limit for a sound file's size
LONGEST_SECONDS = 300  # the limit for a sound file's length
LOUDEST_SAMPLE = 32767  # the largest number that fits in 16 bits with a sign
# Where there is no miniaudio, this says why each file cannot be played, or has "" if it can.
KNOWN_SOUNDS: dict[Path, str] = {}
# Each cue is a list of notes, and each note is (hertz, seconds).
CUES: dict[str, list[tuple[int, float]]] = {
    "click": [(880, 0.03)],
    "move": [(330, 0.025)],
    "turn": [(494, 0.04)],
    "drop": [(147, 0.04), (110, 0.07)],
    "eat": [(523, 0.05), (784, 0.08)],
    "bonus": [(784, 0.05), (988, 0.05), (1319, 0.1)],
    "clear": [(440, 0.05), (554, 0.05), (659, 0.05), (880, 0.12)],
    "level": [(587, 0.09), (587, 0.05), (880, 0.2)],
    "hit": [(196, 0.06), (131, 0.16)],
    "error": [(185, 0.07), (175, 0.1)],
    "win": [(523, 0.1), (659, 0.1), (784, 0.1), (1047, 0.3)],
    "lose": [(392, 0.14), (311, 0.14), (247, 0.14), (196, 0.3)],
}
LONGEST_NOTE_SECONDS = 10
HIGHEST_HERTZ = 20_000
NOTE_EDGE_SECONDS = 0.01  # a note rises and falls for so long, or it would click
NOTE = re.compile(r"(\d{1,5}\.\d\d) Hz, (\d\.\d{3}|10\.000) s")  # the name that `note` gives
PITCH = re.compile(r"([A-G])([#b]?)([0-8])")
SEMITONES_FROM_A = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}


def note(pitch: str | float, seconds: float) -> str:
    """Return the name of a sound that is one note. Its pitch is in hertz, or a name such as "A#4".

    self.context.sound(note("C5", 0.25))
    """
    hertz = _hertz_of(pitch) if isinstance(pitch, str) else pitch
    if not (0 <= hertz <= HIGHEST_HERTZ and 0 <= seconds <= LONGEST_NOTE_SECONDS):
        message = _("A note has 0 to {hertz} Hz, and lasts 0 to {seconds} s.")
        raise UserError(message.format(hertz=HIGHEST_HERTZ, seconds=LONGEST_NOTE_SECONDS))
    return f"{abs(hertz):.2f} Hz, {abs(seconds):.3f} s"


def _hertz_of(pitch: str) -> float:
    if not (match := PITCH.fullmatch(pitch)):
        message = _("“{name}” is no note. Write A to G, perhaps # or b, then 0 to 8, as in “A#4”.")
        raise UserError(message.format(name=shortened(pitch)))
    letter, accidental, octave = match.groups()
    semitones = SEMITONES_FROM_A[letter] + {"#": 1, "b": -1, "": 0}[accidental]
    return 440 * math.pow(2, int(octave) - 4 + semitones / 12)


def is_cue(name: str) -> bool:
    """Whether the launcher makes this sound itself. A note is a cue too."""
    return name in CUES or bool(NOTE.fullmatch(name))


def _note_wave(hertz: float, seconds: float) -> list[float]:
    """Compute a sine wave. One that is too high for the rate would sound lower, so it is silent."""
    count, edge = max(1, round(seconds * CUE_RATE)), NOTE_EDGE_SECONDS * CUE_RATE
    step = math.tau * hertz / CUE_RATE if hertz < CUE_RATE / 2 else 0
    samples = [CUE_PEAK * math.sin(step * index) for index in range(count)]
    for index in range(min(count, int(edge))):
        samples[index] *= index / edge
        samples[-1 - index] *= index / edge
    return samples


def cue_wave(name: str) -> list[float]:
    """Compute a cue's samples, from -1 to 1. Each note is a triangle wave that dies away."""
    if match := NOTE.fullmatch(name):
        return _note_wave(float(match[1]), float(match[2]))
    if name not in CUES:
        raise UserError(_("There is no sound “{name}”.").format(name=shortened(name)))
    samples = []
    for hertz, seconds in CUES[name]:
        count = round(seconds * CUE_RATE)
        for index in range(count):
            phase = (index * hertz / CUE_RATE + 0.75) % 1  # with 0.75, the wave starts at 0
            triangle = 4 * abs(phase - 0.5) - 1
            fade = 1 - index / count
            samples.append(CUE_PEAK * triangle * fade)
    return samples


class Samples(NamedTuple):
    """A decoded sound, ready to be played."""

    data: bytes  # 16 bits for each sample
    channels: int
    rate: int  # samples a second, in each channel


@lru_cache(maxsize=128)
def cue_samples(name: str) -> Samples:
    samples = array("h", [round(LOUDEST_SAMPLE * sample) for sample in cue_wave(name)])
    return Samples(samples.tobytes(), 1, CUE_RATE)


def file_samples(file: Path, channels: int = 2, rate: int = FILE_RATE) -> Samples:
    """Decode a whole sound file. Raise UserError if it cannot be played."""
    return Samples(b"".join(decode_seconds(file, channels, rate)), channels, rate)


def decode_seconds(file: Path, channels: int = 2, rate: int = FILE_RATE) -> Iterator[bytes]:
    """Decode a file one second at a time, since a small file can hold hours of sound."""
    import miniaudio  # type: ignore[import-untyped]  # slow, and most games have no sound file

    count = 0
    try:
        seconds = miniaudio.stream_memory(
            read_sound(file), nchannels=channels, sample_rate=rate, frames_to_read=rate
        )
        for count, second in enumerate(seconds, 1):
            if count > LONGEST_SECONDS:
                raise too_long(file)
            yield second.tobytes()
    except miniaudio.DecodeError:
        raise not_a_sound(file) from None
    if not count:
        raise _unplayable(file, _("it holds no sound"))


def read_sound(file: Path) -> bytes:
    """Give a sound file's bytes. Raise UserError if it is missing or too large."""
    try:
        if file.stat().st_size > LARGEST_MB * 2**20:
            raise _unplayable(file, _("it is larger than {size} MB").format(size=LARGEST_MB))
        return file.read_bytes()
    except OSError as error:
        raise _unplayable(file, error.strerror) from None


def too_long(file: Path) -> UserError:
    return _unplayable(file, _("it lasts over {seconds} s").format(seconds=LONGEST_SECONDS))


def not_a_sound(file: Path) -> UserError:
    return _unplayable(file, _("it is damaged, or is not WAV, OGG Vorbis or MP3"))


def _unplayable(file: Path, reason: object) -> UserError:
    return UserError(_("{file} cannot be played: {reason}.").format(file=file.name, reason=reason))
