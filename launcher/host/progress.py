"""How far a player has got in a mode. It is worked out from their stored rounds."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from launcher.contract.game import Game
from launcher.contract.mode import Level, Mode
from launcher.contract.player import Player
from launcher.contract.translation import _
from launcher.host.session import Session
from launcher.host.variant import content_of, source_of, with_level
from launcher.loading.blame import PLUGIN_ERRORS, blame
from launcher.loading.modes import levels_of
from launcher.storage import folders
from launcher.storage.history.boards import CONTENT, LEVEL, MODE, Board
from launcher.storage.history.rows import Entry


class Progress:
    def __init__(self, session: Session, game: Game, mode: Mode | None, player: str = "") -> None:
        """By default, that of whoever is playing."""
        self._session, self.game, self.mode, self._chosen_player = session, game, mode, player
        self.plugin = session.catalog.plugin_of(mode or game)
        self.levels: Sequence[Level] = ()
        self._boards: dict[str, list[Board]] = {}  # by level, as it is today
        self._won: set[str] = set()  # as they are today
        self._wins = Counter[str]()  # by level, also from before it was edited
        self.refresh()

    def refresh(self) -> None:
        session, mode, trouble = self._session, self.mode, []
        if not (mode and mode.levels):
            return
        try:
            with session.hangs.guard(self.plugin, f"levels of {mode.name}"):
                self.levels = levels_of(mode, self.player())
        except PLUGIN_ERRORS as error:
            trouble = [str(blame(error, [self.plugin]))]
        session.notices.replace(("levels", mode.game, mode.name), trouble)
        self._boards, self._won, self._wins = {}, set(), Counter()
        self._content = cache(lambda name: content_of(self._by_name[name]))
        self._by_name = {level.name: level for level in self.levels if not level.problem}
        self._update_tables()
        for board in self._tables():
            rules = board.variant().rules
            name, wins = str(rules.get(LEVEL)), session.history.count_wins(board.id, self._name)
            self._wins[name] += wins
            if name in self._by_name and rules.get(CONTENT) == self._content(name):
                self._boards.setdefault(name, []).append(board)
                if wins:
                    self._won.add(name)

    def _tables(self) -> list[Board]:
        boards, name = self._session.history.boards(self.game.name), self.mode and self.mode.name
        return [board for board in boards if board.variant().rules.get(MODE) == name]

    def _update_tables(self) -> None:
        """A table follows its level to a new name or title."""
        for board in self._tables():
            variant = board.variant()
            level = self._level_with(str(variant.rules.get(LEVEL)), variant.rules.get(CONTENT))
            if level and (updated := with_level(variant, level)) != variant:
                self._session.history.move_table(board, updated)

    def _level_with(self, name: str, content: object) -> Level | None:
        """The level that had this name and content, unless it has been edited or deleted."""
        if level := self._by_name.get(name):
            # A table from before the level had a `content` knows it by its source.
            return level if content == self._content(name) or content == source_of(level) else None
        own = (level for level in self._by_name.values() if level.file)
        return next((level for level in own if self._content(level.name) == content), None)

    @property
    def _name(self) -> str:
        return self._chosen_player or self._session.players.current

    def player(self) -> Player:
        memory = self._session.roster.memory(self.game.name, self._name)
        return Player(self._name, folders.plugin_files(self.plugin.name), memory)

    def is_won(self, level: Level) -> bool:
        return level.name in self._won

    def is_open(self, level: Level) -> bool:
        return self._is_open_after(self._wins, level)

    def _is_open_after(self, wins: Counter[str], level: Level) -> bool:
        """A level that cannot be played does not bar the way."""
        if level.always_open or wins[level.name] or not (self.mode and self.mode.in_order):
            return True
        before = [other for other in self.levels[: self.levels.index(level)] if not other.problem]
        return not before or wins[before[-1].name] > 0

    def locked_without_a_win(self, name: str) -> list[Level]:
        """The levels that would close if the player had won this one once less."""
        fewer = self._wins - Counter([name])
        open_levels = filter(self.is_open, self.levels)
        return [level for level in open_levels if not self._is_open_after(fewer, level)]

    def named(self, name: str) -> Level | None:
        return next((level for level in self.levels if level.name == name), None)

    def to_play(self) -> Level | None:
        """The first that is not won yet."""
        playable = [level for level in self.levels if not level.problem] or self.levels
        return min(playable, key=self.is_won, default=None)

    def after(self, name: str) -> Level | None:
        level = self.named(name)
        later = self.levels[self.levels.index(level) + 1 :] if level else ()
        return next((level for level in later if not level.problem), None)

    def best(self, level: Level) -> str:
        """In the plainest of its tables where the player has a rank; "" if there is none."""
        for board in sorted(self._boards.get(level.name, []), key=lambda board: len(board.changed)):
            if entry := self._session.history.best(board.id, self._name):
                return board.format(entry.score)
        return ""


def locking_warning(session: Session, entry: Entry, board: Board) -> str:
    """A sentence that names the levels which deleting this score would lock, or ""."""
    rules, game = board.variant().rules, session.catalog.games.get(board.game)
    modes = session.catalog.modes_of(game) if game else []
    mode = next((mode for mode in modes if mode.name == rules.get(MODE)), None)
    if not (game and mode and entry.won):
        return ""
    locked = Progress(session, game, mode, entry.player).locked_without_a_win(str(rules.get(LEVEL)))
    titles = ", ".join(mode.translate(level.title) for level in locked)
    message = _("Without this win, {player} can no longer play: {levels}.")
    return message.format(player=entry.player, levels=titles) if locked else ""
