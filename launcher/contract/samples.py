"""Turns a sound into samples: one of the launcher's cues, or a plugin's file.

A cue is a short sound that any model may ask for by name. Nothing here needs a sound device.
"""

from array import array
from functools import cache
from pathlib import Path
from typing import NamedTuple

from launcher.contract.cues import CUE_RATE, cue_wave
from launcher.contract.errors import UserError
from launcher.contract.translation import _

FILE_RATE = 44100  # samples a second, in each channel
LARGEST_MB = 64  # the limit for a sound file's size
LONGEST_SECONDS = 300  # the limit for a sound file's length
LOUDEST_SAMPLE = 32767  # the largest number that fits in 16 bits with a sign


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
