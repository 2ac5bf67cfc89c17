"""The paths of files, as people type them."""

import re
from pathlib import PureWindowsPath

QUOTES = ('""', "''", "“”", "«»")
OUTSIDE = re.compile(r"/+[^/\\\s][^/]*/|[A-Za-z]:[/\\]|\\\\\w|(~\w*|\.\.)[/\\]")


def unquoted(path: str) -> str:
    """Windows' "Copy as path" puts quotes around it, and so does dropping a file on a terminal."""
    path = path.strip()
    return path[1:-1].strip() if len(path) > 1 and path[0] + path[-1] in QUOTES else path


def leads_outside(text: str) -> bool:
    """Whether it is a path from a root, a drive, a network share, a home or a folder above."""
    return bool(OUTSIDE.match(unquoted(text)))


def file_name(path: str) -> str:
    return PureWindowsPath(unquoted(path)).name  # it takes both / and \ for separators
