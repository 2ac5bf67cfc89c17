"""The user's own choices, which complete a request for a round."""

from collections.abc import Mapping
from pathlib import Path

from launcher.contract.game import Extension, Game
from launcher.contract.mode import Level, Mode
from launcher.host.own_levels import OwnLevels
from launcher.host.progress import Progress
from launcher.host.session import Session
from launcher.loading.modes import level_named
from launcher.loading.resolve import Profile


class UserProfile(Profile):
    """The settings, switches and progress of whoever is playing when it is made."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.catalog, session.players.spelling(session.players.current))
        self._session = session
        self._own_levels: OwnLevels | None = None  # kept, since the round may need its files

    def enabled_extensions(self, game: Game) -> list[Extension]:
        return list(filter(self._session.preferences.enabled, self.catalog.extensions_of(game)))

    def settings(self, part: Game | Extension, player: str) -> Mapping[str, object]:
        return self._session.preferences.settings(part, player)

    def level(self, game: Game, mode: Mode | None, wanted: str | int | Path | None) -> Level | None:
        """Find the level that is wanted, or else the first not won. A file is read afresh."""
        progress = Progress(self._session, game, mode)
        if wanted is None:
            return progress.to_play()
        if not isinstance(wanted, Path):
            return level_named(progress.levels, wanted)
        if not (mode and mode.add_level):  # a file that happens to have a level's name
            return level_named(progress.levels, str(wanted))
        self._own_levels = OwnLevels(self._session, progress)
        return self._own_levels.from_command_line(str(wanted))
