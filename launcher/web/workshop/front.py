"""Runs a pupil's project in the workshop's frame. The scripts in frame/ call its public methods."""

import io
import os
import random
import shutil
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Protocol

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from launcher.contract.errors import UserError
from launcher.contract.record import Occupant
from launcher.contract.sounds import KNOWN_SOUNDS
from launcher.contract.translation import set_language
from launcher.host.lobby import Lobby
from launcher.host.plugin_paths import request_for, source_at
from launcher.host.session import Session
from launcher.host.sharing import file_stem
from launcher.loading.blame import reason_of
from launcher.loading.catalog import Failure, Plugin
from launcher.loading.change_detector import forget_files
from launcher.loading.guard import PLUGIN_ERRORS, PluginFailed, guard
from launcher.loading.resolve import Request
from launcher.rounds import time_limits
from launcher.rounds.round import Round
from launcher.storage import folders
from launcher.ui.app import PAGE_VIEWPORT, App
from launcher.web.edition import ROOT
from launcher.web.front import Front
from launcher.web.visitor_settings import defaults_of
from launcher.web.workshop.fresh_start import connect_terminal, forget_code
from launcher.web.workshop.media import Decoded, forget_media, note_media
from launcher.web.workshop.plain_program import (
    plain_program_in,
    run_plain_program,
    what_makes_a_game,
)
from launcher.web.workshop.screens import WorkshopRouter

PROJECTS = Path(ROOT, "project")  # the open project's folder is in this one


class Checker(Protocol):
    """kit/check/first_look.py. It is in a layer above this one, so the scripts hand it over."""

    def silent_mistakes(self, plugin: Plugin, round: Round) -> list[Failure]: ...

    def explained(self, plugin: Plugin, error: PluginFailed, round: Round | None) -> Failure: ...


class Match(Struct):
    """Where a project's bot plays, and against which bots. Its starter's card says so."""

    game: str = ""
    mode: str | None = None
    rivals: list[str] = []


class WorkshopFront(Front):
    """A Front whose game is whatever the project holds at each run."""

    def __init__(self, download: Callable[[str, str], bool]) -> None:
        sys.dont_write_bytecode = False  # the bundled games are imported again at each run
        super().__init__(download)
        self._project_id = ""
        self._folder = PROJECTS
        self._plugin: Plugin | None = None  # the project's, once it has loaded
        self._mistakes: list[dict[str, object]] = []  # those that the editor has not been told of
        self._is_checked = True
        # A pupil does not wait half a minute to learn that a loop has no end.
        time_limits.DEFAULT_SECONDS = time_limits.PREPARE_SECONDS = time_limits.BOT_SECONDS

    def use_checker(self, checker: Checker) -> None:
        self._checker = checker

    def open(self) -> None:
        """Show an empty screen, and drop the round if there is one."""
        self._app = App(self.session, PAGE_VIEWPORT, WorkshopRouter)
        self.repaint()

    @property
    def _router(self) -> WorkshopRouter:
        assert isinstance(self._app.router, WorkshopRouter)
        return self._app.router

    def storage_refused(self, refused: bool) -> None:
        """Say nothing: the frame is not meant to keep anything."""

    def use_language(self, code: str) -> None:
        self.session.options.update({"language": code})
        set_language(code)

    # A run: `stop`, `new_folder`, `load`, then `play`

    def stop(self) -> None:
        """End the round. The game may first remember what it wants to."""
        stack = self._app.stack
        if self._plugin and not stack.at_menu:
            try:
                with guard([self._plugin], blame_all=True):
                    stack.back_to_menu()
            except PluginFailed as error:
                print(self._as_text(error.failure.place_and_reason), file=sys.stderr)
        self._is_checked = True
        self.open()

    def new_folder(self, project_id: str, name: str) -> str:
        """Forget all of the last run, and return the empty folder for the project's files."""
        os.chdir(ROOT)
        for folder in filter(Path.exists, [PROJECTS, folders.plugin_settings()]):
            shutil.rmtree(folder)
        if project_id != self._project_id:  # what a rehearsal remembers is not for the pupil
            folders.database().unlink(missing_ok=True)
        forget_code(self.session.catalog, PROJECTS)
        random.seed()
        forget_files()
        forget_media(PROJECTS)
        connect_terminal()
        self.session = Session(hand_out=self._hand_out, defaults=defaults_of(self.edition))
        self._project_id, self._folder = project_id, PROJECTS / file_stem(name)
        self._folder.mkdir(parents=True)
        return str(self._folder)

    def note_media(self, files: str) -> str:
        """Take what the browser has made of each file. Return the sounds that must stay silent."""
        decoded = msgspec.json.decode(files, type=dict[str, Decoded])
        note_media({Path(file): each for file, each in decoded.items()})
        return msgspec.json.encode([file for file in decoded if KNOWN_SOUNDS[Path(file)]]).decode()

    def load(self) -> Plugin | None:
        """Load the project, as `play` loads a folder. If that fails, return None."""
        session, self._plugin = self.session, None
        try:
            source = source_at(self._folder)
        except UserError as error:
            self._report(Failure("", str(error)))
            return None
        session.paths = {self._folder: source}
        session.load_plugins()
        if program := plain_program_in(session.catalog):
            self._run_plain_program(program)
            return None
        for failure in session.catalog.failures:
            self._report(failure)
        if not session.catalog.failures:
            self._plugin = session.catalog.plugin_at(source)
        return self._plugin

    def _run_plain_program(self, program: Plugin) -> None:
        try:
            run_plain_program(program)
        except PluginFailed as error:
            self._report(error.failure)
        self._report(Failure("", what_makes_a_game(self.session.catalog)), is_warning=True)

    def play(self, match: str) -> None:
        """Load the project, and go straight into its round. `match` is a Match, as JSON."""
        plugin = self.load()
        self.open()
        if plugin is None:
            return
        try:
            with guard([plugin]):
                request = self._request(plugin, msgspec.json.decode(match, type=Match))
                lobby = Lobby.for_request(self.session, request, self._app.stack.pads)
        except UserError as error:
            self._router.errors.append(error)
        else:
            self._router.start_round(lobby)
            self._is_checked = False

    def rehearse(self, file: str, code: str, match: str) -> None:
        """Run a starter for a moment, so that a pupil's first run has nothing left to import."""
        Path(self.new_folder("", "rehearsal"), file).write_text(code, "utf-8")
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            self.play(match)
            for now in (0, 0.05, 0.1):
                self.advance(now)
            self.news()
            self.stop()

    def _request(self, plugin: Plugin, match: Match) -> Request:
        request = request_for(plugin.paths[0], self.session.catalog, Request(""))
        bots = [bot for bot in plugin.bots if bot.game == request.game == match.game]
        if bots and match.mode and bots[0].plays(match.mode) and not plugin.modes:
            seats = [Occupant("bot", name) for name in [bots[0].name, *match.rivals]]
            return replace(request, mode=match.mode, seats=seats)
        return request

    # What the editor is told

    def advance(self, now: float) -> str:
        last_picture = self._painted
        router = self._router
        output = super().advance(now)
        if router.errors:
            for error in router.errors:
                self._report(self._failure_of(error))
            router.errors.clear()
            router.stopped.picture = last_picture
            output = super().advance(now)
        return output

    def is_running(self) -> bool:
        return not self._app.stack.at_menu

    def news(self) -> str:
        """Tell, as JSON, whether a game runs, and the mistakes that were found since last time."""
        is_running, round = self.is_running(), self._router.round
        if is_running and round and self._plugin and not self._is_checked:
            self._check(self._plugin, round)
        mistakes, self._mistakes = self._mistakes, []
        return msgspec.json.encode({"isRunning": is_running, "mistakes": mistakes}).decode()

    def _check(self, plugin: Plugin, round: Round) -> None:
        """Look for silent mistakes, as soon as the round has shown whether its time passes."""
        try:
            with guard([plugin], blame_all=True):
                awaits_a_tick = round.model.ticks_per_second and not (round.ticks or round.over)
                if not (awaits_a_tick and round.game in plugin.parts):
                    self._is_checked = True
                    for failure in self._checker.silent_mistakes(plugin, round):
                        self._report(failure, is_warning=True)
        except PluginFailed as error:
            self._is_checked = True
            self._report(error.failure, is_warning=True)

    def _failure_of(self, error: Exception) -> Failure:
        if not (isinstance(error, PluginFailed) and self._plugin):
            return Failure("", reason_of(error))
        try:
            return self._checker.explained(self._plugin, error, self._router.round)
        except PLUGIN_ERRORS:  # the model is too broken to be looked at: the error says enough
            return error.failure

    def _report(self, failure: Failure, is_warning: bool = False) -> None:
        """Note a mistake for the editor, at the innermost line that is in the project."""
        places = [(call.file, call.line) for call in failure.stack]
        own = [
            (str(Path(file).relative_to(self._folder)), line)
            for file, line in [*places, (failure.file, failure.line)]
            if self._folder in Path(file).parents
        ]
        file, line = own[-1] if own else ("", None)
        message = self._as_text(failure.reason)
        self._mistakes.append(
            {"file": file, "line": line, "message": message, "isWarning": is_warning}
        )

    def _as_text(self, message: str) -> str:
        """Rewrite a message with the paths that the pupil knows."""
        message = message.replace(f"{self._folder}/", "").replace(f"{PROJECTS}/", "")
        return message.encode(errors="replace").decode()
