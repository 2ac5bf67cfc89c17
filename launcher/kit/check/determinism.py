"""Checks that a round comes out the same when played again, and finds the line if it does not.

Each round is replayed in this process, then in workers whose texts have other hashes, which gives
their sets another order.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, cycle
from types import FrameType
from typing import Literal, NamedTuple, TypeVar

from msgspec import Struct

from launcher.contract.errors import UserError
from launcher.contract.record import Record
from launcher.contract.translation import _
from launcher.kit.check.finding import Finding
from launcher.kit.check.media import Media
from launcher.kit.fingerprint import fingerprint, state_of
from launcher.kit.plugin_workers import Plugins, discover_in, plugin_folders, receive_plugins
from launcher.kit.tracing import ChangeFinder, Location, tracing
from launcher.loading.catalog import Catalog, Failure, Plugin
from launcher.loading.resolve import playback_of
from launcher.loading.worker import Channel, Worker, WorkerEnded
from launcher.rounds.round import Round

T = TypeVar("T")
HASH_SEEDS = (1, 2, 3)
MOST_LINES = 5000  # that are compared in one step


class Ending(NamedTuple):
    """The fingerprints of a round's last state and of its last picture."""

    state: int
    picture: int

    @classmethod
    def of(cls, round: Round) -> "Ending":
        state = state_of(round)
        pictures = [sorted(map(repr, frame.shapes)) for frame in round.frames()]
        return cls(state, fingerprint(pictures))


class PlayedRound(NamedTuple):
    """A round of random play, with the way it ended the first time."""

    record: Record
    ending: Ending


class LineRun(NamedTuple):
    """A line that has run, with the fingerprint of its function's variables afterwards."""

    location: Location
    variables: int


def check_replays_here(
    catalog: Catalog, plugin: Plugin, played: list[PlayedRound]
) -> Finding | None:
    """Replay each round in this process. Nothing is drawn on the way, unlike the first time."""
    here = Replayer(catalog)
    for record, ending in played:
        if here.endings([record]) != [ending]:
            # A script draws during its ticks, and has no view of its own.
            finding = None if plugin.is_script else _find_change_by_view(catalog, plugin, record)
            return finding or _find_first_difference(here, here, plugin, record)
    return None


def check_replays_in_workers(
    workers: "ReplayWorkers", plugin: Plugin, played: list[PlayedRound]
) -> Finding | None:
    """Replay each round under each of the other hash seeds."""
    here = Replayer(workers.catalog)
    for hash_seed in workers.hash_seeds:
        there = WorkerReplayer(workers, hash_seed)
        endings = there.endings([round.record for round in played])
        for round, ending in zip(played, endings, strict=True):
            if round.ending != ending:
                return _find_first_difference(here, there, plugin, round.record)
    return None


def all_replay_alike(workers: "ReplayWorkers", rounds_by_part: list[list[PlayedRound]]) -> bool:
    """Replay the rounds of several parts in the same workers, since a worker is slow to start.

    The first worker takes the parts backwards: one may depend on what another leaves behind.
    """
    forwards = list(chain(*rounds_by_part))
    backwards = list(chain(*reversed(rounds_by_part)))
    for hash_seed, played in zip(workers.hash_seeds, cycle([backwards, forwards])):
        try:
            endings = WorkerReplayer(workers, hash_seed).endings([round.record for round in played])
        except UserError:  # `check_replays_in_workers` will meet it again, and say whose it is
            return False
        if endings != [round.ending for round in played]:
            return False
    return True


def _find_change_by_view(catalog: Catalog, plugin: Plugin, record: Record) -> Finding | None:
    """Draw each moment of a replay. If that changes the model, name the line that does it."""
    playback = playback_of(record, catalog)
    while True:
        before = state_of(playback.round)
        playback.round.frames()
        if state_of(playback.round) != before:
            break
        if playback.done:
            return None
        playback.advance(1)
    again = playback_of(record, catalog)  # the same moment, not drawn yet
    again.advance(playback.position)
    finder = ChangeFinder(partial(state_of, again.round), most_checks=MOST_LINES)
    with tracing(_is_in_a_plugin(catalog), finder.before_line):
        again.round.frames()
    location = finder.location or (str(plugin.path), None)
    failure = Failure(plugin.name, _("The view changes the model."), *location)
    advice = _("A view only draws. Move this change into the model, to tick or press.")
    return Finding(failure, advice, record)


def _find_first_difference(
    first: "Replayer", second: "Replayer", plugin: Plugin, record: Record
) -> Finding:
    """Find the first step after which two replays differ, and then the line in that step."""
    step = _count_alike(first.states(record), second.states(record))
    lines, other_lines = first.lines(record, step), second.lines(record, step)
    alike = _count_alike(lines, other_lines)
    if not (lines and other_lines):
        location: Location = str(plugin.path), None
    elif alike < min(len(lines), len(other_lines)):
        location = lines[alike].location
    else:  # no variable shows the difference
        location = lines[0].location
    return another_round(plugin, location, record)


def another_round(plugin: Plugin, location: Location, record: Record | None = None) -> Finding:
    """Report a line that makes a round come out otherwise when it is played again."""
    reason = _("The same moves give another round when played again.")
    advice = _(
        "Take chance from context.random, count ticks instead of reading a clock, "
        "keep state in self, and go through sets with sorted()."
    )
    if plugin.is_script:  # it has no context
        advice = _("Take chance from random, do without id(), and go through sets with sorted().")
    return Finding(Failure(plugin.name, reason, *location), advice, record)


def _count_alike(first: list[T], second: list[T]) -> int:
    """Count the items at the start of two lists that are the same in both."""
    for index, (item, other_item) in enumerate(zip(first, second, strict=False)):
        if item != other_item:
            return index
    return min(len(first), len(second))


def _is_in_a_plugin(catalog: Catalog) -> Callable[[str], bool]:
    return lambda file: any(plugin.holds(file) for plugin in catalog.plugins.values())


class Replayer:
    """Replays records in this process, and gives fingerprints to compare."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog

    def endings(self, records: list[Record]) -> list[Ending]:
        endings = []
        for record in records:
            playback = playback_of(record, self.catalog)
            playback.advance(playback.length)
            endings.append(Ending.of(playback.round))
        return endings

    def states(self, record: Record) -> list[int]:
        """Give the state at the start, and after each step."""
        playback = playback_of(record, self.catalog)
        states = [state_of(playback.round)]
        while not playback.done:
            playback.advance(1)
            states.append(state_of(playback.round))
        return states

    def lines(self, record: Record, step: int) -> list[LineRun]:
        """Give the lines that one step runs. Step 0 is the start; after the last comes the view."""
        playback = playback_of(record, self.catalog)
        playback.advance(max(0, step - 1))
        lines: list[LineRun] = []
        running: Location | None = None

        def before_line(location: Location, frame: FrameType) -> None:
            nonlocal running
            if running and len(lines) < MOST_LINES:
                lines.append(LineRun(running, fingerprint(dict(frame.f_locals))))
            running = location

        with tracing(_is_in_a_plugin(self.catalog), before_line):
            if step == 0:
                playback_of(record, self.catalog)
            elif step <= playback.length:
                playback.advance(1)
            else:
                playback.round.frames()
        return lines


class ReplayRequest(Struct):
    """A call to one of `Replayer`'s methods, for a worker to make."""

    method: Literal["endings", "states", "lines"]
    records: list[Record]
    step: int = 0


class ReplayWorkers:
    """Starts a new worker for each request, so that none depends on the one before."""

    def __init__(self, catalog: Catalog, hash_seeds: Sequence[int] = HASH_SEEDS) -> None:
        self.catalog, self.hash_seeds = catalog, hash_seeds

    def ask(self, hash_seed: int, request: ReplayRequest, answer_type: type[T]) -> T:
        """Give the answer of a worker that has this hash seed. Raise UserError if it fails."""
        with Worker(replay_on_request, {"PYTHONHASHSEED": str(hash_seed)}) as worker:
            for message in (Plugins(plugin_folders(self.catalog)), Media(), request):
                worker.send(message)
            try:
                return worker.receive(answer_type)
            except WorkerEnded as end:
                raise UserError(str(end)) from None


class WorkerReplayer(Replayer):
    """Gets each answer from a worker that has this hash seed."""

    def __init__(self, workers: ReplayWorkers, hash_seed: int) -> None:
        super().__init__(workers.catalog)
        self._workers, self._hash_seed = workers, hash_seed

    def endings(self, records: list[Record]) -> list[Ending]:
        return self._workers.ask(self._hash_seed, ReplayRequest("endings", records), list[Ending])

    def states(self, record: Record) -> list[int]:
        return self._workers.ask(self._hash_seed, ReplayRequest("states", [record]), list[int])

    def lines(self, record: Record, step: int) -> list[LineRun]:
        request = ReplayRequest("lines", [record], step)
        return self._workers.ask(self._hash_seed, request, list[LineRun])


def replay_on_request(channel: Channel) -> None:
    """Answer one request. This is the function of a worker."""
    folders = receive_plugins(channel)
    channel.receive(Media).install()
    request = channel.receive(ReplayRequest)
    replayer = Replayer(discover_in(folders))
    if request.method == "endings":
        channel.send(replayer.endings(request.records))
    elif request.method == "states":
        channel.send(replayer.states(request.records[0]))
    else:
        channel.send(replayer.lines(request.records[0], request.step))
