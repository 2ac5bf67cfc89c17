"""The workers in which bots play. One only ever runs the code of one hand-in, or of one plugin."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from launcher.kit.hand_ins.hand_in import HandIn
from launcher.kit.plugin_workers import (
    LOADING_SECONDS,
    PluginWorkers,
    discover_in,
    one_on_each_core,
    place_and_reason_for_end,
    reason_for_end,
    receive_plugins,
)
from launcher.kit.tournament.contestant import Contestant
from launcher.kit.tournament.matches import BLOCK_SIZE, Entrant
from launcher.kit.tournament.messages import Answer, FoundBot, Loaded, PlainFailure, Question
from launcher.kit.tournament.referee import Side, Witness
from launcher.loading.blame import is_near
from launcher.loading.catalog import Catalog
from launcher.loading.importing import HAND_IN
from launcher.loading.worker import Channel, PipeChannel, Worker, WorkerEnded
from launcher.rounds import time_limits

MOST_WORKERS = 2 * BLOCK_SIZE  # that are kept alive. A sandbox takes about 150 MB.
MOST_ROUNDS = 200  # of one worker: each leaves some modules behind in its memory
# These limits are for what the watchdog cannot stop, such as a loop in a compiled library.
GRACE = 1.4  # the watchdog has the first try at a hang: a worker's limit is so many times longer
SPARE_SECONDS = 20  # for a busy machine: the command waits this much more before it kills a worker

Owner = Path | str | Witness  # whose code a worker runs: a hand-in's root, or a plugin's name


def owner_of(side: Side) -> Owner:
    return side if isinstance(side, Witness) else side.hand_in or side.plugin


class BotWorker:
    """A worker, as the referee sees it: any question gets an answer, even if the worker ends."""

    def __init__(self, owner: Owner, worker: Worker, is_own_file: Callable[[str], bool]) -> None:
        self.owner, self.worker, self._is_own_file = owner, worker, is_own_file
        self.rounds = 0
        self.has_ended = self._has_loaded = False

    def report(self) -> Loaded:
        """Wait for the worker's first message."""
        self._has_loaded = True
        try:
            return self.worker.receive(Loaded)
        except WorkerEnded as end:
            self.has_ended = True
            return Loaded([], [place_and_reason_for_end(end, self._is_own_file)])

    def ask(self, question: Question) -> None:
        self.rounds += question.start is not None
        limit = _seconds_for(question, time_limits.BOT_SECONDS)
        self.worker.send(question, limit + SPARE_SECONDS)

    def take_answer(self) -> Answer | None:
        """Read the worker's next message. Give None if that only says that it has loaded."""
        try:
            if self._has_loaded:
                return self.worker.receive(Answer)
            self.worker.receive(Loaded)
        except WorkerEnded as end:
            self.has_ended = True
            location = end.last_line_in(self._is_own_file)
            failure = PlainFailure(reason_for_end(end), location, hangs=True)
            return Answer(failure=failure, has_ended=True)
        self._has_loaded = True
        return None


class BotWorkers:
    """Lends workers to matches, and keeps those that come back."""

    def __init__(
        self,
        on_this_python: PluginWorkers,
        hand_ins: Sequence[HandIn] = (),
        hand_in_workers: PluginWorkers | None = None,
    ) -> None:
        self._hand_ins = {hand_in.root: hand_in for hand_in in hand_ins}
        self._on_this_python = on_this_python
        self._for_hand_ins = hand_in_workers or on_this_python
        self.hand_ins_in_sandbox = self._for_hand_ins.is_sandbox
        self._idle: list[BotWorker] = []  # the one that has waited longest is first
        self._lent: list[BotWorker] = []

    def load_hand_ins(self, show: Callable[[int], None]) -> list[Loaded]:
        """Say what each hand-in holds, in their order. `show` is told how many are done."""
        reports = {
            root: Loaded([], [hand_in.problem])
            for root, hand_in in self._hand_ins.items()
            if hand_in.problem
        }
        # The last is loaded first, so that the workers that are kept are those that play first.
        roots = [root for root in reversed(self._hand_ins) if root not in reports]
        loading = ((root, self.lend(root)) for root in roots)
        for root, lent in one_on_each_core(loading, lambda job: job[1].worker):
            reports[root] = lent.report()
            self.take_back(lent)
            show(len(reports))
        return [reports[root] for root in self._hand_ins]

    def busy_owners(self) -> set[Owner]:
        """Give those who have workers, none of which is idle."""
        return {lent.owner for lent in self._lent} - {idle.owner for idle in self._idle}

    @property
    def has_room(self) -> bool:
        """Whether another worker can start without one being ended for it."""
        return len(self._idle) + len(self._lent) < MOST_WORKERS

    def lend(self, owner: Owner) -> BotWorker:
        """Give an idle worker of this owner's, or else a new one."""
        worker = next((idle for idle in self._idle if idle.owner == owner), None)
        if worker:
            self._idle.remove(worker)
        else:
            if self._idle and not self.has_room:
                self._idle.pop(0).worker.kill()
            worker = self._start(owner)
        self._lent.append(worker)
        return worker

    def take_back(self, lent: BotWorker) -> None:
        self._lent.remove(lent)
        if lent.has_ended or lent.rounds >= MOST_ROUNDS:
            lent.worker.kill()
        else:
            self._idle.append(lent)

    def _start(self, owner: Owner) -> BotWorker:
        variables = {"PYTHONHASHSEED": "1"}  # so that a set of texts has one order at each run
        if isinstance(owner, Witness):
            starter = self._for_hand_ins if owner.like_hand_ins else self._on_this_python
            return BotWorker(owner, starter.start(_serve, None, variables), lambda _file: False)
        if isinstance(owner, str):
            worker = self._on_this_python.start(_serve, None, variables)
            plugin = self._on_this_python.catalog.plugins[owner]
            return BotWorker(owner, worker, partial(is_near, plugin))
        hand_in = self._hand_ins[owner]
        return BotWorker(owner, self._for_hand_ins.start(_serve, hand_in, variables), hand_in.holds)


def _seconds_for(question: Question, decision_seconds: float) -> float:
    """Give the time after which a worker that has not answered is taken to be frozen."""
    if question.start:  # it may have to start first, or to play a whole round at once
        return time_limits.PREPARE_SECONDS
    return GRACE * decision_seconds * max(1, len(question.seats))


# The worker's side


def _serve(channel: Channel) -> None:
    """Run in a worker: load the plugins, report on the hand-in, then answer each question."""
    folders = receive_plugins(channel)
    channel.limit_time(LOADING_SECONDS)
    own_folders = {folder: source for folder, source in folders.items() if source != HAND_IN}
    rules = bots = discover_in(own_folders)
    if own_folders != folders:
        bots = discover_in(folders)
    channel.send(_report_on(bots))
    contestant = Contestant(rules, bots)
    while True:
        question = channel.receive(Question)
        if isinstance(channel, PipeChannel):  # only its timer tells on which line a bot froze
            channel.limit_time(_seconds_for(question, contestant.decision_seconds))
        channel.send(contestant.answer(question))


def _report_on(catalog: Catalog) -> Loaded:
    """List the bots and the failures of the plugins that were handed in."""
    handed_in = [plugin for plugin in catalog.found if plugin.source == HAND_IN]
    report = Loaded([], [])
    for plugin in handed_in:
        for bot in plugin.bots if catalog.plugins.get(plugin.name) is plugin else ():
            location = Entrant.of(catalog, bot).location
            report.bots.append(FoundBot(plugin.name, bot.name, location, bot.game, [*bot.modes]))
    for failure in catalog.failures:
        if any(failure.plugin == plugin.name for plugin in handed_in):
            report.failures.append(failure.place_and_reason)
    return report
