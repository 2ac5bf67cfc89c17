"""Who is playing; and renaming or removing a player, with all that is kept of them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from launcher.contract.errors import UserError, unknown
from launcher.contract.game import Game
from launcher.contract.player import DEFAULT_NAME, Player, clean_name, name_key
from launcher.contract.translation import _, labelled
from launcher.host.preferences import Section
from launcher.loading.blame import PLUGIN_ERRORS, blame
from launcher.loading.catalog import Catalog
from launcher.loading.watchdog import watchdog
from launcher.rounds.faults import as_json
from launcher.storage import folders
from launcher.storage.history.history import History, not_changed
from launcher.storage.history.roster import Roster
from launcher.storage.notices import Notices
from launcher.storage.settings.settings_file import SettingsFile


class Players:
    def __init__(
        self, roster: Roster, history: History, options: Section, notices: Notices
    ) -> None:
        self._roster, self._history = roster, history
        self._options, self._notices = options, notices
        self.catalog = Catalog()  # the session sets it, each time that plugins are loaded
        self.settings_files: Callable[[], list[SettingsFile]] = list  # and this
        self.chosen: str | None = None  # by --player, or in the menu
        self._circle: list[str] = []  # those who have handed over to one another

    @property
    def current(self) -> str:
        try:
            return self.chosen or clean_name(self._options.values()["player"])
        except UserError as error:
            self._notices.add(labelled(self._options.file.path, error))
            return DEFAULT_NAME

    def names(self) -> list[str]:
        """The stored ones, and the one who is playing."""
        return sorted({self.spelling(self.current), *self._roster.names()}, key=name_key)

    def spelling(self, name: str) -> str:
        """A name as it was first spelt."""
        name = clean_name(name)
        return {name_key(one): one for one in self._roster.names()}.get(name_key(name), name)

    def existing(self, name: str) -> str:
        name = self.spelling(name)
        if not self._exists(name):
            raise unknown(_("There is no player “{name}”."), name, self.names())
        return name

    def count_rounds(self, name: str) -> int:
        return self._history.count_rounds(name)

    def choose(self, name: str) -> None:
        """Now and at the next start. Whoever was playing stays in the list."""
        before, self.chosen = self.current, self.spelling(name)
        for known in (before, self.chosen):
            self._roster.add(known)
        self._options.update({"player": self.chosen})

    def next(self) -> str | None:
        """Of those who are taking turns or, until some are, of all."""
        names, me = self.names(), self.spelling(self.current)
        circle = [name for name in self._circle if name in names]
        circle = circle if me in circle and circle[1:] else names
        return circle[(circle.index(me) + 1) % len(circle)] if circle[1:] else None

    def hand_to(self, name: str) -> None:
        me = self.spelling(self.current)
        self.choose(name)
        self._circle = list(dict.fromkeys([*self._circle, me, self.spelling(name)]))

    @contextmanager
    def in_game(self, game: Game, name: str | None = None) -> Iterator[Player]:
        """A player, by default the current one. Their memory is stored when the block ends."""
        name = self.spelling(self.current if name is None else name)
        memory = self._roster.memory(game.name, name)
        player = Player(name, folders.plugin_files(self.catalog.plugin_of(game).name), memory)
        before = repr(player.memory)
        try:
            yield player
        finally:
            if repr(player.memory) != before and memory is None:
                message = _("What {game} remembers of {name} could not be read, and is unchanged.")
                self._notices.add(message.format(game=game.name, name=name))
            elif repr(player.memory) != before:
                data = as_json(player.memory, "player.memory", game.finish or game.prepare)
                self._roster.remember(game.name, name, data)

    def rename(self, old: str, new: str) -> str:
        """Gives the new name as it is stored."""
        new = clean_name(new)
        if name_key(new) != name_key(old) and self._exists(new):
            raise UserError(_("There is already a player “{name}”.").format(name=new))
        if self._history.flush() or not self._roster.rename(old, new):
            raise not_changed()
        self._hand_over(old, new)
        for file in self.settings_files():
            file.hand_over(old, new)
        for game in self.catalog.games.values():
            self._tell(game, game.player_renamed, new, old)
        return new

    def removal_question(self, name: str) -> str:
        question = _("Remove {name}, with their scores and saved rounds ({count} in all)?")
        return question.format(name=name, count=self.count_rounds(name))

    def remove(self, name: str) -> None:
        if self._history.flush() or not self._roster.remove(name):
            raise not_changed()
        self._hand_over(name, next(iter(self._roster.names()), DEFAULT_NAME))
        for file in self.settings_files():
            file.hand_over(name, None)
        for game in self.catalog.games.values():
            self._tell(game, game.player_removed, name)

    def _exists(self, name: str) -> bool:
        return name_key(name) in map(name_key, self.names())

    def _hand_over(self, gone: str, successor: str) -> None:
        if name_key(self.chosen or "") == name_key(gone):
            self.chosen = successor
        if name_key(" ".join(self._options.values()["player"].split())) == name_key(gone):
            self._options.update({"player": successor})

    def _tell(self, game: Game, news: Callable[..., None] | None, name: str, *more: str) -> None:
        """One game's failure does not keep the news from the others."""
        plugin = self.catalog.plugin_of(game)
        try:
            if news:
                with watchdog([plugin]):
                    news(Player(name, folders.plugin_files(plugin.name)), *more)
        except PLUGIN_ERRORS as error:
            self._notices.add(str(blame(error, [plugin])))
