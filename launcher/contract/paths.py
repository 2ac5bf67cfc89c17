"""The paths of files: those that people type, and the folder of a plugin."""

import re
import sys
from functools import cache
from pathlib import Path, PureWindowsPath

FOLDER_VARIABLE = "__plugin_folder__"  # the loader sets it in the modules that it runs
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


def caller_folder(depth: int = 1) -> Path:
    """Find the plugin folder of the code that is `depth` calls above this function.

    This is how `Game(...)` and `_("text")` know their plugin without being told.
    """
    caller_globals = sys._getframe(depth).f_globals
    if FOLDER_VARIABLE in caller_globals:
        folder: Path = caller_globals[FOLDER_VARIABLE]
        return folder
    package = caller_globals.get("__package__") or ""
    return _plugin_folder(package, caller_globals.get("__file__") or "")


@cache
def _plugin_folder(package: str, file: str) -> Path:
    """Go up from a module to its top package. A plugin of one file has the folder that it is in."""
    folder = Path(file).absolute().parent
    subpackages = package.removeprefix("plugins.").split(".")[1:]
    for _subpackage in subpackages:
        folder = folder.parent
    return folder
