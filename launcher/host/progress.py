"""How far the current player has got in a mode. It is worked out from their stored rounds."""

from collections.abc import Sequence
from functools import cache

from launcher.contract.errors import UserError
from launcher.contract.game import Game
from launcher.contract.mode import Level, Mode
from launcher.contract.player import Player
from launcher.host.session import Session
from launcher.host.variant import content_of
from launcher.loading.blame import PLUGIN_ERRORS, blame
from launcher.loading.choosing import levels_of
from launcher.loading.watchdog import watchdog
from launcher.rounds.faults import is_refusal
from launcher.storage import folders
from launcher.storage.history.boards import CONTENT, LEVEL, MODE, Board


class Progress:
    def __init__(self, session: Session, game: Game, mode: Mode | None) -> None:
        self._session, self.game, self.mode = session, game, mode
        self._plugin = session.catalog.plugin_of(mode or game)
        self.levels: Sequence[Level] = ()
        self._boards: dict[str, list[Board]] = {}  # by level
        self._won: set[str] = set()  # as they are today
        self._passed: set[str] = set()  # also those that have been edited since
        self.refresh()

    def refresh(self) -> None:
        session, mode, trouble = self._session, self.mode, []
        if not (mode and mode.levels):
            return
        try:
            with session.hangs.guard(self._plugin, f"levels of {mode.name}"):
                self.levels = levels_of(mode, self._player())
        except PLUGIN_ERRORS as error:
            trouble = [str(blame(error, [self._plugin]))]
        session.notices.replace(("levels", mode.game, mode.name), trouble)
        self._boards, self._won, self._passed = {}, set(), set()
        contents = cache(lambda name: (level := self.named(name)) and content_of(level))
        for board in session.history.boards(mode.game):
            rules = board.variant().rules
            if rules.get(MODE) != mode.name:
                continue
            name = str(rules.get(LEVEL))
            won = {name} if session.history.has_won(board.id, session.players.current) else set()
            self._passed |= won
            if rules.get(CONTENT) == contents(name):
                self._boards.setdefault(name, []).append(board)
                self._won |= won

    def _player(self) -> Player:
        name = self._session.players.current
        memory = self._session.roster.memory(self.game.name, name)
        return Player(name, folders.plugin_files(self._plugin.name), memory)

    def is_won(self, level: Level) -> bool:
        return level.name in self._won

    def is_open(self, level: Level) -> bool:
        """One that cannot be played does not bar the way."""
        before = [one for one in self.levels[: self.levels.index(level)] if not one.problem]
        is_barred = (
            self.mode and self.mode.in_order and before and before[-1].name not in self._passed
        )
        return level.always_open or level.name in self._passed or not is_barred

    def named(self, name: str) -> Level | None:
        return next((level for level in self.levels if level.name == name), None)

    def to_play(self) -> Level | None:
        """The first that is not won yet."""
        playable = [level for level in self.levels if not level.problem] or self.levels
        return min(playable, key=self.is_won, default=None)

    def after(self, name: str) -> Level | None:
        level = self.named(name)
        later = self.levels[self.levels.index(level) + 1 :] if level else ()
        return next((one for one in later if not one.problem), None)

    def best(self, level: Level) -> str:
        """In the plainest of its tables where the player has a rank; "" if there is none."""
        for board in sorted(self._boards.get(level.name, []), key=lambda one: len(one.changed)):
            if entry := self._session.history.best(board.id, self._session.players.current):
                return board.format(entry.score)
        return ""

    def add(self, name: str, data: bytes) -> str:
        """A level of the player's own. Gives its name."""
        try:
            with watchdog([self._plugin]):
                add = self.mode.add_level if self.mode else None
                added = str(add(self._player(), name, data)) if add else ""
        except PLUGIN_ERRORS as error:
            reason = error if is_refusal(error) else blame(error, [self._plugin])
            raise UserError(str(reason)) from None
        self.refresh()
        return added
