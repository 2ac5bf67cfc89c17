"""The worker of a trial. In the sandbox, it starts a page as a browser does, and plays a little."""

import importlib
import os
import sys
from collections.abc import Collection, Iterator
from pathlib import Path
from random import Random

import msgspec
from msgspec.structs import replace

from launcher.contract.errors import UserError
from launcher.contract.game import Game
from launcher.contract.mode import Mode, players_in
from launcher.contract.player import Player
from launcher.contract.record import Challenge
from launcher.host.live import LiveRound
from launcher.host.profile import UserProfile
from launcher.host.progress import Progress
from launcher.kit.check.monkey import Monkey
from launcher.kit.publishing.faults import Fault
from launcher.loading.guard import PluginFailed, guard
from launcher.loading.modes import levels_of
from launcher.loading.resolve import Request, resolve
from launcher.loading.worker import Channel
from launcher.rounds.plugin_calls import run_remember
from launcher.rounds.preview import preview
from launcher.rounds.runner import Runner
from launcher.web.edition import HOME, ROOT
from launcher.web.front import Front
from launcher.web.strokes import strokes_of

# How much is played of a round. A step is one input or one tick.
MOVES, STEPS = 100, 600
MOVES_IF_BUNDLED, STEPS_IF_BUNDLED = 10, 30  # Borne's own tests play those at length
STEPS_OF_A_BOT = 30
ROUND_SECONDS = 60  # for what the watchdog cannot stop, such as a loop in a compiled library


def try_page(channel: Channel) -> None:
    """Get the names of the page's files, and answer with a list of faults."""
    keep_only({Path(ROOT, name) for name in channel.receive(list[str])})
    os.makedirs(HOME, exist_ok=True)
    channel.limit_time(ROUND_SECONDS)
    channel.send(list(Visit(channel).faults()))


def keep_only(files: Collection[Path]) -> None:
    """Take away all that the sandbox has and the page lacks, so that nothing can lean on it."""
    for name, module in list(sys.modules.items()):
        file = Path(getattr(module, "__file__", None) or "")
        if file.is_relative_to(ROOT) and file not in files:
            if not name.startswith("launcher.kit"):  # the kit is this worker itself
                raise ModuleNotFoundError(f"the launcher imports {name}, which the page lacks")
            del sys.modules[name]
    for folder, _folders, names in os.walk(ROOT, topdown=False):
        for name in names:
            file = Path(folder, name)
            if _source_of(file) not in files:
                file.unlink()
        if not os.listdir(folder):  # Python would import even an empty folder
            os.rmdir(folder)
    importlib.invalidate_caches()


def _source_of(file: Path) -> Path:
    """Give the source of a compiled module, which it only stands for. Other files stay the same."""
    if file.parent.name != "__pycache__":
        return file
    return file.parent.with_name(file.name.partition(".")[0] + ".py")


class Visit:
    """One visit to the page, with no screen and nothing stored."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._front = Front(download=lambda _name, _text: True)
        self._session, self._catalog = self._front.session, self._front.session.catalog
        self._runner: Runner | None = None  # that of the round that is being played

    def faults(self) -> Iterator[Fault]:
        """Open the page and play its challenge or its games. Give the first fault of each."""
        if self._catalog.failures:
            yield from map(Fault.of, self._catalog.failures)
            return
        self._front.open()
        self._front.advance(0)
        challenge = self._front.edition.challenge
        for name in [challenge.game.name] if challenge else self._front.edition.games:
            self._runner = None
            try:
                if challenge:
                    self._play(self._begin(challenge))
                else:
                    self._try_game(self._catalog.game(name))
            except PluginFailed as error:
                yield replace(Fault.of(error.failure), is_past_the_start=self._is_past_the_start())
            except UserError as error:
                yield Fault(name, str(error))

    def _is_past_the_start(self) -> bool:
        """Whether a round has come through its first tick or, if it has none, its first move."""
        if self._runner is None:
            return False
        has_ticks = self._runner.round.model.ticks_per_second
        return (self._runner.ticks if has_ticks else self._runner.steps) > 1

    def _try_game(self, game: Game) -> None:
        """Play each way to play a game. Some may refuse to start, as a mode with no level does."""
        refusals: list[UserError] = []
        requests = list(self._requests(game))
        for request in requests:
            try:
                live = self._begin(request)
            except UserError as error:
                if isinstance(error, PluginFailed) and not error.is_refusal:
                    raise
                refusals.append(error)
            else:
                self._play(live)
        if len(refusals) == len(requests):
            raise refusals[0]

    def _requests(self, game: Game) -> Iterator[Request]:
        """Ask for each mode of a game, then for each extension and bot that is not bundled."""
        catalog = self._catalog
        modes: list[Mode | None] = [*catalog.modes_of(game)]
        modes = modes or [None]
        for mode in modes:
            with guard([catalog.plugin_of(mode or game)], blame_all=True):
                levels_of(mode, Progress(self._session, game, None).player())
            yield Request(game, mode, seed=0)
        for extension in catalog.extensions_of(game):
            if catalog.plugin_of(extension).source != "bundled":
                yield Request(game, extensions=[extension], seed=0)
        for bot in catalog.bots_of(game.name).values():
            if catalog.plugin_of(bot).source != "bundled":
                mode = next((mode for mode in modes if mode and bot.plays(mode.name)), None)
                fewest, _most = players_in(game, mode)
                yield Request(game, mode, seats=[bot] * fewest, seed=0)

    def _begin(self, request: Request | Challenge) -> LiveRound:
        """Start a round, and draw its picture for the menu."""
        self._channel.limit_time(ROUND_SECONDS)
        session = self._session
        spec = resolve(request, UserProfile(session))
        with guard(self._catalog.plugins_of(spec), blame_all=True):
            live = LiveRound.begin(spec, session.players, session.history)
            preview(spec)
        return live

    def _play(self, live: LiveRound) -> None:
        """Play at random or let the bots play, draw the round, and store it."""
        round = live.round
        plugins = self._catalog.plugins_of(round.spec)
        is_bundled = all(plugin.source == "bundled" for plugin in plugins)
        moves, steps = (MOVES_IF_BUNDLED, STEPS_IF_BUNDLED) if is_bundled else (MOVES, STEPS)
        with guard(plugins, blame_all=True):
            round.resume()
            if round.spec.people:
                actions = [action for part in round.spec.parts for action in part.controls]
                monkey = Monkey(round, Random(0), actions, moves)  # it draws as it plays
                runner = self._runner = Runner(round, [monkey], steps)
                while not runner.done and (
                    monkey.due(runner.ticks) or monkey.is_waiting(runner.ticks)
                ):
                    runner.step()
            else:
                runner = self._runner = Runner(round, [], STEPS_OF_A_BOT, live.bots)
                while round.running and not runner.done:
                    runner.step()
            msgspec.json.encode(strokes_of(round.frame()))
            # A live round would only leave a notice of a failure in `remember`.
            run_remember(round.game, round.model, Player(round.player))
            if round.over:
                live.finish()
            else:
                live.save()
        self._runner = None
