"""Stops a library from using the disk on a program's behalf.

A program's `open`, `os` and `pathlib` are ours. Other libraries use the real ones, and Python
announces each such call to an audit hook. A hook cannot be removed, and slows calls such as `id`
in the whole process. So it is only added once a program imports a library that might need it, or
takes a function of `os` that is not ours. It is a net for mistakes: the sandbox is what holds a
hostile program.
"""

import os
import sys
import traceback
from functools import cache
from typing import Any

from launcher import _

from ..errors import ScriptError

MARK = "__pygame_zero__"  # among the built-in names of a program's modules
NEVER_OPEN_FILES = {
    *("random", "time", "datetime", "math", "cmath", "sys", "string", "re", "json", "csv", "copy"),
    *("collections", "itertools", "functools", "operator", "enum", "dataclasses", "typing", "abc"),
    *("colorsys", "heapq", "bisect", "statistics", "textwrap", "pickle", "__future__", "_strptime"),
    *("posixpath", "secrets", "uuid", "decimal", "fractions", "array", "struct", "unicodedata"),
}
CHANGES = {
    *("os.remove", "os.rename", "os.mkdir", "os.rmdir", "os.truncate", "os.link", "os.symlink"),
    *("os.chmod", "os.utime", "os.system", "subprocess.Popen", "shutil.rmtree", "sqlite3.connect"),
}
TRUSTED = ("launcher", "importlib", "_frozen_importlib", "_frozen_importlib_external", "zipimport")
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT


def guard_against(library: str) -> None:
    """Get ready for a program that imports this library."""
    if library.partition(".")[0] not in NEVER_OPEN_FILES:
        _add_the_hook()


@cache  # once
def _add_the_hook() -> None:
    sys.addaudithook(_audit)


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and not isinstance(arguments[0], int):
        # A relative name would be looked for in the launcher's folder, not in the program's.
        is_refused = arguments[2] & WRITING or not os.path.isabs(arguments[0])
    else:
        is_refused = event in CHANGES
    if is_refused and _is_for_a_program():
        message = _(
            "A library wants “{name}” on the disk, which a game may not use. "
            "Use storage or open(): what they write is kept for each player."
        )
        raise ScriptError(message.format(name=arguments[0]))


def _is_for_a_program() -> bool:
    """Whether a program has made the present call, and not Python's import or the launcher.

    Only this thread's calls are looked at, from the latest back. The launcher's come first when a
    program asks it for a picture, or when a signal interrupts a program.
    """
    for frame, _line in traceback.walk_stack(sys._getframe()):
        if MARK in frame.f_builtins:
            return True
        if str(frame.f_globals.get("__name__")).partition(".")[0] in TRUSTED:
            return False
    return False
