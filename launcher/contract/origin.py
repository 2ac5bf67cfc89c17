"""Finds the folder of the plugin that some code belongs to, and the files in that folder."""

import sys
from functools import cache, lru_cache
from pathlib import Path


def caller_folder(depth: int = 1) -> Path:
    """Find the plugin folder of the code that is `depth` calls above this function.

    This is how `Game(...)` and `_("text")` know their plugin without being told.
    """
    caller_globals = sys._getframe(depth).f_globals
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


@lru_cache(maxsize=256)
def own_file(folder: Path | None, name: str) -> Path:
    """Find a file in a plugin's folder. Raise ValueError if it is missing, or lies outside."""
    is_relative = not Path(name).anchor
    if folder is not None and is_relative:
        path = (folder / name).resolve()
        if path.is_relative_to(folder.resolve()) and path.is_file():
            return path
    raise ValueError(f"there is no file {name!r} in the plugin's folder")
