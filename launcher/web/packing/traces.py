"""Takes out of a file what tells of its author: their machine's paths, and a picture's notes."""

import ast
import io
import os
import re
from itertools import accumulate
from pathlib import Path

from PIL import Image

from launcher.contract.drawing.picture_file import FORMATS, LONGEST_SIDE, decode

# The notes in a picture that may hold a name, a path, or where a photo was taken.
NOTES = {"exif", "xmp", "comment", "photoshop"}
JPEG_QUALITY = 90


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
