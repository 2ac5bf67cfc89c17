"""Puts a sound in a form that every browser plays: MP3, 16-bit WAV, or Ogg Vorbis.

Safari decodes no Ogg before 18.4, so a page that has one also carries a decoder.
"""

import io
import re
import wave
from contextlib import suppress
from pathlib import Path

from launcher.contract.samples import LARGEST_MB, Samples, file_samples
from launcher.storage.text import MB, read_bytes

RATES = range(8000, 96001)  # those that Web Audio must take
OGG_VORBIS = re.compile(rb"OggS.{24}\x01vorbis", re.DOTALL)
MP3_FRAME = re.compile(rb"\xff[\xe2\xe3\xf2\xf3\xfa\xfb][\x10-\xef]")  # layer 3, a usual bit rate
ID3_HEADER, ID3_TRAILER = 10, 128  # bytes


def sound_for_page(file: Path) -> bytes:
    """Raises UserError if the window could not play it either."""
    data = read_bytes(file, LARGEST_MB * MB)
    channels, rate = _layout_of(data)
    is_usual = channels in (1, 2) and rate in RATES
    samples = file_samples(file, channels, rate) if is_usual else file_samples(file)
    if is_usual and is_ogg(data):
        return data
    if is_usual and MP3_FRAME.match(mp3 := _without_tags(data)):
        return mp3
    return _as_wav(samples)


def is_ogg(data: bytes) -> bool:
    return bool(OGG_VORBIS.match(data))


def _layout_of(data: bytes) -> tuple[int, int]:
    """Its channels and its rate, or zeros. miniaudio has one function for each format."""
    import miniaudio  # type: ignore[import-untyped]  # slow, and most games have no sound file

    for read_info in (
        miniaudio.vorbis_get_info,
        miniaudio.wav_get_info,
        miniaudio.flac_get_info,
        miniaudio.mp3_get_info,
    ):
        with suppress(miniaudio.MiniaudioError):  # it is of another format
            info = read_info(data)
            return info.nchannels, info.sample_rate
    return 0, 0


def _without_tags(mp3: bytes) -> bytes:
    """Sound editors write their user's name in an MP3's tags."""
    if mp3.startswith(b"ID3"):
        size = 0
        for byte in mp3[6:ID3_HEADER]:  # seven bits in each
            size = size * 128 + byte
        mp3 = mp3[ID3_HEADER + size :]
    return mp3[:-ID3_TRAILER] if mp3[-ID3_TRAILER:].startswith(b"TAG") else mp3


def _as_wav(samples: Samples) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setnchannels(samples.channels)
        wav.setsampwidth(2)
        wav.setframerate(samples.rate)
        wav.writeframes(samples.data)
    return file.getvalue()
