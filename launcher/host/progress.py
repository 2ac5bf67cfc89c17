"""How far a player has got in a mode. It is worked out from their stored rounds."""

from collections import Counter
from collections.abc import Sequence

from launcher.contract.game import Game
from launcher.contract.mode import Level, Mode
from launcher.contract.model import Ranking
from launcher.contract.player import Player
from launcher.contract.translation import _
from launcher.host.session import Session
from launcher.host.table_keys import content_of, source_of, with_level
from launcher.host.table_titles import key_shown_today
from launcher.loading.guard import PluginFailed
from launcher.loading.modes import levels_of
from launcher.storage import folders
from launcher.storage.history.rows import RoundEntry
from launcher.storage.history.score_tables import ScoreTable

MOST_STARS = 3  # of one level


def stars_for(level: Level, score: int, lowest_wins: bool) -> int:
    """Count the stars that a win with this score gives. A level may have none to give."""
    reached = [score <= needed if lowest_wins else score >= needed for needed in level.stars]
    return 1 + sum(reached) if level.stars else 0


def next_star(level: Level, count: int, ranking: Ranking) -> str:
    """Say what one more star needs, for a player who has so many. Gives "" if there is no more."""
    if not level.stars or count == MOST_STARS:
        return ""
    if count == 0:
        return _("A win gives the first star")
    needed = sorted(level.stars, reverse=ranking.lowest_wins)[count - 1]
    words = _("Next star: {score} or less") if ranking.lowest_wins else _("Next star: {score}")
    return words.format(score=ranking.format(needed))


class Progress:
    """The levels of a mode: which ones a player has won, and which are open to them."""

    def __init__(self, session: Session, game: Game, mode: Mode | None, player: str = "") -> None:
        """Read a player's progress. Without a `player`, it follows whoever is playing."""
        self._session, self.game, self.mode, self._chosen_player = session, game, mode, player
        self.plugin = session.catalog.plugin_of(mode or game)
        self.levels: Sequence[Level] = ()
        # All of these go by the levels' names.
        self._playable: dict[str, Level] = {}
        self._digests: dict[str, str] = {}  # of their content, as far as any has been needed
        self._level_tables: dict[str, list[ScoreTable]] = {}  # of each level as it is today
        self._stars: dict[str, int] = {}  # of each level that is won as it is today
        self._wins = Counter[str]()  # also from before a level was edited
        self.refresh()

    def refresh(self) -> None:
        """List the levels again, and count the player's wins."""
        if not (self.mode and self.mode.levels):
            return
        self._list_levels(self.mode)
        self._update_tables(self.mode)
        self._level_tables, self._stars, self._wins = {}, {}, Counter()
        for table in self._tables_of(self.mode):
            name = str(table.key.level)
            scores = self._session.history.winning_scores(table.id, self._player_name)
            self._wins[name] += len(scores)
            if name in self._playable and table.key.content_digest == self._digest_of(name):
                self._level_tables.setdefault(name, []).append(table)
                for score in scores:
                    stars = stars_for(self._playable[name], score, table.lowest_wins)
                    self._stars[name] = max(stars, self._stars.get(name, 0))

    def _list_levels(self, mode: Mode) -> None:
        session, trouble = self._session, []
        try:
            with session.hangs.startup_task(self.plugin, f"levels of {mode.name}"):
                self.levels = levels_of(mode, self.player())
        except PluginFailed as error:
            trouble = [str(error.failure)]
        session.notices.replace(("levels", mode.game, mode.name), trouble)
        self._playable = {level.name: level for level in self.levels if not level.problem}
        self._digests = {}

    def _digest_of(self, name: str) -> str:
        """Give the digest of a level's content. It is worked out once, since it may read a file."""
        if name not in self._digests:
            self._digests[name] = content_of(self._playable[name])
        return self._digests[name]

    def _tables_of(self, mode: Mode) -> list[ScoreTable]:
        tables = self._session.history.tables(self.game.name)
        return [table for table in tables if table.key.mode == mode.name]

    def _update_tables(self, mode: Mode) -> None:
        """Make each score table follow its level to a new name or title."""
        for table in self._tables_of(mode):
            key = table.key
            level = self._level_with(str(key.level), key.content_digest)
            if level and (updated := with_level(key, level)) != key:
                self._session.history.move_table(table, updated)

    def _level_with(self, name: str, digest: str | None) -> Level | None:
        """Find the level that had this name and content, unless it has been edited or deleted."""
        if level := self._playable.get(name):
            # A table from before the level had a `content` knows it by its source.
            is_unedited = digest == self._digest_of(name) or digest == source_of(level)
            return level if is_unedited else None
        for level in self._playable.values():
            if level.file and self._digest_of(level.name) == digest:  # its file has been renamed
                return level
        return None

    @property
    def _player_name(self) -> str:
        return self._chosen_player or self._session.players.current

    def player(self) -> Player:
        memory = self._session.roster.memory(self.game.name, self._player_name)
        return Player(self._player_name, folders.plugin_files(self.plugin.name), memory)

    def is_won(self, level: Level) -> bool:
        return level.name in self._stars

    def is_open(self, level: Level) -> bool:
        return self._is_open_after(self._wins, level)

    def _is_open_after(self, wins: Counter[str], level: Level) -> bool:
        """Whether these wins open a level. One that cannot be played does not bar the way."""
        if not (self.mode and self.mode.in_order) or level.always_open or wins[level.name]:
            return True
        before = [other for other in self.levels[: self.levels.index(level)] if not other.problem]
        reach = 1 + self.mode.skips
        return len(before) < reach or any(wins[other.name] for other in before[-reach:])

    def locked_without_a_win(self, name: str) -> list[Level]:
        """List the levels that would close if the player had won this one once less."""
        fewer = self._wins - Counter([name])
        open_levels = filter(self.is_open, self.levels)
        return [level for level in open_levels if not self._is_open_after(fewer, level)]

    def named(self, name: str) -> Level | None:
        return next((level for level in self.levels if level.name == name), None)

    def to_play(self) -> Level | None:
        """Give the first level that is not won yet, or the first of all once they all are.

        Those that the player has skipped come last.
        """
        playable = [level for level in self.levels if not level.problem] or self.levels
        return min(playable, key=self._lateness, default=None)

    def _lateness(self, level: Level) -> tuple[bool, bool]:
        is_won = self.is_won(level)
        return is_won, not is_won and self._is_skipped(level)

    def _is_skipped(self, level: Level) -> bool:
        if not (self.mode and self.mode.skips) or level.always_open:
            return False
        later = self.levels[self.levels.index(level) + 1 :]
        return any(self.is_won(other) and not other.always_open for other in later)

    def after(self, name: str) -> Level | None:
        """Give the next level that can be played."""
        level = self.named(name)
        later = self.levels[self.levels.index(level) + 1 :] if level else ()
        return next((level for level in later if not level.problem), None)

    def best(self, level: Level) -> str:
        """Give the player's best score, in the plainest table where they have a rank, or ""."""
        tables = self._level_tables.get(level.name, [])
        for table in sorted(tables, key=self._count_differences):
            if entry := self._session.history.best(table.id, self._player_name):
                return table.format(entry.score)
        return ""

    def _count_differences(self, table: ScoreTable) -> int:
        return len(key_shown_today(self._session.catalog, table).stored_variant())

    def stars(self, level: Level) -> int:
        """Count the stars of the player's best win, whatever its settings."""
        return self._stars.get(level.name, 0)

    def next_star(self, level: Level) -> str:
        """Say what the player's next star in a level needs, or give ""."""
        tables = self._level_tables.get(level.name)
        last = tables[-1] if tables else None
        ranking = Ranking(unit=last.unit, lowest_wins=last.lowest_wins) if last else Ranking()
        return next_star(level, self.stars(level), ranking)

    @property
    def star_count(self) -> int:
        return sum(self._stars.values())


def locking_warning(session: Session, entry: RoundEntry, table: ScoreTable) -> str:
    """Give a sentence that names the levels which deleting this score would lock, or ""."""
    game = session.catalog.games.get(table.game)
    modes = session.catalog.modes_of(game) if game else []
    mode = next((mode for mode in modes if mode.name == table.key.mode), None)
    if not (game and mode and entry.won):
        return ""
    progress = Progress(session, game, mode, entry.player)
    locked = progress.locked_without_a_win(str(table.key.level))
    titles = ", ".join(mode.translate(level.title) for level in locked)
    message = _("Without this win, {player} can no longer play: {levels}.")
    return message.format(player=entry.player, levels=titles) if locked else ""
