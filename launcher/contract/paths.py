"""The paths of files: those that people type, and those in a plugin's own folder."""

import re
from pathlib import PureWindowsPath

QUOTE_PAIRS = ('""', "''", "“”", "«»")
OUTSIDE = re.compile(
    r"""
      /+[^/\\\s][^/]*/     # from the root, as in /home/
    | [A-Za-z]:[/\\]       # from a drive, as in C:/
    | \\\\\w               # from a network share
    | (~\w*|\.\.)[/\\]     # from a home folder, or from the folder above
    """,
    re.VERBOSE,
)


def unquoted(path: str) -> str:
    """Remove the quotes around a path.

    Windows' "Copy as path" adds them, and so does dropping a file on a terminal.
    """
    path = path.strip()
    is_quoted = len(path) > 1 and path[0] + path[-1] in QUOTE_PAIRS
    return path[1:-1].strip() if is_quoted else path


def leads_outside(text: str) -> bool:
    """Tell whether a text is a path that starts outside the current folder."""
    return bool(OUTSIDE.match(unquoted(text)))


def file_name(path: str) -> str:
    """Return the last part of a path, whichever system it was typed on."""
    return PureWindowsPath(unquoted(path)).name  # it takes both / and \ for separators
