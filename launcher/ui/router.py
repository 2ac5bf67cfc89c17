"""Opens the screen that a destination names, and gives it what it needs of the session.

It knows the ways from the menu to a round, and leaves the other screens to `SideScreens`. Screens
are imported when they are first opened, so that the menu shows sooner.
"""

import traceback
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from launcher.contract.errors import UserError
from launcher.contract.game import Game
from launcher.contract.mode import players_in
from launcher.contract.record import Challenge
from launcher.contract.translation import _
from launcher.host.left_out import left_out, unfit_remark
from launcher.host.live import LiveRound
from launcher.host.lobby import Lobby
from launcher.host.overview import Overview
from launcher.host.plugin_paths import holds_code, request_for
from launcher.host.profile import UserProfile
from launcher.host.session import Session
from launcher.host.terminal import complain, report
from launcher.loading.blame import reason_of
from launcher.loading.guard import PluginFailed, guard
from launcher.loading.resolve import Request, playback_of, resolve
from launcher.rounds.spec import RoundSpec
from launcher.storage.history.record_file import kind_of, read_challenge, read_record
from launcher.ui import destinations
from launcher.ui.screens.dialogs.message import Message, showing_refusal, tell
from launcher.ui.screens.menu.menu import Menu
from launcher.ui.stack import Stack
from launcher.ui.toolkit.layout import Viewport
from launcher.ui.toolkit.screen import InputCooldown, Screen
from launcher.ui.toolkit.widgets import title_of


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
            case destinations.ToResumedRound(save, round):
                live = LiveRound.resume(round, save, session.players, session.history)
                lobby = Lobby.for_resumed_round(session, round.spec, stack.pads)
                stack.replace(self.play_screen(live, lobby))
            case destinations.ToDroppedFile(file) if holds_code(file):
                self._open_dropped_game(file)
            case destinations.ToDroppedFile(file):
                self._open_dropped_file(file)
            case _:
                from launcher.ui.side_screens import SideScreens

                SideScreens(stack, session, self._overview).open(destination)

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
            title, body = title_of(spec.game), str(error)
        else:
            for line in "".join(traceback.format_exception(error)).splitlines():
                complain(line)
            title = _("Borne has failed")
            body = _(
                "This is not the game's fault. A round that was in play is kept: see Continue."
            )
            body += f"\n\n{reason_of(error)}"
        self.stack.open(Message(self.stack, title, body, cooldown=cooldown))

    # What is dropped on the menu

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
                    self.go(destinations.ToReplay(playback_of(read_record(file), catalog)))
            elif kind == "challenge":
                self.go(destinations.ToChallenge(read_challenge(file)))
        except Exception as error:  # the file may come from anywhere
            tell(self.stack, file.name, reason_of(error))
            return
        if not kind and self.menu.card:
            self.menu.card.add_level(file)
