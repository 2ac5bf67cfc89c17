"""The host chooses what to play: a game, then a mode and a level if it has some."""

from collections.abc import Callable
from functools import partial

from launcher.contract.game import Game
from launcher.contract.mode import Mode
from launcher.host.progress import Progress
from launcher.host.session import Session
from launcher.loading.resolve import Request
from launcher.room.screens.lists import ChoiceList
from launcher.room.translation import _
from launcher.ui.screens.dialogs.choices import Choice
from launcher.ui.toolkit.screen import Navigator


class GameChooser:
    """Opens one list after another, and hands the request to `accept`."""

    def __init__(
        self, navigator: Navigator, session: Session, accept: Callable[[Request], None]
    ) -> None:
        self._navigator, self._session, self._accept = navigator, session, accept

    def ask_for_game(self) -> None:
        games = filter(self._session.preferences.enabled, self._session.catalog.games.values())
        choices = [
            Choice(game.name, game.translate(game.title), partial(self._ask_for_mode, game))
            for game in games
        ]
        self._navigator.open(ChoiceList(self._navigator, _("Choose a game"), choices))

    def _ask_for_mode(self, game: Game) -> None:
        choices = [
            Choice(mode.name, mode.translate(mode.title), partial(self._ask_for_level, game, mode))
            for mode in self._session.catalog.modes_of(game)
        ]
        self._ask(game.translate(game.title), choices, Request(game))

    def _ask_for_level(self, game: Game, mode: Mode) -> None:
        choices = [
            Choice(
                level.name,
                mode.translate(level.title),
                partial(self._accept, Request(game, mode, level.name)),
            )
            for level in Progress(self._session, game, mode).levels
            if not level.problem
        ]
        self._ask(mode.translate(mode.title), choices, Request(game, mode))

    def _ask(self, title: str, choices: list[Choice], otherwise: Request) -> None:
        """Open a list, unless it would leave nothing to choose."""
        if len(choices) > 1:
            self._navigator.open(ChoiceList(self._navigator, title, choices))
        elif choices:
            choices[0].press()
        else:
            self._accept(otherwise)
