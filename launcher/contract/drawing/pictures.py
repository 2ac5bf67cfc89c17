"""The pictures in a plugin's folder."""

from functools import cache
from pathlib import Path

from launcher.contract.origin import own_file


@cache  # an entry is small, and to forget one would be to decode its file again at each frame
def own_picture(folder: Path | None, name: str) -> tuple[Path, int]:
    """Its path, and when it was last changed. Only decoding all of it shows that it is sound."""
    path = own_file(folder, name)
    from launcher.contract.drawing.picture_file import (
        decode,
    )  # a game without pictures never loads Pillow

    decode(path)
    return path, path.stat().st_mtime_ns
