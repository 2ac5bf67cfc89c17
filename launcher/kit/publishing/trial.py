"""Tries a page before it is written: its very files are started in the sandbox."""

from collections.abc import Callable

from launcher.kit.plugin_workers import reason_for_end
from launcher.kit.publishing.faults import Fault
from launcher.kit.publishing.playing import try_page
from launcher.kit.sandbox.sandbox import Sandbox
from launcher.loading.catalog import Failure
from launcher.loading.worker import Worker, WorkerEnded
from launcher.web.edition import ROOT
from launcher.web.packing.page import Page

STARTING_SECONDS = 120
SECONDS_FOR_A_GAME = 300


def start_trial(page: Page, sandbox: Sandbox) -> Worker:
    """Start the worker that tries a page. Give it to `faults_from`."""
    worker = sandbox.start(try_page, {f"{ROOT}/{name}": data for name, data in page.files.items()})
    games = max(1, len(page.contents.games))
    worker.send(list(page.files), STARTING_SECONDS + games * SECONDS_FOR_A_GAME)
    return worker


def faults_from(worker: Worker, page: Page) -> list[Fault]:
    """Wait for the end of a trial. Its faults name the author's files, and not the page's."""
    try:
        faults = worker.receive(list[Fault])
    except WorkerEnded as end:
        faults = [fault_at_end(end, lambda file: file in page.contents.packed.origins)]
    return [fault.reworded(page.contents.with_authors_paths) for fault in faults]


def fault_at_end(end: WorkerEnded, is_authors: Callable[[str], bool]) -> Fault:
    """Say why a worker has ended before it answered, and at which of the author's lines."""
    if location := end.last_line_in(is_authors):
        return Fault.of(Failure("", reason_for_end(end), *location))
    return Fault("", reason_for_end(end), [f"  {end}"] if str(end) else [])
