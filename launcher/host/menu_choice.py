"""Where a player has left the menu."""

from typing import Any

from launcher.contract.game import Game
from launcher.contract.mode import Mode
from launcher.host.session import Session

MENU_MEMORY = "--menu"  # stands for a game's name in a player's memory


class MenuChoice:
    """Where a player left the menu: on which game, and each game on which mode."""

    def __init__(self, session: Session) -> None:
        self._session, self.player = session, session.players.current
        self._choices: dict[str, Any] = session.roster.memory(MENU_MEMORY, self.player) or {}
        self._stored = dict(self._choices)

    @property
    def game(self) -> str:
        return str(self._choices.get(MENU_MEMORY, ""))

    def mode(self, game: Game) -> Mode | None:
        """Give the mode that was left, unless the settings file has since named another one.

        A new player gets the mode for beginners, unless that file names one.
        """
        default = self._session.preferences.default_mode(game)
        modes = self._session.catalog.modes_of(game)
        for mode in modes:
            if default and self._choices.get(game.name) == [mode.name, default.name]:
                return mode
        for mode in modes:
            if mode.for_beginners and default is modes[0] and self._is_new_to(game):
                return mode
        return default

    def _is_new_to(self, game: Game) -> bool:
        return not self._session.history.has_played(game.name, self.player)

    def move(self, game: Game, mode: Mode | None = None) -> None:
        """Note a game and a mode. `store` then keeps them for the next start."""
        self._choices[MENU_MEMORY] = game.name
        if mode and (default := self._session.preferences.default_mode(game)):
            self._choices[game.name] = [mode.name, default.name]

    def store(self) -> None:
        if self._choices != self._stored:
            self._stored = dict(self._choices)
            self._session.roster.remember(MENU_MEMORY, self.player, self._choices)
