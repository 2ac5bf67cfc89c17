"""The paths of files, as people type them."""

import re
from pathlib import PureWindowsPath

QUOTES = ('""', "''", "“”", "«»")
# From a root, a drive, a network share, home or here; or folders and then a file's ending.
PATH_START = re.compile(r"/\w[^/]*/|[A-Za-z]:[/\\]|\\\\\w|(~\w*|\.\.?)[/\\]")
FILE_ENDING = re.compile(r"\w\.[A-Za-z]\w{0,4}$")


def unquoted(path: str) -> str:
    """Windows' "Copy as path" puts quotes around it, and so does dropping a file on a terminal."""
    path = path.strip()
    return path[1:-1].strip() if len(path) > 1 and path[0] + path[-1] in QUOTES else path


def looks_like_path(text: str) -> bool:
    """Whether a text names a file's folders too, in the manner of any system."""
    text = unquoted(text)
    has_folder = "/" in text or "\\" in text
    return bool(PATH_START.match(text) or (has_folder and FILE_ENDING.search(text)))


def file_name(path: str) -> str:
    return PureWindowsPath(unquoted(path)).name  # it takes both / and \ for separators
