"""Changes an author's files on their way into a page.

A sound is put in a form that every browser plays. Texts and pictures lose what tells of their
author: the paths of their machine, and the notes that a camera or an editor leaves in a picture.
"""

import io
import re
import wave
from contextlib import suppress
from pathlib import Path

from launcher.contract.samples import LARGEST_MB, Samples, file_samples
from launcher.storage.text import MB, read_bytes

RATES = range(8000, 96001)  # the samples a second that every browser must accept
OGG_VORBIS = re.compile(rb"OggS.{24}\x01vorbis", re.DOTALL)
MP3_FRAME = re.compile(rb"\xff[\xe2\xe3\xf2\xf3\xfa\xfb][\x10-\xef]")  # how an MP3's sound starts
ID3_HEADER, ID3_TRAILER = 10, 128  # in bytes: an MP3 may have tags at its start and at its end


def sound_for_page(file: Path) -> bytes:
    """Return a sound as MP3, Ogg Vorbis or 16-bit WAV. Raise UserError if it cannot be played.

    Safari decodes no Ogg before 18.4, so a page that has one also carries a decoder.
    """
    data = read_bytes(file, LARGEST_MB * MB)
    channels, rate = _channels_and_rate(data)
    is_usual = channels in (1, 2) and rate in RATES
    # Even a file that goes in as it is gets decoded, to find out whether it is damaged.
    samples = file_samples(file, channels, rate) if is_usual else file_samples(file)
    if is_usual and is_ogg(data):
        return data
    if is_usual and MP3_FRAME.match(mp3 := _without_tags(data)):
        return mp3
    return _as_wav(samples)


def is_ogg(data: bytes) -> bool:
    return bool(OGG_VORBIS.match(data))


def _channels_and_rate(data: bytes) -> tuple[int, int]:
    """Read a sound's number of channels and its rate, or return zeros if its format is unknown."""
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
    """Remove an MP3's tags, in which sound editors write their user's name."""
    if mp3.startswith(b"ID3"):
        size = 0
        for byte in mp3[6:ID3_HEADER]:  # the size of the tags, with seven bits in each byte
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
