"""Starts the workers that load plugins: on this Python, or in the sandbox."""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self, TypeVar

from msgspec import Struct

from launcher.contract.translation import _
from launcher.kit.hand_ins.hand_in import HandIn
from launcher.loading.blame import stuck_reason
from launcher.loading.catalog import Catalog, Failure
from launcher.loading.discovery import discover
from launcher.loading.hangs import Hangs
from launcher.loading.importing import GIVEN, HAND_IN
from launcher.loading.worker import Channel, Worker, WorkerEnded, wait_for_any
from launcher.rounds import time_limits
from launcher.storage.folders import hangs_file

Job = TypeVar("Job")
WorkerFunction = Callable[[Channel], None]
PluginFolders = dict[str, str]  # for each folder, the `source` of the plugins in it
IN_SANDBOX = sys.platform == "emscripten"
LOADING_SECONDS = 30  # for what the watchdog cannot stop, such as a loop in a compiled library
ENDING_SIGNALS = ("SIGHUP", "SIGTERM")  # the first is that of a closed terminal


class Plugins(Struct):
    """A worker's first message: where its plugins are."""

    folders: PluginFolders
    known_hangs: bytes = b""  # the user's file of hangs, so that those are not waited for again


class PluginWorkers:
    """Starts workers on this Python, each with an empty home and current folder of its own.

    Leaving its `with` block ends them all, and deletes those folders.
    """

    is_sandbox = False

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._endings = ExitStack()

    def __enter__(self) -> Self:
        """From now on, a closed terminal ends the command as Ctrl-C does: it cleans up."""
        for name in ENDING_SIGNALS:
            if number := getattr(signal, name, None):
                earlier = signal.signal(number, signal.default_int_handler)
                self._endings.callback(signal.signal, number, earlier)
        return self

    def __exit__(self, *_error: object) -> None:
        self._endings.close()

    def start(
        self,
        function: WorkerFunction,
        hand_in: HandIn | None = None,
        variables: Mapping[str, str] = {},
    ) -> Worker:
        """Start a worker, whose `function` first calls `receive_plugins`."""
        scratch = TemporaryDirectory(prefix="borne-", ignore_cleanup_errors=True)
        home = Path(self._endings.enter_context(scratch))
        worker = Worker(function, {"BORNE_HOME": str(home), **variables}, home)
        folders = plugin_folders(self.catalog)
        if hand_in:
            folders |= {str(folder): HAND_IN for folder in hand_in.folders}
        hangs = hangs_file().read_bytes() if hangs_file().is_file() else b""
        self._endings.enter_context(worker).send(Plugins(folders, hangs))
        return worker


def plugin_folders(catalog: Catalog) -> PluginFolders:
    """Give the folders in which a worker must look, to find the same plugins as this process."""
    return {
        str(plugin.path if plugin.source == GIVEN else plugin.path.parent): plugin.source
        for plugin in catalog.found
        if plugin.path and plugin.source in ("user", "folder", HAND_IN, GIVEN)
    }


def reason_for_end(end: WorkerEnded) -> str:
    """Tell the author of a plugin why its worker has ended."""
    if str(end) == "MemoryError":
        return _("It uses too much memory.")
    return stuck_reason() if end.timed_out else _("It ends the whole process.")


def place_and_reason_for_end(end: WorkerEnded, is_authors: Callable[[str], bool]) -> str:
    """Say why a worker has ended, and at which of the author's lines if that is known."""
    if location := end.last_line_in(is_authors):
        return Failure("", reason_for_end(end), *location).place_and_reason
    return reason_for_end(end)


# The worker's side


def receive_plugins(channel: Channel) -> PluginFolders:
    """Read a worker's first message, and give the folders to pass to `discover_in`."""
    if not IN_SANDBOX:  # boot.js does it there
        _count_own_time()
    plugins = channel.receive(Plugins)
    if plugins.known_hangs:
        hangs_file().parent.mkdir(parents=True, exist_ok=True)
        hangs_file().write_bytes(plugins.known_hangs)
    return plugins.folders


def _count_own_time() -> None:
    """Time plugins by what they compute or sleep, and not by what other programs take from them."""
    slept, plain_sleep = 0.0, time.sleep

    def sleep(seconds: float) -> None:
        nonlocal slept
        plain_sleep(seconds)
        slept += seconds

    vars(time).update(sleep=sleep)
    time_limits.clock = lambda: time.process_time() + slept


def discover_in(folders: PluginFolders) -> Catalog:
    """Load the plugins in a worker. One that is known to hang is skipped, as in the command."""
    sources = {Path(folder): source for folder, source in folders.items()}
    return discover(sources, hangs=Hangs(hangs_file(), retries=False))


def one_on_each_core(
    jobs: Iterator[Job],
    worker_of: Callable[[Job], Worker],
    is_done: Callable[[Job], bool] = lambda _job: True,
) -> Iterator[Job]:
    """Give each job when its worker has a message, until it is done.

    `jobs` starts a job as it gives it, so the next is only taken once a core is free.
    """
    busy: list[Job] = []
    while busy := [*busy, *islice(jobs, (os.cpu_count() or 1) - len(busy))]:
        workers = [worker_of(job) for job in busy]
        index = workers.index(wait_for_any(workers))
        yield busy[index]
        if is_done(busy[index]):
            del busy[index]
