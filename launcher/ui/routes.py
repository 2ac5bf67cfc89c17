"""Opens each screen with what it shows. Only this file and the App hold the whole session."""

import traceback
from collections.abc import Callable
from functools import partial

from launcher.contract.game import Extension, Game
from launcher.contract.translation import _
from launcher.host.bindings import bindings_of
from launcher.host.board_titles import board_title, titled
from launcher.host.left_out import left_out
from launcher.host.live import LiveRound
from launcher.host.overview import Overview
from launcher.host.session import Session
from launcher.host.terminal import complain, report
from launcher.loading.blame import PLUGIN_ERRORS, blame_round, reason_of
from launcher.loading.watchdog import watchdog
from launcher.rounds.faults import is_refusal
from launcher.rounds.lineup import Lineup
from launcher.rounds.playback import Playback
from launcher.rounds.round import Round
from launcher.storage.history.rows import Entry
from launcher.ui.hush import Hush
from launcher.ui.screen import Navigator
from launcher.ui.screens.controls import Controls
from launcher.ui.screens.menu import Menu
from launcher.ui.screens.message import Message
from launcher.ui.screens.play import Play
from launcher.ui.screens.players import PlayerList
from launcher.ui.screens.problems import Problems
from launcher.ui.screens.replay import Replay
from launcher.ui.screens.saves import Resuming, Saves
from launcher.ui.screens.scores import Scores
from launcher.ui.screens.settings import launcher_settings, part_settings


class Routes:
    def __init__(self, navigator: Navigator, session: Session) -> None:
        self._navigator, self._session = navigator, session
        self._open, self._history, self._players = navigator.open, session.history, session.players
        self.stores_rounds = True
        self.menu = Menu(navigator, Overview(session), self)

    # Rounds

    def play(self, game: Game) -> None:
        self.start(partial(self._lineup_of, game))

    def start(self, choose: Callable[[], Lineup], seed: int | None = None) -> None:
        """`choose` is asked again for each new round, so that changed settings count."""
        lineup, history = choose(), self._history if self.stores_rounds else None
        try:
            with watchdog(self._session.catalog.found):
                live = LiveRound.begin(lineup, seed, self._players, history)
            self._open(self._play_screen(live, choose))
        except PLUGIN_ERRORS as error:
            self.failure(error, lineup)

    def go_on(self, game: Game) -> None:
        """With the saved round; or, if there are several, to their list."""
        saved = self._history.saved(game.name, self._players.current)
        if len(saved) == 1:
            self._open(self.resuming(saved[0]))
        else:
            self.saves(game)

    def saves(self, game: Game) -> None:
        title_of, player = partial(board_title, self._session.catalog), self._players.current
        self._open(Saves(self._navigator, self._history, game, player, title_of, self.resuming))

    def resuming(self, entry: Entry) -> Resuming:
        def play(round: Round) -> Play:
            live = LiveRound.resume(round, entry, self._players, self._history)
            return self._play_screen(live, partial(self._lineup_of, round.game))

        return Resuming(self._navigator, self._history, self._session.catalog, entry, play)

    def _lineup_of(self, game: Game) -> Lineup:
        return self._session.preferences.lineup(game)

    def _play_screen(self, live: LiveRound, choose: Callable[[], Lineup]) -> Play:
        bindings = bindings_of(live.round.lineup.parts, self._session.preferences)
        start_again = partial(self.start, choose, live.chosen_seed)
        screen = Play(self._navigator, live, bindings, start_again, self.scores, self._animations())
        screen.remarks = left_out(self._session.catalog)
        return screen

    def _animations(self) -> bool:
        return bool(self._session.options.values()["animations"])

    def failure(self, error: BaseException, lineup: Lineup, hush: Hush | None = None) -> None:
        """Say why a round has ended or cannot start. The terminal gets the call stack too."""
        if is_refusal(error):
            complain(error)
            title, body = lineup.game.translate(lineup.game.title), str(error)
        elif failure := blame_round(error, lineup, self._session.catalog):
            report(failure)
            title = _("The plugin “{name}” has failed").format(name=failure.plugin)
            body = f"{failure.reason}\n\n{failure.place}"
        else:
            for line in "".join(traceback.format_exception(error)).splitlines():
                complain(line)
            title = _("Borne has failed")
            body = _(
                "This is not the game's fault. A round that was in play is kept: see Continue."
            )
            body += f"\n\n{reason_of(error)}"
        self._open(Message(self._navigator, title, body, hush=hush))

    # Scores and replays

    def scores(self, game: Game, just_played: int | None = None) -> None:
        titles = partial(titled, self._session.catalog)
        self._open(Scores(self._navigator, self._history, game, titles, self._watch, just_played))

    def replay(self, playback: Playback) -> None:
        self._open(Replay(self._navigator, playback, self._animations()))

    def _watch(self, entry: Entry) -> None:
        try:
            self.replay(self._session.catalog.playback(self._history.record(entry.id)))
        except PLUGIN_ERRORS as error:
            self._open(Message(self._navigator, _("This round cannot be shown"), reason_of(error)))

    # The rest of the menu

    def settings(self, part: Game | Extension) -> None:
        section, check = self._session.preferences.section(part), self._session.create_default_files
        self._open(part_settings(self._navigator, part, section, on_leaving=check))

    def options(self) -> None:
        section, check = self._session.options, self._session.create_default_files
        self._open(launcher_settings(self._navigator, section, on_leaving=check))

    def controls(self, game: Game) -> None:
        extensions = self._session.catalog.extensions_of(game)
        self._open(Controls(self._navigator, game, extensions, self._session.preferences))

    def players(self) -> None:
        self._open(PlayerList(self._navigator, self._players))

    def problems(self) -> None:
        self._open(Problems(self._navigator, self._session.problems))
