"""Chooses the hand-ins that go into a page. Each is loaded, packed and tried apart."""

import filecmp
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from msgspec import Struct

from launcher.contract.errors import UserError
from launcher.contract.game import Game
from launcher.contract.translation import _
from launcher.host.session import Session
from launcher.kit.hand_ins.hand_in import HandIn
from launcher.kit.hand_ins.sources import is_script
from launcher.kit.plugin_workers import LOADING_SECONDS, PluginWorkers, one_on_each_core
from launcher.kit.publishing.describing import Description, describe_hand_in
from launcher.kit.publishing.faults import Fault
from launcher.kit.publishing.trial import STARTING_SECONDS, fault_at_end, faults_from, start_trial
from launcher.kit.sandbox.sandbox import Sandbox
from launcher.loading.catalog import Catalog
from launcher.loading.importing import in_hand_in, names_a_hook
from launcher.loading.namespaces import Namespace
from launcher.loading.worker import Worker, WorkerEnded
from launcher.web.packing.contents import Contents
from launcher.web.packing.descriptions import PluginDescription
from launcher.web.packing.page import Page
from launcher.web.packing.plugin_files import files_under, is_private
from launcher.web.packing.runtime import Runtime

SIGNS_OF_A_GAME = r"(?m)^[^#\n]*(borne_game|\bGame\(.*,)"  # either is enough, outside a comment


class Entry(Struct, eq=False):
    """A hand-in, and what becomes of it. It goes into the page unless it is left out, or fails."""

    hand_in: HandIn
    plugins: dict[Path, PluginDescription] = {}
    left_out: str = ""  # why
    faults: list[Fault] = []

    @property
    def goes_in(self) -> bool:
        return not (self.left_out or self.faults)

    @property
    def titles(self) -> list[str]:
        return [title for plugin in self.plugins.values() for title in plugin.games.values()]

    @property
    def adds_to(self) -> set[str]:
        """The games of other people's that it has a bot, a mode or an extension for."""
        own = {game for plugin in self.plugins.values() for game in plugin.games}
        return {game for plugin in self.plugins.values() for game in plugin.adds_to} - own

    @property
    def paths(self) -> list[Path]:
        """Where its plugins are. This is read from the disk: no worker has a say in it."""
        plugins = [plugin for folder in self.hand_in.folders for plugin in in_hand_in(folder)]
        return [plugin.path for plugin in plugins if plugin.path]

    def may_hold_a_game(self, catalog: Catalog) -> bool:
        return any(
            names_a_hook(path, SIGNS_OF_A_GAME) or is_script(path, catalog) for path in self.paths
        )

    def copies_of(self, path: Path) -> Iterator[Path]:
        """Find its copy of a file that the teacher adds, or of a folder's files but the private."""
        for added in files_under(path):
            if path.is_file() or not is_private(added):
                for file in files_under(self.hand_in.root):
                    if file.name == added.name and filecmp.cmp(file, added, shallow=False):
                        yield file


class ClassPage:
    """A page of hand-ins and of named games. Either list may be empty."""

    def __init__(
        self,
        session: Session,
        runtime: Runtime,
        hand_ins: Sequence[HandIn],
        games: Sequence[Game],
        additions: Sequence[Path],
    ) -> None:
        """`additions` are the files and folders that the teacher adds by hand."""
        self._session, self._runtime = session, runtime
        self._games, self._additions = games, additions
        self.entries = [Entry(hand_in, left_out=hand_in.problem) for hand_in in hand_ins]

    @property
    def chosen(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.goes_in]

    @property
    def _is_shared(self) -> bool:
        """Whether the page has the work of more than one author."""
        return len(self.chosen) + len(self._games) > 1

    def load(self, workers: PluginWorkers, show: Callable[[int], None]) -> None:
        """Learn what each hand-in holds from its own worker. `show` is told how many are done."""

        def start(entry: Entry) -> Worker:
            worker = workers.start(describe_hand_in, entry.hand_in)
            worker.send(LOADING_SECONDS, STARTING_SECONDS + LOADING_SECONDS)
            return worker

        for entry in self.chosen:
            if not (self._games or entry.may_hold_a_game(workers.catalog)):
                entry.left_out = _("It holds no game.")
        for entry, worker in _run_each(self.chosen, start, show):
            _read_description(entry, worker)
            if entry.faults and not entry.may_hold_a_game(workers.catalog):
                entry.left_out, entry.faults = entry.faults[0].text, []
            elif entry.goes_in and not (entry.titles or self._games_for(entry)):
                entry.left_out = _("It holds no game, and nothing for a game of this page.")
        self._refuse_namesakes()

    def _refuse_namesakes(self) -> None:
        """Two hand-ins of one label would share their scores, and nobody could tell them apart."""
        first_by_key: dict[str, Entry] = {}
        for entry in self.chosen:
            first = first_by_key.setdefault(Namespace(entry.hand_in.label).key, entry)
            if first is not entry:
                message = _("Another hand-in is called “{name}”: rename one of them.")
                entry.faults = [Fault("", message.format(name=first.hand_in.label))]

    def try_apart(self, sandbox: Sandbox, show: Callable[[int], None]) -> None:
        """Try each hand-in as a page of its own."""
        pages: dict[Entry, Page] = {}

        def start(entry: Entry) -> Worker | None:
            try:
                contents = self._contents([entry], self._games_for(entry))
            except UserError as error:
                entry.faults = [Fault("", entry.hand_in.shown(error))]
                return None
            pages[entry] = Page(contents, self._runtime)
            return start_trial(pages[entry], sandbox)

        for entry, worker in _run_each(self.chosen, start, show):
            page = pages.pop(entry)
            faults = faults_from(worker, page)
            if faults and (left_out := page.contents.left_out):  # the game may have needed one
                faults[-1].calls += [_("Not in it: {file}").format(file=file) for file in left_out]
                advice = _("If a game needs one of these, run this again with --add and its path.")
                faults[-1].calls.append(advice)
            entry.faults = [fault.reworded(entry.hand_in.shown) for fault in faults]

    def contents(self) -> Contents:
        """Pack the whole page."""
        contents = self._contents(self.chosen, self._games)
        for path in self._additions:
            if not any(any(entry.copies_of(path)) for entry in self.chosen):
                contents.add_by_hand(path)
        return contents

    def _contents(self, entries: Sequence[Entry], games: Sequence[Game]) -> Contents:
        contents = Contents(self._session, self._runtime)
        # Left-out hand-ins count, or a pupil's names would change when another mends theirs.
        is_alone = len(self.entries) == 1 and not self._games
        for entry in entries:
            added = [file for path in self._additions for file in entry.copies_of(path)]
            contents.add_hand_in(
                entry.hand_in.label, entry.plugins, self._is_shared, added, self._games, is_alone
            )
        contents.add_games(games)
        return contents

    def _games_for(self, entry: Entry) -> list[Game]:
        """List the named games that a hand-in adds something to."""
        return [game for game in self._games if game.name in entry.adds_to]

    def shown(self, text: object) -> str:
        """Rewrite a text so that each path of a hand-in's copy starts with the hand-in's label."""
        text = str(text)
        for entry in self.chosen:
            root = str(entry.hand_in.root)
            for new, old in entry.hand_in.renamed.items():
                text = text.replace(str(new), str(old))
            text = text.replace(root + os.sep, entry.hand_in.label + os.sep)
        return text


def _read_description(entry: Entry, worker: Worker) -> None:
    hand_in = entry.hand_in
    try:
        description = worker.receive(Description)
    except WorkerEnded as end:
        description = Description([], [fault_at_end(end, hand_in.holds)])
    paths = {path.name.removesuffix(".py"): path for path in entry.paths}
    entry.plugins = {
        paths[plugin.name]: plugin for plugin in description.plugins if plugin.name in paths
    }
    entry.faults = [fault.reworded(hand_in.shown) for fault in description.faults]


def _run_each(
    entries: Sequence[Entry], start: Callable[[Entry], Worker | None], show: Callable[[int], None]
) -> Iterator[tuple[Entry, Worker]]:
    """Start a worker for each entry, one for each core at a time. Give each as it answers."""
    done = 0

    def started() -> Iterator[tuple[Entry, Worker]]:
        nonlocal done
        for entry in entries:
            if worker := start(entry):
                yield entry, stack.enter_context(worker)
            else:
                done += 1

    with ExitStack() as stack:
        for entry, worker in one_on_each_core(started(), lambda job: job[1]):
            with worker:
                yield entry, worker
            done += 1
            show(done)
