"""Save as a page: `publish`'s own packing, run in the frame. frame/saving.js calls `page_of`.

The frame has no Pillow, miniaudio or pip, so this says what takes their place.
"""

import base64
import io
import re
import sys
from collections.abc import Callable, Collection
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import msgspec
from msgspec import Struct

from launcher.contract.drawing.pictures import KNOWN_SIZES, Measures
from launcher.contract.errors import UserError
from launcher.contract.game import Extension
from launcher.contract.sound_length import CHUNK, without_tags
from launcher.contract.sounds import KNOWN_SOUNDS
from launcher.host.plugin_paths import request_for
from launcher.host.session import Session
from launcher.loading.catalog import Plugin
from launcher.loading.resolve import Request
from launcher.web.edition import ROOT, Edition
from launcher.web.packing.contents import Contents
from launcher.web.packing.conversions import is_ogg
from launcher.web.packing.descriptions import path_of
from launcher.web.packing.libraries import ON_DEMAND, PURE, Files
from launcher.web.packing.packed_files import DECODER_FILE, PackedFiles
from launcher.web.packing.page import Page, html_of, title_for
from launcher.web.packing.page_folders import PageFolders
from launcher.web.packing.plugin_files import files_under, is_private
from launcher.web.packing.runtime import OGG_DECODER, WHEELS, Runtime
from launcher.web.workshop.front import PROJECTS, WorkshopFront
from launcher.web.workshop.plain_program import what_makes_a_game

FRAME_SECONDS = 0.05
TRIAL_FRAMES, TRIAL_FRAMES_OF_A_BOT = 10, 80  # a bot's match may begin with a countdown
PNG_NOTES = re.compile(rb"tEXt|zTXt|iTXt|eXIf")  # the parts of a PNG file that hold notes
WAV_START = 12  # the bytes before a WAV file's parts


class FrameFacts(Struct):
    """What the frame's page knows of itself."""

    files: list[str]  # those that it came with, from ROOT
    lock: dict[str, object]  # the "info" of Pyodide's lock file
    licences: str


class Saved(Struct, rename="camel"):
    """A page without its Pyodide, or why there is none."""

    html: str = ""
    left_out: list[str] = []  # files of the project
    problem: str = ""


class FrameRuntime(Runtime):
    """Reads the runtime's files out of the frame, and fetches nothing."""

    def __init__(self, facts: FrameFacts) -> None:
        super().__init__()
        self.facts = facts

    def read(self, name: str) -> bytes:
        if name == "pyodide-lock.json":
            return msgspec.json.encode({"info": self.facts.lock})
        library = next(path for path in sys.path if path.endswith(".zip"))
        files = {"python_stdlib.zip": Path(library), OGG_DECODER: Path(ROOT, DECODER_FILE)}
        return files[name].read_bytes()


class ProjectPage(Page):
    """A page whose libraries are copied from the frame."""

    def _libraries(self, runtime: Runtime, imported: Collection[str]) -> tuple[Files, str]:
        assert isinstance(runtime, FrameRuntime)
        modules = {*WHEELS, *PURE} - set(ON_DEMAND).difference(imported)
        names = [name for name in runtime.facts.files if name.startswith(tuple(modules))]
        return {name: Path(ROOT, name).read_bytes() for name in names}, runtime.facts.licences


class ProjectContents(Contents):
    """A project and the plugins that it needs."""

    def __init__(self, session: Session, runtime: Runtime, redraw: Callable[[str], str]) -> None:
        super().__init__(session, runtime)
        self.packed = ProjectFiles(self.edition, runtime, redraw)
        self.folders = FrameFolders(self.edition)

    def add_project(self, plugin: Plugin) -> None:
        """Add its games, or else the game that it adds to, with its extensions switched on."""
        source = path_of(plugin)
        game = request_for(source, self._catalog, Request("")).game
        played = self._catalog.game(game) if isinstance(game, str) else game
        self.add_plugin(plugin)
        self.add_games(self._catalog.games_at(source) or [played])
        self.edition.given.append(source.relative_to(ROOT).as_posix())
        for part in plugin.parts:
            if isinstance(part, Extension) and not self._catalog.owner_of(part):
                self.edition.rules[part.name]["enabled"] = part.game in self.games
        # There is no --add here, so even the files that the code does not seem to name go in.
        for file in files_under(source):
            if not (file in self.withheld or is_private(file)):
                self.add_file(plugin, file)


class FrameFolders(PageFolders):
    """Keeps the paths that the plugins have in the frame, which tell of no machine."""

    def _folder_above(self, plugin: Plugin) -> str:
        return path_of(plugin).parent.relative_to(ROOT).as_posix()


class ProjectFiles(PackedFiles):
    """Converts pictures and sounds with what the browser has found out about them."""

    def __init__(self, edition: Edition, runtime: Runtime, redraw: Callable[[str], str]) -> None:
        """`redraw` has the browser save a picture again, and gives that file in base64."""
        super().__init__(edition, runtime)
        self._redraw = redraw

    def _picture(self, file: Path) -> tuple[Measures, bytes]:
        measures, data = KNOWN_SIZES[file], file.read_bytes()
        if isinstance(measures, str):
            raise ValueError(measures)
        is_plain = data.startswith(b"\x89PNG") and not PNG_NOTES.search(data)
        if is_plain or not file.is_relative_to(PROJECTS):  # a bundled one has lost its notes
            return measures, data
        return measures, base64.b64decode(self._redraw(str(file)))

    def _sound(self, file: Path) -> bytes:
        if problem := KNOWN_SOUNDS.get(file):
            raise UserError(problem)
        data = file.read_bytes()
        if data.startswith(b"RIFF"):
            return _wav_without_tags(data)
        return data if is_ogg(data) else without_tags(data)


def try_start(front: WorkshopFront, match: str) -> str:
    """Play the project's first moments, unseen. Return the front's news, as JSON."""
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        front.play(match)
        has_a_bot = any(plugin.bots for plugin in _own_plugins(front.session))
        for frame in range(TRIAL_FRAMES_OF_A_BOT if has_a_bot else TRIAL_FRAMES):
            front.advance(frame * FRAME_SECONDS)
        return front.news()


def delete_files(folder: str) -> None:
    """Delete the files under the project's folder, where the game may have written some."""
    for file in filter(Path.is_file, list(Path(folder).rglob("*"))):
        file.unlink()


def page_of(front: WorkshopFront, folder: str, facts: str, redraw: Callable[[str], str]) -> str:
    """Pack the project that `try_start` has played. Return a Saved, as JSON."""
    session, runtime = front.session, FrameRuntime(msgspec.json.decode(facts, type=FrameFacts))
    contents, plugins = ProjectContents(session, runtime, redraw), _own_plugins(session)
    try:
        if not plugins:
            raise UserError(what_makes_a_game(session.catalog))
        for plugin in plugins:
            contents.add_project(plugin)
        title = title_for([session.catalog.game(name) for name in contents.games])
        html = html_of(title, ProjectPage(contents, runtime), runtime, holds_runtime=False)
    except UserError as error:
        saved = Saved(problem=str(error).replace(f"{folder}/", ""))
    else:
        own = [file for file in contents.left_out if file.is_relative_to(folder)]
        saved = Saved(html.decode(), [str(file.relative_to(folder)) for file in own])
    return msgspec.json.encode(saved).decode()


def _own_plugins(session: Session) -> list[Plugin]:
    return [plugin for plugin in session.catalog.plugins.values() if plugin.source != "bundled"]


def _wav_without_tags(data: bytes) -> bytes:
    """Keep only the parts of a WAV file that it takes to play it."""
    parts, start = b"", WAV_START
    while start + CHUNK.size <= len(data):
        name, size = CHUNK.unpack_from(data, start)
        end = start + CHUNK.size + size + size % 2
        if name in (b"fmt ", b"fact", b"data"):
            parts += data[start:end]
        start = end
    return CHUNK.pack(b"RIFF", len(b"WAVE") + len(parts)) + b"WAVE" + parts
