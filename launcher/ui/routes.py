"""Opens each screen with what it shows. Only the routes and the App hold the whole session."""

import time
import traceback
from collections.abc import Collection
from functools import partial
from pathlib import Path

from launcher.contract.challenge import Challenge
from launcher.contract.errors import UserError
from launcher.contract.game import Extension, Game
from launcher.contract.mode import Level, Mode, players_in
from launcher.contract.translation import _
from launcher.host.board_titles import board_title, titled
from launcher.host.left_out import left_out, too_many_for
from launcher.host.live import LiveRound
from launcher.host.lobby import Lobby
from launcher.host.match_list import MatchList
from launcher.host.overview import Offer, Overview
from launcher.host.own_levels import OwnLevels
from launcher.host.progress import Progress, locking_warning
from launcher.host.session import Session
from launcher.host.sharing import without_paths
from launcher.host.terminal import complain, report
from launcher.loading.blame import PLUGIN_ERRORS, blame_round, reason_of
from launcher.loading.resolve import Request, playback_of
from launcher.loading.watchdog import watchdog
from launcher.rounds.faults import is_refusal
from launcher.rounds.playback import Playback
from launcher.rounds.round import Round
from launcher.rounds.spec import RoundSpec, fixed_settings
from launcher.storage.history.boards import Board
from launcher.storage.history.record_file import kind_of, read_challenge, read_record
from launcher.storage.history.rows import Entry
from launcher.ui.challenge_routes import ChallengeRoutes
from launcher.ui.hush import Hush
from launcher.ui.round_routes import RoundRoutes, seat_keys
from launcher.ui.screen import Navigator, Screen
from launcher.ui.screens.challenge import ChallengeScreen
from launcher.ui.screens.controls import Controls
from launcher.ui.screens.levels import Levels
from launcher.ui.screens.matches import Matches
from launcher.ui.screens.menu import Menu
from launcher.ui.screens.message import Message, tell_outcome
from launcher.ui.screens.players import PlayerList
from launcher.ui.screens.problems import Problems
from launcher.ui.screens.replay import Replay
from launcher.ui.screens.saves import Resuming, Saves
from launcher.ui.screens.scores import Scores
from launcher.ui.screens.seats import Seats
from launcher.ui.screens.settings import Settings, launcher_rows, part_rows


class Routes:
    def __init__(self, navigator: Navigator, session: Session, pads: Collection[str]) -> None:
        self._navigator, self._session, self._pads = navigator, session, pads
        self._open, self._history, self._players = navigator.open, session.history, session.players
        self.stores_rounds = True
        self._overview = Overview(session)
        self.menu = Menu(navigator, self._overview, self)

    # Rounds

    def play(self, game: Game, mode: Mode | None = None, level: Level | None = None) -> None:
        request = Request(game, mode, level.name if level else None)
        if players_in(game, mode)[1] > 1:
            self.choose_seats(game, request)
        else:
            self.start_or_say_why(game, request)

    def seats(self, game: Game, mode: Mode | None) -> None:
        self.choose_seats(game, Request(game, mode))

    def choose_seats(self, game: Game, request: Request | Challenge) -> None:
        def start() -> None:
            self._navigator.back()
            self.start_or_say_why(game, lobby)

        try:
            lobby = Lobby(self._session, request, self._pads)
        except UserError as error:
            self.tell(game, str(error))
            return
        lobby.recall()
        keys = partial(seat_keys, self._session, lobby.spec, lobby)
        takes_turns = self._overview.takes_turns(lobby.spec)
        self._open(Seats(self._navigator, lobby, keys, takes_turns, start))

    def start_or_say_why(
        self, game: Game, wanted: Request | Challenge | Lobby, waits: bool = False
    ) -> None:
        try:
            self.start(wanted, waits)
        except UserError as error:
            self.tell(game, str(error))

    def tell(self, part: Game | Extension, text: str) -> None:
        self._open(Message(self._navigator, part.translate(part.title), text))

    def levels(self, progress: Progress, dropped: Path | None = None) -> None:
        game, mode = progress.game, progress.mode
        if mode and mode.levels:
            picture = partial(self._overview.level_picture, game, mode)
            own, play = OwnLevels(self._session, progress), partial(self.play, game, mode)
            screen = Levels(self._navigator, progress, own, mode, play, picture)
            self._open(screen)
            if dropped:
                screen.drop(dropped)
        else:
            self.tell(game, _("This game takes no file."))

    def start(self, wanted: Request | Challenge | Lobby, waits: bool = False) -> None:
        """Start a first round, or the next one of a lobby."""
        lobby = wanted if isinstance(wanted, Lobby) else Lobby(self._session, wanted, self._pads)
        spec = lobby.next_spec() if lobby is wanted else lobby.spec
        try:
            with watchdog(self._session.catalog.found):
                live = LiveRound.begin(spec, self._players, self._history, self.stores_rounds)
            self._open(self._play_screen(live, lobby, waits))
        except PLUGIN_ERRORS as error:
            self.failure(error, spec)

    def go_on(self, game: Game, saves: list[Entry]) -> None:
        """With the saved round; or, if there are several, to their list."""
        if len(saves) == 1:
            self._open(self.resuming(saves[0]))
        else:
            self.saves(game)

    def saves(self, game: Game) -> None:
        title_of, player = partial(board_title, self._session.catalog), self._players.current
        self._open(Saves(self._navigator, self._history, game, player, title_of, self.resuming))

    def resuming(self, entry: Entry) -> Resuming:
        def play(round: Round) -> Screen:
            live = LiveRound.resume(round, entry, self._players, self._history)
            return self._play_screen(live, Lobby.of_resumed(self._session, round.spec, self._pads))

        return Resuming(self._navigator, self._history, self._session.catalog, entry, play)

    def _play_screen(self, live: LiveRound, lobby: Lobby, waits: bool = False) -> Screen:
        from launcher.ui.screens.play import Play  # the menu shows sooner without it

        if live.policy.follows_settings:
            self._overview.place.move(live.round.game, live.round.spec.mode)
            self._overview.place.store()
        links = RoundRoutes(self._navigator, self, self._session, live, lobby)
        screen, unfit = Play(self._navigator, live, links), too_many_for(live.round.spec.left_out)
        screen.remarks = left_out(self._session.catalog) + ([unfit] if unfit else [])
        if waits:
            screen.wait_for_start()
        return screen

    def failure(self, error: BaseException, spec: RoundSpec, hush: Hush | None = None) -> None:
        """Say why a round has ended or cannot start. The terminal gets the call stack too."""
        if is_refusal(error):
            complain(error)
            title, body = spec.game.translate(spec.game.title), str(error)
        elif failure := blame_round(error, spec, self._session.catalog):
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

    def open_only_game(self) -> None:
        """If there is just one, with nothing to choose: no mode, and no round to go on with."""
        games = self._overview.games()
        offers = self._overview.offers(games[0]) if len(games) == 1 else []
        if len(offers) == 1 and not offers[0].saves:
            request = Request(games[0], offers[0].mode)
            if offers[0].players[1] > 1:
                self.choose_seats(games[0], request)
            else:
                self.start_or_say_why(games[0], request, waits=True)

    # Files

    def challenge(self, challenge: Challenge) -> ChallengeScreen:
        routes = ChallengeRoutes(self._navigator, self, self._session, challenge)
        screen = routes.screen(self._overview)
        self._open(screen)
        return screen

    def open_file(self, file: Path) -> bool:
        """Whether it was meant to be a challenge or a record."""
        try:
            kind = kind_of(file)
            if kind == "record":
                with watchdog(self._session.catalog.found):
                    self.replay(playback_of(read_record(file), self._session.catalog))
            elif kind == "challenge":
                self.challenge(read_challenge(file))
            return bool(kind)
        except PLUGIN_ERRORS as error:
            self._open(Message(self._navigator, file.name, reason_of(error)))
            return True

    # Scores and replays

    def scores(self, game: Game, just_played: int | None = None) -> None:
        """Open the tables on that of the round just played."""
        board = self._history.board_of(just_played) if just_played else None
        self._open(self._scores(game, board, just_played))

    def scores_of(self, offer: Offer) -> None:
        """Open the tables on that of a mode in the menu."""
        screen = self._scores(offer.progress.game, offer.table, None)
        if offer.mode and screen.boards and not offer.table:
            remark = _("{mode} has no score yet. These are the game's other tables.")
            screen.remarks = [remark.format(mode=offer.mode.translate(offer.mode.title))]
        self._open(screen)

    def _scores(self, game: Game, first: Board | None, just_played: int | None) -> Scores:
        return Scores(
            self._navigator,
            self._history,
            game,
            first,
            just_played,
            titled=partial(titled, self._session.catalog),
            watch=self._watch,
            matches=partial(self.matches, game) if self._history.matches(game.name) else None,
            deletion_warning=partial(locking_warning, self._session),
        )

    def matches(self, game: Game) -> None:
        matches = MatchList(self._session.catalog, self._history, game.name)
        self._open(Matches(self._navigator, game.translate(game.title), matches, self._watch))

    def replay(self, playback: Playback) -> None:
        animations = self._session.options.values()["animations"]
        self._open(Replay(self._navigator, playback, animations, partial(self._export, playback)))

    def _export(self, playback: Playback) -> None:
        record = without_paths(playback.record, self._session.catalog)
        name = f"{record.game.name}-{time.strftime('%Y%m%d-%H%M%S')}"
        tell_outcome(
            self._navigator, _("Export"), partial(self._session.hand_out, name, record.encoded())
        )

    def _watch(self, entry: Entry) -> None:
        try:
            self.replay(playback_of(self._history.record(entry.id), self._session.catalog))
        except PLUGIN_ERRORS as error:
            self._open(Message(self._navigator, _("This round cannot be shown"), reason_of(error)))

    # The rest of the menu

    def settings(self, part: Game | Extension, mode: Mode | None = None, note: str = "") -> None:
        """With a mode, its own settings first, and none of those that it fixes."""
        parts, title = [*(mode.own_extensions if mode else []), part], part.translate(part.title)
        hidden: list[str] = []
        if isinstance(part, Game):
            level = Progress(self._session, part, mode).to_play()
            hidden = [f"{part.name}.enabled", *fixed_settings(part, mode, level)]
            title += f" · {mode.translate(mode.title)}" if mode else ""
        else:
            note = part.translate(part.description)
        section = self._session.preferences.section
        rows = [row for one in parts for row in part_rows(one, section(one), hidden)]
        self._open(Settings(self._navigator, title, note, rows, self._session.create_default_files))

    def options(self) -> None:
        rows = launcher_rows(self._navigator, self._session.options)
        self._open(Settings(self._navigator, "Borne", "", rows, self._session.create_default_files))

    def controls(self, game: Game) -> None:
        extensions = self._session.catalog.extensions_of(game)
        self._open(Controls(self._navigator, game, extensions, self._session.preferences))

    def players(self) -> None:
        self._open(PlayerList(self._navigator, self._players))

    def problems(self) -> None:
        self._open(Problems(self._navigator, self._session.problems))
