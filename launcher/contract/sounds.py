"""Turns a sound into samples: one of the launcher's cues, or a plugin's file.

A cue is a short sound that any model may ask for by name. Nothing here needs a sound device.
"""

from array import array
from functools import cache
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


def cue_wave(name: str) -> list[float]:
    """Compute a cue's samples, from -1 to 1. Each note is a triangle wave that dies away."""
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


@cache
def cue_samples(name: str) -> Samples:
    samples = array("h", [round(LOUDEST_SAMPLE * sample) for sample in cue_wave(name)])
    return Samples(samples.tobytes(), 1, CUE_RATE)


def file_samples(file: Path, channels: int = 2, rate: int = FILE_RATE) -> Samples:
    """Decode a whole sound file. Raise UserError if it cannot be played."""
    import miniaudio  # type: ignore[import-untyped]  # slow, and most games have no sound file

    data = bytearray()
    try:
        if file.stat().st_size > LARGEST_MB * 2**20:
            reason = _("it is larger than {size} MB").format(size=LARGEST_MB)
            raise _unplayable(file, reason)
        # Decode one second at a time, since a small file can hold hours of sound.
        seconds = miniaudio.stream_memory(
            file.read_bytes(), nchannels=channels, sample_rate=rate, frames_to_read=rate
        )
        for count, second in enumerate(seconds, 1):
            if count > LONGEST_SECONDS:
                reason = _("it lasts over {seconds} s").format(seconds=LONGEST_SECONDS)
                raise _unplayable(file, reason)
            data += second
        if not data:
            raise _unplayable(file, _("it holds no sound"))
    except OSError as error:
        raise _unplayable(file, error.strerror) from None
    except miniaudio.DecodeError:
        raise _unplayable(file, _("it is damaged, or is not WAV, OGG Vorbis or MP3")) from None
    return Samples(bytes(data), channels, rate)


def _unplayable(file: Path, reason: object) -> UserError:
    return UserError(_("{file} cannot be played: {reason}.").format(file=file.name, reason=reason))
