"""One pupil's work, and how its paths are shown to them."""

import os
from collections.abc import Callable
from pathlib import Path, PurePath

from msgspec import Struct

from launcher.contract.translation import _


class HandIn(Struct):
    """One pupil's work, copied into a temporary folder."""

    label: str
    root: Path  # of the copy
    folders: list[Path] = []  # those that hold its plugins
    renamed: dict[Path, Path] = {}  # the old path of each plugin that had to be renamed
    unused: list[Path] = []  # the files and folders that no plugin uses
    problem: str = ""  # why there is nothing to load

    def files(self) -> list[Path]:
        """List the files of the copy. If the root is itself a plugin, it may have been renamed."""
        paths = {path for top in (self.root, *self.renamed) for path in top.rglob("*")}
        return sorted(filter(Path.is_file, paths))

    def holds(self, file: str) -> bool:
        """Whether a file is in the copy, as this Python or the sandbox names it."""
        return file.startswith((str(self.root), path_in_sandbox(self.root)))

    def notes(self) -> list[str]:
        """Give a sentence for each file or folder that is not used."""
        message = _("{file} is not used: it is no plugin, and no plugin imports or names it.")
        return [message.format(file=self.shown(file)) for file in self.unused]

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
