"""Turns a cue or a sound file into samples. It needs no sound device."""

from array import array
from functools import cache
from pathlib import Path
from typing import NamedTuple

from launcher.contract.cues import CUE_RATE, cue_wave
from launcher.contract.errors import UserError
from launcher.contract.translation import _

FILE_RATE = 44100  # samples a second, in each channel
LARGEST_MB = 64
LONGEST_SECONDS = 300


class Samples(NamedTuple):
    data: bytes  # 16 bits each
    channels: int
    rate: int


@cache
def cue_samples(name: str) -> Samples:
    samples = array("h", [round(32767 * sample) for sample in cue_wave(name)])
    return Samples(samples.tobytes(), 1, CUE_RATE)


def file_samples(file: Path, channels: int = 2, rate: int = FILE_RATE) -> Samples:
    """Decode a whole file. Raises UserError if it cannot be played."""
    import miniaudio  # type: ignore[import-untyped]  # slow, and most games have no sound file

    data = bytearray()
    try:
        if file.stat().st_size > LARGEST_MB * 2**20:
            raise _refusal(file, _("it is larger than {size} MB").format(size=LARGEST_MB))
        # A second at a time, since a small file can hold hours of sound.
        seconds = miniaudio.stream_memory(
            file.read_bytes(), nchannels=channels, sample_rate=rate, frames_to_read=rate
        )
        for count, second in enumerate(seconds, 1):
            if count > LONGEST_SECONDS:
                raise _refusal(file, _("it lasts over {seconds} s").format(seconds=LONGEST_SECONDS))
            data += second
        if not data:
            raise _refusal(file, _("it holds no sound"))
    except OSError as error:
        raise _refusal(file, error.strerror) from None
    except miniaudio.DecodeError:
        raise _refusal(file, _("it is damaged, or is not WAV, OGG Vorbis or MP3")) from None
    return Samples(bytes(data), channels, rate)


def _refusal(file: Path, reason: object) -> UserError:
    return UserError(_("{file} cannot be played: {reason}.").format(file=file.name, reason=reason))
