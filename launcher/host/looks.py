"""The looks of a game that a player has earned with stars, and the one that they have chosen."""

from functools import cached_property

from launcher.contract.game import Game, Look
from launcher.host.progress import Progress
from launcher.host.session import Session

LOOKS_MEMORY = "--looks"  # stands for a game's name in a player's memory


class Wardrobe:
    """One player's looks in one game."""

    def __init__(self, session: Session, game: Game, player: str) -> None:
        self._session, self.game, self.player = session, game, player

    @cached_property
    def stars(self) -> int:
        """The player's stars, in all the modes of the game."""
        session, game = self._session, self.game
        modes = session.catalog.modes_of(game)
        return sum(Progress(session, game, mode, self.player).star_count for mode in modes)

    def has_earned(self, look: Look) -> bool:
        """Whether a look can be chosen. The chosen one stays, even if its stars are deleted."""
        return look.name == self.chosen or look.stars <= self.stars

    def earned_with(self, more: int) -> list[Look]:
        """List the looks that so many more stars would earn."""
        return [look for look in self.game.looks if self.stars < look.stars <= self.stars + more]

    @property
    def chosen(self) -> str:
        """The name of the chosen look, by default the first, or "" in a game that has none."""
        names = [look.name for look in self.game.looks]
        if not names:
            return ""
        memory = self._session.roster.memory(LOOKS_MEMORY, self.player) or {}
        name = memory.get(self.game.name, "")
        return str(name) if name in names else names[0]

    def choose(self, look: Look) -> None:
        self._session.roster.remember(LOOKS_MEMORY, self.player, {self.game.name: look.name})
