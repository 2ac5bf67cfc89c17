"""Where each player left the menu: on which game, and each game on which mode."""

from typing import Any

import msgspec

from launcher.contract.game import Game
from launcher.contract.mode import Mode
from launcher.host.session import Session

MEMORY = "--menu"  # in place of a game's name


class MenuPlace:
    def __init__(self, session: Session) -> None:
        self._session, self.player = session, session.players.current
        self._place: dict[str, Any] = session.roster.memory(MEMORY, self.player) or {}
        self._stored = dict(self._place)

    @property
    def game(self) -> str:
        return str(self._place.get(MEMORY, ""))

    def mode(self, game: Game) -> Mode | None:
        """A settings file that has since been made to name another mode has the last word."""
        default = self._session.preferences.default_mode(game)
        for mode in self._session.catalog.modes_of(game):
            if default and self._place.get(game.name) == [mode.name, default.name]:
                return mode
        return default

    def move(self, game: Game, mode: Mode | None = None) -> None:
        self._place[MEMORY] = game.name
        if mode and (default := self._session.preferences.default_mode(game)):
            self._place[game.name] = [mode.name, default.name]

    def store(self) -> None:
        if self._place != self._stored:
            self._stored = dict(self._place)
            self._session.roster.remember(MEMORY, self.player, msgspec.json.encode(self._place))
