"""An edition: what one published page offers. `publish` writes it, and the page reads it."""

from pathlib import Path
from typing import Any

from msgspec import Struct

from launcher.contract.drawing.pictures import Measures
from launcher.contract.record import Challenge
from launcher.loading.namespaces import Namespace
from launcher.storage import folders

# Folders of the page's own file system
ROOT = "/borne"  # the launcher, the libraries and the plugins
HOME = "/home/borne"  # the visitor's settings and scores, which the browser stores
FILE = "edition.json"  # in ROOT


class Edition(Struct):
    """The contents of FILE. Its paths start from ROOT."""

    plugin_folders: list[str]
    rules: dict[str, dict[str, Any]]  # the author's settings, by game or extension
    pictures: dict[str, Measures | str]  # each file's measures, or why it is no picture
    challenge: Challenge | None = None
    games: list[str] = []  # those that a page with no challenge offers
    hand_ins: list[Namespace] = []
    digest: str = ""  # a hash of all that the page holds, which tells two editions apart
    fonts: dict[str, str] = {}  # why each file is no font, or "" if it is one
    given: list[str] = []  # the plugins that are loaded by their own path, as `play` does
    bundled: list[str] = []  # the names of Borne's own games and extensions, in the page or not


def mark_file() -> Path:
    """Return the path of the file that says which edition the stored settings are for."""
    return folders.data() / "edition"
