"""Shows a folder in the system's file manager."""

import sys
from pathlib import Path
from threading import Thread

import click


class FolderOpening(Thread):
    """Opens a folder without holding up the window: xdg-open may last until it is closed again."""

    def __init__(self, folder: Path) -> None:
        super().__init__(daemon=True)
        self.folder, self.has_failed = folder, False

    def run(self) -> None:
        # On Linux, only waiting tells of a failure. On macOS, it would wait for the Finder to quit.
        self.has_failed = click.launch(str(self.folder), wait=sys.platform == "linux") != 0
