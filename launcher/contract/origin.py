"""Which plugin a piece of code belongs to: its translations and files are in that folder."""

import sys
from functools import cache
from pathlib import Path


def caller_folder(depth: int = 1) -> Path:
    """The plugin folder of the code that is `depth` calls above this one."""
    module = sys._getframe(depth).f_globals
    return _folder(module.get("__package__") or "", module.get("__file__") or "")


@cache
def _folder(package: str, file: str) -> Path:
    """The folder of the top package, or the one that holds a plugin made of a single file."""
    folder = Path(file).absolute().parent
    for _level in package.removeprefix("plugins.").split(".")[1:]:
        folder = folder.parent
    return folder
