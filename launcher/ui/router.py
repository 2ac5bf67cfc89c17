"""Opens the screen that a destination names, and gives it what it needs of the session.

Screens are imported when they are first opened, so that the menu shows sooner.
"""

import time
import traceback
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, assert_never

from launcher.contract.errors import UserError
from launcher.contract.game import Extension, Game
from launcher.contract.mode import Level, Mode, players_in
from launcher.contract.record import Challenge
from launcher.contract.translation import _
from launcher.host import challenges
from launcher.host.left_out import left_out, unfit_remark
from launcher.host.live import LiveRound
from launcher.host.lobby import Lobby
from launcher.host.match_list import MatchList
from launcher.host.mode_settings import open_settings
from launcher.host.overview import Offer, Overview
from launcher.host.own_levels import OwnLevels
from launcher.host.plugin_paths import holds_code, request_for
from launcher.host.profile import UserProfile
from launcher.host.progress import Progress, locking_warning
from launcher.host.session import Session
from launcher.host.sharing import without_paths
from launcher.host.table_titles import table_title, table_titles
from launcher.host.terminal import complain, report
from launcher.loading.blame import reason_of
from launcher.loading.guard import PluginFailed, guard
from launcher.loading.resolve import Request, playback_of, resolve
from launcher.rounds.playback import Playback
from launcher.rounds.round import Round
from launcher.rounds.spec import RoundSpec
from launcher.storage.history.record_file import kind_of, read_challenge, read_record
from launcher.storage.history.rows import RoundEntry
from launcher.storage.history.score_tables import ScoreTable
from launcher.ui import destinations
from launcher.ui.screens.dialogs.message import Message, showing_refusal, tell, tell_outcome
from launcher.ui.screens.dialogs.text_entry import TextEntry
from launcher.ui.screens.menu.menu import Menu, Problems
from launcher.ui.stack import Stack
from launcher.ui.toolkit.layout import Viewport
from launcher.ui.toolkit.screen import InputCooldown, Screen

if TYPE_CHECKING:
    from launcher.ui.screens.scores.scores import Scores


class Router:
    """Turns destinations into screens, on a stack that starts with the menu."""

    def __init__(self, session: Session, viewport: Viewport, quit: Callable[[], None]) -> None:
        self._session, self._overview = session, Overview(session, viewport.touch)
        self.saves_rounds = True  # `play --watch` saves none
        self.stack = Stack(viewport, self.go, quit)
        self.stack.open(self.first_screen())

    @cached_property
    def menu(self) -> Menu:
        return Menu(self.stack, self._overview)

    def first_screen(self) -> Screen:
        """Give the screen that lies under all the others."""
        return self.menu

    def go(self, destination: destinations.Destination) -> None:
        """Open the screen for a destination, or a message that says why it cannot be opened."""
        from launcher.ui.screens.menu.looks import Looks
        from launcher.ui.screens.menu.players import PlayerList
        from launcher.ui.screens.menu.saves import Resuming, Saves
        from launcher.ui.screens.round.seats import Seats
        from launcher.ui.screens.scores.matches import Matches
        from launcher.ui.screens.settings.controls import Controls
        from launcher.ui.screens.settings.options import Options

        stack, session = self.stack, self._session
        match destination:
            case destinations.ToGame(game, mode, level, waits):
                request = Request(game, mode, level.name if level else None)
                if players_in(game, mode)[1] > 1:
                    self._open_seats(game, request)
                else:
                    self._open_first_round(game, request, waits)
            case destinations.ToSeats(game, wanted):
                self._open_seats(game, wanted)
            case destinations.ToFirstRound(game, wanted, waits):
                self._open_first_round(game, wanted, waits)
            case destinations.ToNextRound(lobby):
                with showing_refusal(self.stack, lobby.spec.game):
                    lobby.describe_next_round()
                    self.start_round(lobby)

            case destinations.ToSaves(game):
                title_of = partial(table_title, session.catalog)
                stack.open(Saves(stack, session.history, game, session.players.current, title_of))
            case destinations.ToSavedRound(save):
                stack.open(Resuming(stack, session.history, session.catalog, save))
            case destinations.ToResumedRound(save, round):
                live = LiveRound.resume(round, save, session.players, session.history)
                lobby = Lobby.for_resumed_round(session, round.spec, stack.pads)
                stack.replace(self.play_screen(live, lobby))

            case destinations.ToChallenge(challenge, has_way_back):
                self._open_challenge(challenge, has_way_back)
            case destinations.ToNewChallenge(round):
                self._open_new_challenge(round)
            case destinations.ToDroppedFile(file) if holds_code(file):
                self._open_dropped_game(file)
            case destinations.ToDroppedFile(file):
                self._open_dropped_file(file)
            case destinations.ToLevels(progress, file_to_add):
                self._open_levels(progress, file_to_add)
            case destinations.ToLooks(game):
                picture_of = partial(self._overview.look_picture, game)
                stack.open(Looks(stack, self._overview.wardrobe(game), picture_of))

            case destinations.ToScoresOfRound(game, number):
                table = session.history.table_of(number) if number else None
                stack.open(self._scores_screen(game, table, number))
            case destinations.ToScoresOfMode(offer):
                self._open_scores_of_mode(offer)
            case destinations.ToMatches(game):
                matches = MatchList(session.catalog, session.history, game.name)
                stack.open(Matches(stack, game.translate(game.title), matches))
            case destinations.ToReplay(playback):
                self._open_replay(playback)
            case destinations.ToStoredReplay(entry):
                self._open_stored_replay(entry)

            case destinations.ToSettings(part, mode, note, level, player):
                self._open_settings(part, mode, note, level, player)
            case destinations.ToOptions():
                stack.open(Options(stack, session.options, session.create_default_files))
            case destinations.ToControls(game, player):
                extensions = session.catalog.extensions_of(game)
                stack.open(Controls(stack, game, extensions, session.preferences, player))
            case destinations.ToDevices(lobby, takes_turns):
                lobby.devices.deal_afresh()
                stack.open(Seats(stack, lobby, takes_turns, is_under_way=True))
            case destinations.ToPlayers():
                stack.open(PlayerList(stack, session.players))
            case destinations.ToHandOver(next_round):
                player_list = PlayerList(stack, session.players, next_round)
                stack.open(player_list)
                if session.players.next() is None:  # there is nobody else to choose yet
                    player_list.add()
            case destinations.ToProblems():
                stack.open(Problems(stack, session.problems))
            case _:
                assert_never(destination)

    def open_only_game(self) -> None:
        """Skip the menu if it offers no choice: one game, one mode, and no saved round."""
        games = self._overview.games()
        offers = self._overview.offers(games[0]) if len(games) == 1 else []
        if len(offers) == 1 and not offers[0].saves:
            self.go(destinations.ToGame(games[0], offers[0].mode, waits=True))

    def open_request(self, request: Request) -> None:
        """Open a round, or first its seats if several can play and the request names nobody.

        Raises UserError if there can be no such round.
        """
        spec = resolve(request, UserProfile(self._session))
        self.menu.choose(spec.game.name, spec.mode)
        _fewest, most = spec.players
        if most > 1 and not request.seats:
            self.go(destinations.ToSeats(spec.game, request))
        else:
            self.go(destinations.ToFirstRound(spec.game, request))

    # Rounds

    def _open_seats(self, game: Game, request: Request | Challenge) -> None:
        from launcher.ui.screens.round.seats import Seats

        with showing_refusal(self.stack, game):
            lobby = Lobby.for_request(self._session, request, self.stack.pads)
            lobby.recall_seats()
            self.stack.open(Seats(self.stack, lobby, self._overview.takes_turns(lobby.spec)))

    def _open_first_round(self, game: Game, request: Request | Challenge, waits: bool) -> None:
        with showing_refusal(self.stack, game):
            self.start_round(Lobby.for_request(self._session, request, self.stack.pads), waits)

    def start_round(self, lobby: Lobby, waits: bool = False) -> None:
        """Start the round that a lobby describes, or show what has failed."""
        session, spec = self._session, lobby.spec
        if reason := lobby.why_crowded():
            tell(self.stack, spec.game, reason)
            return
        try:
            with guard(session.catalog.plugins_of(spec)):
                live = LiveRound.begin(spec, session.players, session.history, self.saves_rounds)
                self.stack.open(self.play_screen(live, lobby, waits))
        except Exception as error:
            self.show_failure(error, spec)

    def play_screen(self, live: LiveRound, lobby: Lobby, waits: bool = False) -> Screen:
        """Make the screen of a round that has begun, and move the menu to its game and mode."""
        from launcher.ui.screens.round.play import Play

        spec = live.round.spec
        if live.policy.follows_settings:
            self._overview.place.move(spec.game, spec.mode)
            self._overview.place.store()
        screen = Play(self.stack, live, lobby, self._has_animations, waits)
        remarks = [*left_out(self._session.catalog), unfit_remark(spec.left_out), live.warning]
        screen.remarks = [remark for remark in remarks if remark]
        return screen

    def _has_animations(self) -> bool:
        return bool(self._session.options.values()["animations"])

    def show_failure(
        self, error: Exception, spec: RoundSpec, cooldown: InputCooldown | None = None
    ) -> None:
        """Say why a round has ended or cannot start. The terminal gets the call stack too."""
        if isinstance(error, PluginFailed):
            failure = error.failure
            report(failure)
            title = _("The plugin “{name}” has failed")
            culprit = self._session.catalog.plugins.get(failure.plugin)
            if culprit and culprit.is_script:  # its author may never have heard of plugins
                title = _("The program “{name}” has stopped")
            title = title.format(name=failure.plugin)
            body = f"{failure.reason}\n\n{failure.place}"
        elif isinstance(error, UserError):
            complain(error)
            title, body = spec.game.translate(spec.game.title), str(error)
        else:
            for line in "".join(traceback.format_exception(error)).splitlines():
                complain(line)
            title = _("Borne has failed")
            body = _(
                "This is not the game's fault. A round that was in play is kept: see Continue."
            )
            body += f"\n\n{reason_of(error)}"
        self.stack.open(Message(self.stack, title, body, cooldown=cooldown))

    # Challenges and files

    def _open_challenge(self, challenge: Challenge, has_way_back: bool = True) -> None:
        from launcher.ui.screens.menu.challenge import ChallengeScreen

        stack, players = self.stack, self._session.players
        attempts = challenges.Attempts(self._session, challenge)
        picture = self._overview.first_frame(attempts.spec)
        stack.open(ChallengeScreen(stack, attempts, players, picture, has_way_back))

    def _open_new_challenge(self, round: Round) -> None:
        stack, session = self.stack, self._session

        def accept(title: str) -> None:
            challenge = challenges.challenge_of_round(session, round, title)
            stack.back()
            tell_outcome(stack, challenge.title, partial(write, challenge))

        def write(challenge: Challenge) -> str:
            outcome = session.hand_out(challenge.title, challenges.encoded(challenge))
            if challenges.is_same_start(session.catalog, challenge, round):
                return outcome
            remark = _("It starts as for a new player, and so not quite like your round.")
            return f"{outcome}\n\n{remark}"

        question = _("The challenge's title")
        hint = _("Whoever opens its file plays this very round.")
        stack.open(TextEntry(stack, question, challenges.usual_title(round.spec), accept, hint))

    def _open_dropped_game(self, path: Path) -> None:
        """Load a plugin from where it lies, and play it. Nothing is copied."""
        session = self._session
        try:
            if self.stack.viewport.kind == "page":
                raise UserError(_("A page plays only its own games. Drop this on Borne's window."))
            source = session.open_path(path, alone=True)
            session.create_default_files()
            self.menu.come_back()
            self.open_request(request_for(source, session.catalog, Request("")))
        except (UserError, OSError) as error:
            tell(self.stack, path.name, str(error))

    def _open_dropped_file(self, file: Path) -> None:
        catalog = self._session.catalog
        try:
            kind = kind_of(file)
            if kind == "record":
                with guard(catalog.found):
                    self._open_replay(playback_of(read_record(file), catalog))
            elif kind == "challenge":
                self._open_challenge(read_challenge(file))
        except Exception as error:  # the file may come from anywhere
            tell(self.stack, file.name, reason_of(error))
            return
        if not kind and self.menu.card:
            self.menu.card.add_level(file)

    def _open_levels(self, progress: Progress, file_to_add: Path | None) -> None:
        from launcher.ui.screens.menu.levels import Levels

        game, mode = progress.game, progress.mode
        if not (mode and mode.levels):
            tell(self.stack, game, _("This game takes no file."))
            return
        picture_of = partial(self._overview.level_picture, game, mode)
        screen = Levels(self.stack, progress, OwnLevels(self._session, progress), mode, picture_of)
        self.stack.open(screen)
        if file_to_add:
            screen.drop(file_to_add)

    # Finished rounds

    def _open_scores_of_mode(self, offer: Offer) -> None:
        screen = self._scores_screen(offer.progress.game, offer.table, None)
        if offer.mode and screen.tables and not offer.table:
            remark = _("{mode} has no score yet. These are the game's other tables.")
            screen.remarks = [remark.format(mode=offer.mode.translate(offer.mode.title))]
        self.stack.open(screen)

    def _scores_screen(
        self, game: Game, first_table: ScoreTable | None, just_played: int | None
    ) -> "Scores":
        from launcher.ui.screens.scores.scores import Scores

        return Scores(
            self.stack,
            self._session.history,
            game,
            first_table,
            just_played,
            titles_of=partial(table_titles, self._session.catalog),
            deletion_warning=partial(locking_warning, self._session),
        )

    def _open_replay(self, playback: Playback) -> None:
        from launcher.ui.screens.scores.replay import Replay

        def export() -> str:
            record = without_paths(playback.record, self._session.catalog)
            name = f"{record.game.name}-{time.strftime('%Y%m%d-%H%M%S')}"
            return self._session.hand_out(name, record.encoded())

        self.stack.open(Replay(self.stack, playback, self._has_animations(), export))

    def _open_stored_replay(self, entry: RoundEntry) -> None:
        catalog = self._session.catalog
        try:
            with guard(catalog.found):
                self._open_replay(playback_of(self._session.history.record(entry.id), catalog))
        except Exception as error:
            tell(self.stack, _("This round cannot be shown"), reason_of(error))

    # Settings

    def _open_settings(
        self, part: Game | Extension, mode: Mode | None, note: str, level: Level | None, player: str
    ) -> None:
        from launcher.ui.screens.settings.setting_rows import plugin_rows
        from launcher.ui.screens.settings.settings import Settings

        session, title = self._session, part.translate(part.title)
        if isinstance(part, Game):
            level = level or Progress(session, part, mode).to_play()
            settings = open_settings(part, mode, level)
            title += f" · {mode.translate(mode.title)}" if mode else ""
        else:
            settings = [(part, name) for name in session.preferences.section(part).fields]
            note = part.translate(part.description)
        rows = plugin_rows(settings, session.preferences, player)
        self.stack.open(Settings(self.stack, title, note, rows, session.create_default_files))
