"""Processes that play matches. One that a plugin ends or freezes is replaced."""

import multiprocessing
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, suppress
from multiprocessing.connection import Connection
from pathlib import Path

from msgspec.structs import replace

from launcher.contract.errors import UserError
from launcher.contract.record import Record
from launcher.contract.translation import _, language, set_language
from launcher.kit.plugin_folders import plugin_folders
from launcher.kit.tournament.entry import entry_of
from launcher.kit.tournament.matches import Match, Outcome
from launcher.kit.tournament.pulse import GAME, LOADING, STDOUT, Pulse
from launcher.kit.tournament.referee import Referee
from launcher.loading import watchdog
from launcher.loading.blame import Stuck, reason_of
from launcher.loading.catalog import Catalog, Failure
from launcher.loading.discovery import discover
from launcher.loading.hangs import Hangs
from launcher.storage.folders import hangs_file

SPAWN = multiprocessing.get_context("spawn")  # the only way on Windows, so the same everywhere


class Worker:
    """The tournament's side of one."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._start()

    def _start(self) -> None:
        self.pulse = SPAWN.RawValue(Pulse, LOADING)
        self.pipe, theirs = SPAWN.Pipe()
        folders = plugin_folders(self.catalog)
        details = theirs, self.pulse, folders, language(), watchdog.BOT_SECONDS
        self.process = SPAWN.Process(target=_serve, args=details)
        with theirs, _to_be_inherited():
            self.process.start()

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()

    def begin(self, match: Match, followed: int = 0) -> None:
        self.match, self._followed = match, followed
        self._record: Record | None = None
        if self.pipe.closed:
            self._start()
        with suppress(ConnectionError):  # it has died, which `receive` finds
            self.pipe.send((match, followed))

    def receive(self) -> Outcome | None:
        """None if there is more to come."""
        try:
            message: Outcome | Record = self.pipe.recv()
        except (EOFError, ConnectionError):
            return self._after_death()
        if isinstance(message, Outcome):
            return message
        self._record = message
        return None

    def _after_death(self) -> Outcome | None:
        """If it died in a bot's decision, the match is played again, to follow that one."""
        self.stop()
        pulse, match = self.pulse, self.match
        if pulse.seat == LOADING:
            raise UserError(_("A process has ended while it was loading the plugins."))
        if pulse.seat != GAME and not self._followed:
            self.begin(match, pulse.decision)
            return None
        reason = reason_of(Stuck([])) if pulse.is_overdue else _("It ends the whole process.")
        if pulse.seat == GAME:
            plugin = self.catalog.plugin_of(self.catalog.game(match.game))
            return Outcome(
                faults={None: Failure(plugin.name, reason, str(plugin.path), hangs=True)}
            )
        entry = entry_of(self.catalog, match.game, match.seats[pulse.seat])
        is_known = pulse.line and pulse.decision == self._followed
        failure = entry.failure(reason, (pulse.file, pulse.line) if is_known else None)
        return Outcome(faults={entry.entrant: replace(failure, hangs=True)}, record=self._record)


@contextmanager
def _to_be_inherited() -> Iterator[None]:
    """Sets of texts get the same order in each worker, and Ctrl-C is left to the tournament."""
    before, handler = os.environ.get("PYTHONHASHSEED"), signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["PYTHONHASHSEED"] = "1"
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        del os.environ["PYTHONHASHSEED"]
        os.environ.update({} if before is None else {"PYTHONHASHSEED": before})


def _serve(
    pipe: Connection, pulse: Pulse, folders: dict[Path, str], code: str, seconds: float
) -> None:
    """The worker's side. What plugins print is dropped."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not hand that down
    set_language(code)
    with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stderr(nowhere):
        os.dup2(nowhere.fileno(), STDOUT)
        pulse.beat(watchdog.PREPARE_SECONDS)
        catalog = discover(folders, hangs=Hangs(hangs_file(), retries=False))
        pulse.rest()
        with suppress(EOFError, ConnectionError):  # the tournament is gone
            while True:
                match, followed = pipe.recv()
                outcome = Referee(catalog, match, pulse, seconds, pipe.send).judge(followed)
                pulse.rest()
                pipe.send(outcome if match.recorded else replace(outcome, record=None))
