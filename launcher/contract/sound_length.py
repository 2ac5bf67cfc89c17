"""Reads how long a sound file lasts from its headers.

It needs no decoder, so a model gets the same number in the window, in a page and in the sandbox.
"""

import re
import struct
from pathlib import Path

from launcher.contract.paths import caller_folder
from launcher.contract.sounds import not_a_sound, read_sound

CHUNK = struct.Struct("<4sI")  # a part of a WAV file starts with its name and its size
OGG_VORBIS = re.compile(rb"OggS.{24}\x01vorbis", re.DOTALL)
MP3_FRAME = re.compile(rb"\xff[\xe2\xe3\xf2\xf3\xfa\xfb][\x10-\xef]")  # how an MP3's sound starts
ID3_HEADER, ID3_TRAILER = 10, 128  # in bytes: an MP3 may have tags at its start and at its end
# An MP3's frame gives its rates as indexes in these. MPEG 2.5, 2 and 1 are versions 0, 2 and 3.
SAMPLE_RATES = {0: (11025, 12000, 8000), 2: (22050, 24000, 16000), 3: (44100, 48000, 32000)}
MPEG_1_KILOBITS = (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320)
MPEG_2_KILOBITS = (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160)


def sound_length(file: str | Path) -> float:
    """Return how many seconds a sound file of your plugin's folder lasts, to the millisecond.

    Raise UserError if it is no WAV, OGG Vorbis or MP3 file.
    """
    path = caller_folder(2) / file
    seconds = length_of(read_sound(path))
    if seconds is None:
        raise not_a_sound(path)
    return seconds


def length_of(data: bytes) -> float | None:
    """Return the seconds that a sound file's bytes last, or None if they are of no known kind."""
    try:
        if data.startswith(b"RIFF"):
            seconds = _wav_seconds(data)
        elif OGG_VORBIS.match(data):
            seconds = _ogg_seconds(data)
        else:
            seconds = _mp3_seconds(without_tags(data))
    except (struct.error, ZeroDivisionError):  # its headers are cut short, or damaged
        return None
    return round(seconds, 3) if seconds > 0 else None


def _wav_seconds(data: bytes) -> float:
    start, bytes_a_second = 12, 0
    while True:
        name, size = CHUNK.unpack_from(data, start)
        start += CHUNK.size
        if name == b"data":
            return min(int(size), len(data) - start) / bytes_a_second
        if name == b"fmt ":
            (bytes_a_second,) = struct.unpack_from("<I", data, start + 8)
        start += size + size % 2


def _ogg_seconds(data: bytes) -> float:
    """Each page of an Ogg file says how many samples there are up to its end."""
    (rate,) = struct.unpack_from("<I", data, 40)
    (samples,) = struct.unpack_from("<q", data, data.rfind(b"OggS\0") + 6)
    return float(samples / rate)


def _mp3_seconds(data: bytes) -> float:
    """Add up the frames. One counts if the next follows it, since any bytes may look like one."""
    seconds, start = 0.0, 0
    while frame := MP3_FRAME.search(data, start):
        _sync, kind, rates = frame[0]
        version, rate_index, padding = kind >> 3 & 3, rates >> 2 & 3, rates >> 1 & 1
        start = frame.start() + 1
        if rate_index < len(SAMPLE_RATES[version]):
            rate = SAMPLE_RATES[version][rate_index]
            samples, kilobits = (1152, MPEG_1_KILOBITS) if version == 3 else (576, MPEG_2_KILOBITS)
            end = frame.start() + samples * kilobits[rates >> 4] * 1000 // 8 // rate + padding
            if end == len(data) or MP3_FRAME.match(data, end):
                seconds, start = seconds + samples / rate, end
    return seconds


def without_tags(mp3: bytes) -> bytes:
    """Remove an MP3's tags, in which sound editors write their user's name."""
    if mp3.startswith(b"ID3"):
        size = 0
        for byte in mp3[6:ID3_HEADER]:  # the size of the tags, with seven bits in each byte
            size = size * 128 + byte
        mp3 = mp3[ID3_HEADER + size :]
    return mp3[:-ID3_TRAILER] if mp3[-ID3_TRAILER:].startswith(b"TAG") else mp3
