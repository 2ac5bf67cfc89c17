"""Takes out of a file what tells of its author: their machine's paths, and a picture's notes."""

import ast
import io
import os
import re
from itertools import accumulate
from pathlib import Path

from PIL import Image

from launcher.contract.drawing.picture_file import FORMATS, LONGEST_SIDE, decode

NOTES = {"exif", "xmp", "comment", "photoshop"}  # they may hold a name, a path, or a photo's place
JPEG_QUALITY = 90


def without_home(text: bytes) -> bytes:
    """Write ~ for the user's home folder, whose name is theirs. No such path works in a page."""
    steps = Path.home().parts[1:]
    if len(steps) < 2:  # such as /root, which names nobody and may well be another text
        return text
    slash = rb"[/\\]+"
    home = slash.join(re.escape(os.fsencode(step)) for step in steps)
    return re.sub(rb"(?:\b[A-Za-z]:)?" + slash + home + rb"(?![\w-])", b"~", text)


def with_other_text(code: bytes, old: str, new: str) -> bytes:
    """A module in which each text that is `old`, however it is quoted, has become `new`."""
    line_starts = [0, *accumulate(map(len, code.splitlines(keepends=True)))]
    spans = [
        (
            line_starts[node.lineno - 1] + node.col_offset,
            line_starts[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0),
        )
        for node in ast.walk(ast.parse(code))
        if isinstance(node, ast.Constant) and node.value == old
    ]
    for start, end in sorted(spans, reverse=True):
        code = code[:start] + ascii(new).encode() + code[end:]
    return code


def picture_without_notes(file: Path) -> bytes:
    """A picture that has notes is saved again, upright. Any other keeps its bytes."""
    with Image.open(file, formats=FORMATS) as original:
        original.load()  # a PNG's notes may come after its pixels
        has_notes = not NOTES.isdisjoint(original.info) or getattr(original, "text", None)
        kind = original.format
    if not has_notes:
        return file.read_bytes()
    picture, saved = decode(file, LONGEST_SIDE, LONGEST_SIDE), io.BytesIO()
    picture.info.clear()
    if kind in ("JPEG", "MPO"):  # Pillow's name for a JPEG of many phones
        picture.convert("RGB").save(saved, "JPEG", quality=JPEG_QUALITY)
    else:
        picture.save(saved, "WEBP" if kind == "WEBP" else "PNG", lossless=True)
    return saved.getvalue()
