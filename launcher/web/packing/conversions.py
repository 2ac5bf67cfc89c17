"""Changes an author's files on their way into a page.

A sound is put in a form that every browser plays. Texts and pictures lose what tells of their
author: the paths of their machine, and the notes that a camera or an editor leaves in a picture.
"""

import ast
import io
import os
import re
import wave
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from launcher.contract.drawing.picture_limits import LONGEST_SIDE
from launcher.contract.sound_length import MP3_FRAME, OGG_VORBIS, length_of, without_tags
from launcher.contract.sounds import LARGEST_MB, LONGEST_SECONDS, Samples, file_samples
from launcher.storage.text import MB, read_bytes

RATES = range(8000, 96001)  # the samples a second that every browser must accept
# The notes in a picture that may hold a name, a path, or where a photo was taken.
NOTES = {"exif", "xmp", "comment", "photoshop"}
JPEG_QUALITY = 90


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
    if is_usual and MP3_FRAME.match(mp3 := without_tags(data)):
        return mp3
    return as_wav(_as_long_as(samples, length_of(data)))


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


def _as_long_as(samples: Samples, seconds: float | None) -> Samples:
    """Pad or cut samples, so that `sound_length` gives in a page what it gives for the original."""
    frame_bytes = 2 * samples.channels
    if seconds is None or round(len(samples.data) / frame_bytes / samples.rate, 3) == seconds:
        return samples
    size = round(min(seconds, LONGEST_SECONDS) * samples.rate) * frame_bytes
    return samples._replace(data=samples.data[:size].ljust(size, b"\0"))


def as_wav(samples: Samples) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setnchannels(samples.channels)
        wav.setsampwidth(2)
        wav.setframerate(samples.rate)
        wav.writeframes(samples.data)
    return file.getvalue()


def without_home(text: bytes) -> bytes:
    """Replace the path of the user's home folder, which has their name in it, with ~.

    Nothing is lost, since no such path works in a page.
    """
    folders = Path.home().parts[1:]
    if len(folders) < 2:  # such as /root, which names nobody and may well be another text
        return text
    slash = rb"[/\\]+"
    home = slash.join(re.escape(os.fsencode(folder)) for folder in folders)
    drive = rb"(?:\b[A-Za-z]:)?"
    end_of_name = rb"(?![\w-])"
    return re.sub(drive + slash + home + end_of_name, b"~", text)


def with_other_text(code: bytes, old: str, new: str) -> bytes:
    """Replace each string `old` in a module's code with `new`, however it is quoted."""
    line_starts = [0, *accumulate(len(line) for line in code.splitlines(keepends=True))]
    spans = []
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Constant) and node.value == old:
            start = line_starts[node.lineno - 1] + node.col_offset
            end = line_starts[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0)
            spans.append((start, end))
    for start, end in sorted(spans, reverse=True):  # the last first, so that the others stay put
        code = code[:start] + ascii(new).encode() + code[end:]
    return code


def picture_without_notes(file: Path) -> bytes:
    """Return a picture's bytes. If it has notes, it is saved again, upright and without them."""
    from PIL import Image  # the rest of this file also serves in a browser, which has no Pillow

    from launcher.contract.drawing.picture_file import FORMATS, decode

    with Image.open(file, formats=FORMATS) as original:
        original.load()  # a PNG's notes may come after its pixels
        has_notes = not NOTES.isdisjoint(original.info) or getattr(original, "text", None)
        kind = original.format
    if not has_notes:
        return file.read_bytes()
    picture = decode(file, LONGEST_SIDE, LONGEST_SIDE)
    picture.info.clear()
    saved = io.BytesIO()
    if kind in ("JPEG", "MPO"):  # Pillow's name for a JPEG of many phones
        picture.convert("RGB").save(saved, "JPEG", quality=JPEG_QUALITY)
    else:
        picture.save(saved, "WEBP" if kind == "WEBP" else "PNG", lossless=True)
    return saved.getvalue()
