"""Loads and checks each hand-in in a worker of its own.

Hand-ins share their names, and one may hang, write files or end its process. A worker in the
sandbox can start no other, so it asks the command for the replays under another hash seed.
"""

import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from launcher.contract.errors import UserError
from launcher.contract.translation import _
from launcher.kit.check.conformance import check_parts, parts_of
from launcher.kit.check.determinism import (
    HASH_SEEDS,
    ReplayRequest,
    ReplayWorkers,
    replay_on_request,
)
from launcher.kit.check.finding import Finding
from launcher.kit.check.media import Media
from launcher.kit.check.reach import Reach
from launcher.kit.check.sources import check_imports, may_use_sets
from launcher.kit.hand_ins.hand_in import HandIn
from launcher.kit.plugin_workers import (
    IN_SANDBOX,
    LOADING_SECONDS,
    PluginWorkers,
    WorkerFunction,
    discover_in,
    one_on_each_core,
    place_and_reason_for_end,
    receive_plugins,
)
from launcher.loading.blame import stuck_reason
from launcher.loading.catalog import Catalog, Failure
from launcher.loading.importing import HAND_IN
from launcher.loading.worker import Channel, Worker, WorkerEnded, convert

T = TypeVar("T")
CHECKING_SECONDS = 300  # for what the watchdog cannot stop, such as a loop in a compiled library
STARTING_SECONDS = 60  # the command allows this much more, before it kills a worker itself
FIRST_HASH_SEED = 0  # that of the worker which checks. It is none of HASH_SEEDS.
MISSING_MODULE = re.compile(r"ModuleNotFoundError: (?:No module named|The module) '([\w.]+)'")


class Verdict(Struct):
    """What there is to say about one hand-in."""

    reasons: list[str] = []  # none if it passes
    details: list[str] = []  # the same reasons, with their calls and advice
    untried: list[str] = []  # if it passes, what random play never reached


class ReplayQuestion(Struct, tag=True):
    """A hand-in's worker asks for a replay in another worker."""

    hash_seed: Annotated[int, Meta(ge=min(HASH_SEEDS), le=max(HASH_SEEDS))]
    request: Any  # a ReplayRequest, which the command passes on unread


class ReplayAnswer(Struct):
    """What the other worker has answered, or why it has not."""

    values: list[Any] = []
    error: str | None = None


class Findings(Struct, tag=True):
    """The last message of a hand-in's worker."""

    lines: list[Annotated[list[str], Meta(min_length=1)]]  # those of each finding
    untried: list[str]


CHECKERS_MESSAGE: Any = ReplayQuestion | Findings


def verdicts_on(
    hand_ins: Sequence[HandIn], workers: PluginWorkers, show: Callable[[int], None]
) -> list[Verdict]:
    """Give a verdict on each hand-in, in their order. `show` is told how many are done."""
    plugins_media = Media.of_plugins(workers.catalog) if workers.is_sandbox else None
    verdicts = {  # by the hand-in's number
        number: Verdict([hand_in.problem])
        for number, hand_in in enumerate(hand_ins)
        if hand_in.problem
    }

    def start(hand_in: HandIn) -> HandInCheck:
        media = plugins_media.with_those_of(hand_in) if plugins_media else Media()
        return HandInCheck(hand_in, workers, media)

    checks = ((n, start(hand_in)) for n, hand_in in enumerate(hand_ins) if not hand_in.problem)
    for number, check in one_on_each_core(
        checks, lambda job: job[1].awaited_worker, is_done=lambda job: job[0] in verdicts
    ):
        if verdict := check.take_message():
            verdicts[number] = verdict
            show(len(verdicts))
    return [verdicts[number] for number in range(len(hand_ins))]


class HandInCheck:
    """The command's side of one hand-in's check. Only one of its workers is at work at a time."""

    def __init__(self, hand_in: HandIn, workers: PluginWorkers, media: Media) -> None:
        self._hand_in, self._workers, self._media = hand_in, workers, media
        self._deadline = time.monotonic() + STARTING_SECONDS + LOADING_SECONDS + CHECKING_SECONDS
        self._checker = self._start(_check_on_request, FIRST_HASH_SEED, LOADING_SECONDS)
        self._replayer: Worker | None = None

    @property
    def awaited_worker(self) -> Worker:
        return self._replayer or self._checker

    def take_message(self) -> Verdict | None:
        """Deal with the awaited worker's next message. Give the verdict if it was the last."""
        if self._replayer:
            self._pass_on_answer(self._replayer)
            return None
        try:
            message = self._checker.receive(CHECKERS_MESSAGE)
        except WorkerEnded as end:
            reason = place_and_reason_for_end(end, self._hand_in.holds)
            return Verdict([self._hand_in.shown(reason)])
        if isinstance(message, Findings):
            self._checker.kill()
            return self._verdict_from(message)
        if self._seconds_left() < 0:
            self._checker.kill()
            return Verdict([stuck_reason()])
        self._replayer = self._start(replay_on_request, message.hash_seed, message.request)
        return None

    def _start(self, function: WorkerFunction, hash_seed: int, request: object) -> Worker:
        worker = self._workers.start(function, self._hand_in, {"PYTHONHASHSEED": str(hash_seed)})
        worker.send(self._media)
        worker.send(request, self._seconds_left())
        return worker

    def _seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def _pass_on_answer(self, replayer: Worker) -> None:
        with replayer:
            try:
                answer = ReplayAnswer(replayer.receive(list[Any]))
            except WorkerEnded as end:
                answer = ReplayAnswer(error=stuck_reason() if end.timed_out else str(end))
        self._replayer = None
        self._checker.send(answer, self._seconds_left())

    def _verdict_from(self, findings: Findings) -> Verdict:
        verdict = Verdict()
        if not findings.lines:
            verdict.untried = [self._hand_in.shown(line) for line in findings.untried]
        for lines in findings.lines:
            reason, *details = map(self._hand_in.shown, lines)
            if reason not in verdict.reasons:  # each part of a plugin may have the same fault
                verdict.reasons.append(reason)
                verdict.details += [reason, *(line for line in details if line.strip())]
        return verdict


# The worker's side


class CommandsReplayWorkers(ReplayWorkers):
    """Asks the command to start each worker."""

    def __init__(self, catalog: Catalog, hash_seeds: Sequence[int], channel: Channel) -> None:
        super().__init__(catalog, hash_seeds)
        self._channel = channel

    def ask(self, hash_seed: int, request: ReplayRequest, answer_type: type[T]) -> T:
        self._channel.send(ReplayQuestion(hash_seed, request))
        answer = self._channel.receive(ReplayAnswer)
        self._channel.limit_time(CHECKING_SECONDS)  # receiving has lifted the limit
        if answer.error is not None:
            raise UserError(answer.error)
        return convert(answer.values, answer_type)


def _check_on_request(channel: Channel) -> None:
    """Check a hand-in. The request is the time that loading may take, in seconds."""
    folders = receive_plugins(channel)
    channel.receive(Media).install()
    channel.limit_time(channel.receive(float))
    catalog = discover_in(folders)
    channel.limit_time(CHECKING_SECONDS)
    findings, untried = list(_loading_failures(catalog)), []
    for plugin in catalog.plugins.values():
        if plugin.source == HAND_IN:
            # A sandbox is slow to start, and the order of a set is what the other seeds are for.
            needs_one_seed = IN_SANDBOX and not may_use_sets(plugin)
            hash_seeds = HASH_SEEDS[:1] if needs_one_seed else HASH_SEEDS
            workers = CommandsReplayWorkers(catalog, hash_seeds, channel)
            parts, reach = parts_of(catalog, plugin), Reach(catalog, plugin)
            for of_a_part in check_parts(catalog, parts, workers=workers, reach=reach):
                findings += of_a_part
            if parts and not findings:
                untried += reach.untried(parts, is_whole=True)
    if IN_SANDBOX:
        findings = [_naming_missing_library(finding) for finding in findings]
    # A record's file is not named, since the home folder that holds it will be deleted.
    lines = [replace(finding, record_file=None).lines() for finding in findings]
    channel.send(Findings(lines, untried))


def _loading_failures(catalog: Catalog) -> Iterator[Finding]:
    handed_in = {plugin.name: plugin for plugin in catalog.found if plugin.source == HAND_IN}
    for failure in catalog.failures:
        if failure.plugin not in handed_in:
            continue
        finding = Finding(failure, "")
        if _missing_library(failure) == "pyglet":  # it would not pass outside the sandbox either
            finding = next(check_imports(handed_in[failure.plugin]), finding)
        yield finding


def _naming_missing_library(finding: Finding) -> Finding:
    """If the failure is that the sandbox lacks a library, say so, and say what to do."""
    library = _missing_library(finding.failure)
    if not library:
        return finding
    reason = _("It imports {name}, which the sandbox lacks. If you trust this code, add --trusted.")
    if library == "pygame":  # --trusted would not help
        reason = _("It is written for pygame. Borne runs Pygame Zero programs, which have draw().")
    return Finding(replace(finding.failure, cause=reason.format(name=library)), "")


def _missing_library(failure: Failure) -> str | None:
    """Name the library that could not be imported. A module of the plugin's own is none."""
    missing = MISSING_MODULE.search(failure.reason)  # in French, a sentence comes before it
    if not missing:
        return None
    name = missing[1].partition(".")[0]
    is_beside = Path(failure.file).with_name(f"{name}.py").exists()
    return None if name in sys.modules or is_beside else name
