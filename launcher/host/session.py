"""One run of the launcher for one user: the plugins, the settings, the store and the player."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from launcher.contract.errors import UserError
from launcher.contract.game import Extension, Game
from launcher.contract.player import DEFAULT_NAME, Player, clean_name, name_key
from launcher.contract.settings import make_settings
from launcher.contract.translation import _, set_language
from launcher.host.blame import as_json, blame, is_from
from launcher.host.catalog import Catalog, Failure
from launcher.host.discovery import discover
from launcher.host.hangs import Hangs
from launcher.host.left_out import is_switched_off
from launcher.host.lineup import Lineup, locate
from launcher.host.preferences import PluginPreferences, launcher_section
from launcher.storage import folders
from launcher.storage.database import WAIT_SECONDS, Database
from launcher.storage.notices import Notices
from launcher.storage.saver import Saver
from launcher.storage.store import Store


class Session:
    """A plugin's commands may use `chosen_player`, `settings` and `player`."""

    def __init__(
        self,
        plugin_folders: Sequence[Path] = (),
        commands: Collection[str] = (),
        restart: Callable[[], object] | None = None,
    ) -> None:
        """`restart` starts the whole program again, should a plugin freeze it while loading."""
        self.notices = Notices()
        self.options = launcher_section(self.notices)
        set_language(self.options.values()["language"])
        self.store = Store(Database(folders.database(), self.notices))
        self.saver = Saver(self.store)
        self.chosen_player: str | None = None  # by --player, or in the menu
        self.plugin_folders, self._commands = plugin_folders, commands
        self._restart = restart
        self.hangs = Hangs(folders.hangs_file(), self.notices)
        self.load_plugins()

    def load_plugins(self) -> None:
        self.catalog = self._discover()
        self._list_problem_plugins()
        self.preferences = PluginPreferences(self.catalog, self.notices)

    def try_again(self, name: str) -> None:
        """A plugin, or the plugin of a part, that hung at a start may only have been slow."""
        part = self.catalog.parts.get(name)
        if self.hangs.forget(self.catalog.plugin_of(part).name if part else name):
            self.load_plugins()

    def retell_failures(self) -> None:
        """After a change of language: why a plugin failed is put in words when it is loaded."""
        if self.catalog.failures:
            self.catalog.failures = self._discover().failures
            self._list_problem_plugins()

    def _list_problem_plugins(self) -> None:
        """Those that fail, but for the ones that the user has switched off."""
        self.problem_plugins = [one for one in self.catalog.failures if not is_switched_off(one)]

    def _discover(self) -> Catalog:
        sources = dict.fromkeys(self.plugin_folders, "folder")
        with self.hangs.last_resort(self._restart):
            return discover({folders.user_plugins(): "user"} | sources, self._commands, self.hangs)

    def settle_in(self) -> None:
        """Make the files and folders of a first run, and notice what is wrong in the others."""
        with suppress(OSError):  # the files below will tell
            os.makedirs(folders.user_plugins(), exist_ok=True)
        self.options.file.create()
        for plugin in self.catalog.plugins.values():
            self.preferences.file(plugin).create()
        for part in self.catalog.parts.values():
            self.preferences.settings(part)
            self.preferences.controls(part)

    @property
    def storage_fails(self) -> bool:
        return bool(self.notices.unsaved) or self.notices.has(self.store.database.path)

    def retry_storage(self) -> None:
        self._write_again()
        self.store.database.try_reading_again()

    def _write_again(self) -> None:
        """Write what a full, read-only or locked disk has refused."""
        self.saver.flush()
        self.store.flush_memory()
        if self.options.file.path in self.notices.unsaved:
            self.options.file.retry()
        for file in map(self.preferences.file, self.catalog.plugins.values()):
            if file.path in self.notices.unsaved:
                file.retry()

    def close(self) -> None:
        """The last try, once no window is kept waiting."""
        self.store.database.set_wait(WAIT_SECONDS)
        self.saver.flush()
        if self.notices.unsaved:
            self._write_again()
        self.store.database.back_up()
        if count := self.saver.count_waiting():
            self.notices.add(_("Rounds that could not be saved: {count}.").format(count=count))

    @property
    def player_name(self) -> str:
        try:
            return self.chosen_player or clean_name(self.options.values()["player"])
        except UserError as error:
            self.notices.add(f"{self.options.file.path}: {error}")
            return DEFAULT_NAME

    def known_name(self, name: str) -> str:
        """A player's name as it was first spelt."""
        name = clean_name(name)
        return {name_key(one): one for one in self.store.players()}.get(name_key(name), name)

    def settings(self, name: str) -> Any:
        """The user's settings for the game or extension of this name."""
        part = self.catalog.part(name)
        return make_settings(part.settings, self.preferences.settings(part))

    @contextmanager
    def player(self, game: str, name: str | None = None) -> Iterator[Player]:
        """A player, by default the current one. Their memory is stored when the block ends."""
        name = self.known_name(self.player_name if name is None else name)
        plugin = self.catalog.plugin_of(self.catalog.game(game))
        memory = self.store.memory(game, name)
        player = Player(name, folders.plugin_files(plugin.name), memory)
        before = repr(player.memory)
        try:
            yield player
        finally:
            if repr(player.memory) != before and memory is None:
                message = _("What {game} remembers of {name} could not be read, and is unchanged.")
                self.notices.add(message.format(game=game, name=name))
            elif repr(player.memory) != before:
                author = self.catalog.game(game).finish or self.catalog.game(game).prepare
                self.store.remember(game, name, as_json(player.memory, "player.memory", author))

    def lineup(
        self, game: Game, also: Iterable[str] = (), typed: Mapping[str, str] | None = None
    ) -> Lineup:
        """The game as the user has set it up, with more extensions and settings if given."""
        extensions = [*filter(self.preferences.enabled, self.catalog.extensions_of(game))]
        extensions += map(self.catalog.extension, also)
        parts: list[Game | Extension] = [game, *extensions]
        values = {
            f"{part.name}.{name}": value
            for part in parts
            for name, value in self.preferences.settings(part).items()
        }
        for key, text in (typed or {}).items():
            owner, field = locate(parts, key)
            values[f"{owner}.{field.name}"] = field.parse(text)
        return Lineup.of(game, extensions, values)

    def blame(self, error: BaseException, lineup: Lineup) -> Failure | None:
        """None if it is the launcher's own fault."""
        # Extensions are suspected first: the game is in every call stack of theirs.
        suspects = [self.catalog.plugin_of(part) for part in reversed(lineup.parts)]
        suspects = list(dict.fromkeys(suspects))
        return blame(error, suspects) if is_from(suspects, error) else None
