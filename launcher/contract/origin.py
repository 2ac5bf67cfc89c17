"""Which plugin a piece of code belongs to: its translations and files are in that folder."""

import sys
from functools import cache, lru_cache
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


@lru_cache(maxsize=256)
def own_file(folder: Path | None, name: str) -> Path:
    """The file of this name in a plugin's folder, and never one outside it."""
    if folder is not None and not Path(name).anchor:
        path = (folder / name).resolve()
        if path.is_relative_to(folder.resolve()) and path.is_file():
            return path
    raise ValueError(f"there is no file {name!r} in the plugin's folder")
