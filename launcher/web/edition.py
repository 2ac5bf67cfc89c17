"""What one page is of. `publish` writes it, and the page reads it."""

from pathlib import Path
from typing import Any

from msgspec import Struct

from launcher.contract.challenge import Challenge
from launcher.storage import folders

ROOT, HOME = "/borne", "/home/borne"  # in the page's own file system
FILE = "edition.json"


class Edition(Struct):
    plugin_folders: list[str]  # this and the paths below start from ROOT
    rules: dict[str, dict[str, Any]]  # the author's settings, by game or extension
    pictures: dict[str, tuple[int, int] | str]  # each file's size, or why it is no picture
    challenge: Challenge | None = None
    games: list[str] = []  # those that a page with no challenge offers
    digest: str = ""  # of all that it holds: it tells two editions apart


def mark_file() -> Path:
    """The file that says which edition the stored settings are for."""
    return folders.data() / "edition"
