"""Loads and checks each hand-in in a worker of its own, with a home folder of its own.

Hand-ins share their names, and one may hang, write files or end its process.
"""

import os
import shutil
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct
from msgspec.structs import replace

from launcher.kit.check.conformance import check_part, parts_of
from launcher.kit.check.finding import Finding
from launcher.kit.hand_ins.hand_in import HandIn
from launcher.kit.plugin_workers import PluginFolders, discover_in, plugin_folders, reason_for_end
from launcher.kit.tournament.loaded_bot import first_line_of
from launcher.kit.tournament.matches import Candidate, Entrant
from launcher.loading.blame import stuck_reason
from launcher.loading.catalog import Catalog, Failure, Plugin
from launcher.loading.guard import PluginFailed, guard
from launcher.loading.importing import HAND_IN
from launcher.loading.worker import Channel, Worker, WorkerEnded, wait_for_any
from launcher.storage.folders import hangs_file

# These limits are for what the watchdog cannot stop, such as a loop in a compiled library.
LOADING_SECONDS = 30
CHECKING_SECONDS = 300
STARTING_SECONDS = 60  # the command allows this much more, before it kills a worker itself


class Verdict(Struct):
    """What there is to say about one hand-in."""

    reasons: list[str] = []  # none if it passes
    details: list[str] = []  # the same reasons, with their calls and advice
    bots: list[Candidate] = []


class CheckRequest(Struct):
    """What a hand-in's worker is sent."""

    folders: PluginFolders
    known_hangs: Path  # the user's file of hangs
    only_load: bool
    loading_seconds: float


class CheckAnswer(Struct):
    """What a hand-in's worker sends back."""

    findings: list[list[str]]  # the lines of each
    bots: list[Candidate]


def verdicts_on(
    hand_ins: Sequence[HandIn],
    catalog: Catalog,
    show: Callable[[int], None],
    only_load: bool = False,
) -> list[Verdict]:
    """Give a verdict on each hand-in, in their order. `show` is told how many are done."""
    verdicts: dict[int, Verdict] = {}  # by the hand-in's number
    waiting: deque[int] = deque()
    for number, hand_in in enumerate(hand_ins):
        if hand_in.problem:
            verdicts[number] = Verdict([hand_in.problem])
        else:
            waiting.append(number)
    busy: dict[Worker, int] = {}
    with ExitStack() as stack:
        while waiting or busy:
            while waiting and len(busy) < (os.cpu_count() or 1):
                number = waiting.popleft()
                busy[_start_worker(hand_ins[number], catalog, only_load, stack)] = number
            with wait_for_any(busy) as worker:
                number = busy.pop(worker)
                verdicts[number] = _verdict_from(worker, hand_ins[number])
            show(len(verdicts))
    return [verdicts[number] for number in range(len(hand_ins))]


def _start_worker(hand_in: HandIn, catalog: Catalog, only_load: bool, stack: ExitStack) -> Worker:
    """Start checking a hand-in. Closing `stack` kills the worker, and deletes its home folder."""
    home = stack.enter_context(TemporaryDirectory(prefix="borne-", ignore_cleanup_errors=True))
    worker = stack.enter_context(Worker(_check_on_request, {"BORNE_HOME": home}))
    folders = plugin_folders(catalog) | {str(folder): HAND_IN for folder in hand_in.folders}
    request = CheckRequest(folders, hangs_file(), only_load, LOADING_SECONDS)
    worker.send(request, STARTING_SECONDS + LOADING_SECONDS + CHECKING_SECONDS)
    return worker


def _verdict_from(worker: Worker, hand_in: HandIn) -> Verdict:
    try:
        answer = worker.receive(CheckAnswer)
    except WorkerEnded as end:
        reason = reason_for_end(end)
        location = end.last_line_in(lambda file: Path(file).is_relative_to(hand_in.root.parent))
        if location:
            reason = hand_in.shown(Failure(hand_in.label, reason, *location).place_and_reason)
        return Verdict([reason])
    verdict = Verdict(bots=answer.bots)
    for lines in answer.findings:
        reason, *details = map(hand_in.shown, lines)
        if reason not in verdict.reasons:  # each part of a plugin may have the same fault
            verdict.reasons.append(reason)
            verdict.details += [reason, *(line for line in details if line.strip())]
    return verdict


# The worker's side


def _check_on_request(channel: Channel) -> None:
    request = channel.receive(CheckRequest)
    hangs_file().parent.mkdir()
    if request.known_hangs.exists():  # so that other plugins' hangs are not waited for again
        shutil.copyfile(request.known_hangs, hangs_file())
    os.chdir(hangs_file().parent)  # a plugin may write files in the current folder
    channel.limit_time(request.loading_seconds)
    catalog = discover_in(request.folders)
    channel.limit_time(CHECKING_SECONDS)
    loaded = [plugin for plugin in catalog.plugins.values() if plugin.source == HAND_IN]
    candidates = [candidate for plugin in loaded for candidate in _candidates_in(plugin)]
    findings = list(_loading_failures(catalog))
    if not request.only_load:
        findings += [finding for plugin in loaded for finding in _check_plugin(catalog, plugin)]
    # A record's file is not named, since the home folder that holds it will be deleted.
    lines = [replace(finding, record_file=None).lines() for finding in findings]
    channel.send(CheckAnswer(lines, candidates))


def _candidates_in(plugin: Plugin) -> Iterator[Candidate]:
    for bot in plugin.bots:
        entrant = Entrant(bot.name, plugin.path, bot.name, first_line_of(bot, plugin))
        yield Candidate(entrant, bot.game, list(bot.modes))


def _loading_failures(catalog: Catalog) -> Iterator[Finding]:
    handed_in = {plugin.name for plugin in catalog.found if plugin.source == HAND_IN}
    for failure in catalog.failures:
        if failure.plugin in handed_in:
            # The usual words promise another try at a later start, which a hand-in never gets.
            if failure.reason == stuck_reason(remembered=True):
                failure = replace(failure, cause=stuck_reason())
            yield Finding(failure, "")


def _check_plugin(catalog: Catalog, plugin: Plugin) -> Iterator[Finding]:
    for part in parts_of(catalog, plugin):
        try:
            with guard([plugin], blame_all=True):
                findings = check_part(catalog, part)
        except PluginFailed as error:  # such as a helper module that cannot be parsed
            findings = [Finding(error.failure, "")]
        yield from findings
