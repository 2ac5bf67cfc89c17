"""One pupil's work, and how its paths are shown to them."""

import os
from collections.abc import Callable
from pathlib import Path, PurePath

from msgspec import Struct


class HandIn(Struct):
    """One pupil's work, copied into a temporary folder."""

    label: str
    root: Path  # of the copy
    folders: list[Path] = []  # those that hold its plugins
    renamed: dict[Path, Path] = {}  # the old path of each plugin that had to be renamed
    unused: list[Path] = []  # sources that nothing loads
    problem: str = ""  # why there is nothing to load

    def shown(self, text: object) -> str:
        """Rewrite a text with the paths that the pupil knows, in place of the copy's."""
        text = str(text)
        spellings: list[tuple[Callable[[Path], str], str]] = [(path_in_sandbox, "/"), (str, os.sep)]
        for spelling, separator in spellings:
            for new, old in self.renamed.items():
                text = text.replace(spelling(new), spelling(old))
            for folder in (self.root, self.root.parent):
                text = text.replace(spelling(folder) + separator, "")
        return text


def path_in_sandbox(path: PurePath) -> str:
    """Give the path at which the sandbox has a file: the same, or "/C:/…" on Windows."""
    return "/" + path.as_posix().lstrip("/")
