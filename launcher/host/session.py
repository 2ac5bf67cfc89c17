"""One run of the launcher for one user. It puts together the plugins, settings and history."""

import os
from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any

from launcher.contract.player import Player
from launcher.contract.settings import make_settings
from launcher.contract.translation import _, set_language
from launcher.host.left_out import is_switched_off
from launcher.host.players import Players
from launcher.host.preferences import PluginPreferences, launcher_section
from launcher.host.sharing import write_to_documents
from launcher.loading.discovery import discover
from launcher.loading.hangs import Hangs
from launcher.storage import folders
from launcher.storage.history.database import WAIT_SECONDS, Database
from launcher.storage.history.history import History
from launcher.storage.history.roster import Roster
from launcher.storage.notices import Notices


class Session:
    """A plugin's commands may use `chosen_player`, `settings` and `player`."""

    def __init__(
        self,
        plugin_folders: Sequence[Path] = (),
        commands: Collection[str] = (),
        restart: Callable[[], object] | None = None,
        hand_out: Callable[[str, bytes], str] = write_to_documents,
    ) -> None:
        """`restart` starts the whole program again, should a plugin freeze it while loading."""
        self.plugin_folders, self._commands, self._restart = plugin_folders, commands, restart
        self.notices = Notices()
        self.options = launcher_section(self.notices)
        set_language(self.options.values()["language"])
        self.database = Database(folders.database(), self.notices)
        self.history, self.roster = History(self.database), Roster(self.database)
        self.players = Players(self.roster, self.history, self.options, self.notices)
        self.hangs = Hangs(folders.hangs_file(), self.notices)
        self.hand_out = hand_out
        self.load_plugins()

    @property
    def chosen_player(self) -> str | None:
        return self.players.chosen

    def settings(self, name: str) -> Any:
        """The user's settings for the game or extension of this name."""
        part = self.catalog.part(name)
        return make_settings(part.settings, self.preferences.settings(part))

    def player(self, game: str, name: str | None = None) -> AbstractContextManager[Player]:
        """A player, by default the current one. Their memory is stored when the block ends."""
        return self.players.in_game(self.catalog.game(game), name)

    def load_plugins(self) -> None:
        sources = {folders.user_plugins(): "user"} | dict.fromkeys(self.plugin_folders, "folder")
        with self.hangs.last_resort(self._restart):
            self.catalog = self.players.catalog = discover(sources, self._commands, self.hangs)
        self.preferences = PluginPreferences(
            self.catalog, self.notices, lambda: self.players.current
        )
        # A plugin that the user has switched off may fail without troubling them.
        self.failures = [one for one in self.catalog.failures if not is_switched_off(one)]

    def try_again(self, name: str) -> None:
        """A plugin, or the plugin of a part, that hung at a start may only have been slow."""
        part = self.catalog.parts.get(name)
        if self.hangs.forget(self.catalog.plugin_of(part).name if part else name):
            self.load_plugins()

    def create_default_files(self) -> None:
        """Those of a first run. What is wrong in the others becomes a notice."""
        with suppress(OSError):  # the files below will tell
            os.makedirs(folders.user_plugins(), exist_ok=True)
        for file in [self.options.file, *self.preferences.files()]:
            file.create()
        self.preferences.check()
        if self.players.chosen:  # by --player: another window may rename them from now on
            self.players.follow(self.players.chosen)

    def problems(self) -> list[str]:
        return [*map(str, self.failures), *self.notices.all()]

    @property
    def storage_fails(self) -> bool:
        return bool(self.notices.unsaved) or self.notices.has(self.database.path)

    def retry_storage(self) -> None:
        self._write_again()
        self.database.try_reading_again()

    def _write_again(self) -> None:
        """Write what a full, read-only or locked disk has refused."""
        self.history.flush()
        self.roster.flush()
        for file in [self.options.file, *self.preferences.files()]:
            if file.path in self.notices.unsaved:
                file.retry()

    def close(self) -> None:
        """The last try, once no window is kept waiting."""
        self.database.set_wait(WAIT_SECONDS)
        if self.notices.unsaved:
            self._write_again()
        if count := self.history.flush():
            self.notices.add(_("Rounds that could not be saved: {count}.").format(count=count))
        self.database.back_up()
