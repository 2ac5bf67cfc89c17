"""One run of the launcher for one user: the plugins, the settings, the store and the player."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from launcher.contract.errors import UserError
from launcher.contract.game import Extension, Game
from launcher.contract.player import DEFAULT_NAME, Player, clean_name, name_key
from launcher.contract.settings import make_settings
from launcher.contract.translation import set_language
from launcher.host.blame import as_json, blame
from launcher.host.catalog import Catalog, Failure
from launcher.host.discovery import discover
from launcher.host.lineup import Lineup, locate
from launcher.host.preferences import PluginPreferences, launcher_section
from launcher.storage import folders
from launcher.storage.database import Database
from launcher.storage.notices import Notices
from launcher.storage.saver import Saver
from launcher.storage.store import Store


class Session:
    """A plugin's commands may use `chosen_player`, `settings` and `player`."""

    def __init__(self, plugin_folders: Sequence[Path] = (), commands: Collection[str] = ()) -> None:
        self.notices = Notices()
        self.options = launcher_section(self.notices)
        set_language(self.options.values()["language"])
        self.store = Store(Database(folders.database(), self.notices))
        self.saver = Saver(self.store)
        self.chosen_player: str | None = None  # by --player, or in the menu
        self.plugin_folders, self._commands = plugin_folders, commands
        self.load_plugins()

    def load_plugins(self) -> None:
        self.catalog = self._discover()
        self.preferences = PluginPreferences(self.catalog, self.notices)

    def retell_failures(self) -> None:
        """After a change of language: why a plugin failed is put in words when it is loaded."""
        if self.catalog.failures:
            self.catalog.failures = self._discover().failures

    def _discover(self) -> Catalog:
        sources = dict.fromkeys(self.plugin_folders, "folder")
        return discover({folders.user_plugins(): "user"} | sources, self._commands)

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
        player = Player(name, folders.plugin_files(plugin.name), self.store.memory(game, name))
        before = repr(player.memory)
        try:
            yield player
        finally:
            if repr(player.memory) != before:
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

    def blame(self, error: BaseException, lineup: Lineup) -> Failure:
        """Extensions are suspected first: the game is in every traceback of theirs."""
        return blame(error, [self.catalog.plugin_of(part) for part in reversed(lineup.parts)])
