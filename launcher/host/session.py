"""One run of the launcher for one user. It puts together the plugins, settings and history."""

import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

from launcher.contract.player import Player
from launcher.contract.settings import make_settings
from launcher.contract.translation import _, set_language
from launcher.host.left_out import is_switched_off
from launcher.host.players import Players
from launcher.host.plugin_paths import source_at
from launcher.host.preferences import PluginPreferences, launcher_section
from launcher.host.sharing import write_to_documents
from launcher.loading.catalog import Catalog
from launcher.loading.change_detector import ChangeDetector
from launcher.loading.discovery import discover
from launcher.loading.hangs import Hangs
from launcher.loading.importing import GIVEN
from launcher.loading.namespaces import Namespace
from launcher.storage import folders
from launcher.storage.history.database import WAIT_SECONDS, Database
from launcher.storage.history.history import History
from launcher.storage.history.roster import Roster
from launcher.storage.notices import Notices
from launcher.storage.settings.settings_file import SettingsFile


class Session:
    """What the screens and the commands share.

    A plugin's commands may use `chosen_player`, `settings` and `player`.
    """

    def __init__(
        self,
        plugin_folders: Sequence[Path] = (),
        commands: Collection[str] = (),
        may_restart: bool = False,
        hand_out: Callable[[str, bytes], str] = write_to_documents,
        defaults: Mapping[str, Mapping[str, Any]] | None = None,
        namespaces: Sequence[Namespace] = (),
        paths: Sequence[Path] = (),
    ) -> None:
        """Read the settings, open the history, and load the plugins.

        `commands` are the names that a plugin's command may not take.
        With `may_restart`, the whole program starts again if a plugin freezes it while loading.
        `hand_out` gives the user a file, from its name and content, and says where it has gone.
        `defaults` replace the defaults of the plugins' settings, by game or extension.
        `namespaces` are the hand-ins of a page, and `paths` are its plugins given by path.
        """
        self.plugin_folders, self._commands = plugin_folders, commands
        self._may_restart, self._defaults = may_restart, defaults or {}
        self.hand_out, self._namespaces = hand_out, namespaces
        self.notices = Notices()
        self.options = launcher_section(self.notices)
        set_language(self.options.values()["language"])
        self.database = Database(folders.database(), self.notices)
        self.history, self.roster = History(self.database), Roster(self.database)
        # A page remembers no hang: its visitor could not mend the plugin, nor ask for another try.
        is_in_a_page = sys.platform == "emscripten"
        self.hangs = Hangs(None if is_in_a_page else folders.hangs_file(), self.notices)
        self.players = Players(
            self.roster, self.history, self.options, self.notices, lambda: self.catalog
        )
        self.paths = {path: path for path in paths}  # what is loaded for each path that is given
        self._change_detector: ChangeDetector | None = None  # made with the first path
        self.load_plugins()

    @property
    def chosen_player(self) -> str | None:
        """The player who was chosen by --player or in the menu, if any."""
        return self.players.chosen

    def settings(self, name: str) -> Any:
        """Give the user's settings for the game or extension of this name."""
        part = self.catalog.part(name)
        return make_settings(part.settings, self.preferences.settings(part))

    def player(self, game: str, name: str | None = None) -> AbstractContextManager[Player]:
        """Give a player, by default the current one. Their memory is stored after the block."""
        return self.players.in_game(self.catalog.game(game), name)

    def load_plugins(self) -> None:
        """Load the plugins, and make anew all that depends on them. `play --watch` repeats it."""
        sources = {folders.user_plugins(): "user"} | dict.fromkeys(self.plugin_folders, "folder")
        sources |= dict.fromkeys(self.paths.values(), GIVEN)
        with self.hangs.restart_if_frozen() if self._may_restart else nullcontext():
            catalog = discover(sources, self._commands, self.hangs, self._namespaces)
        self.catalog: Catalog = catalog
        self.preferences = PluginPreferences(
            catalog, self.notices, lambda: self.players.current, self._defaults
        )
        # A plugin that the user has switched off may fail without troubling them.
        self.failures = [failure for failure in catalog.failures if not is_switched_off(failure)]

    def open_path(self, path: Path, alone: bool = False) -> Path:
        """Load a Python file, a folder or a zip for this run. Give the path that is loaded.

        With `alone`, the paths that were opened earlier are unloaded.
        """
        source = source_at(path)
        if alone:
            self.paths.clear()
        in_folders = [plugin.path for plugin in self.catalog.found if plugin.source != GIVEN]
        if source not in in_folders:
            self.paths[path] = source
        if self._change_detector:  # it may be opened a second time, after it was edited
            self._change_detector.unload_if_changed(self.catalog)
        self.load_plugins()
        for plugin in self.catalog.found:
            if plugin.path == source:
                self.try_again(plugin.name)
        self._change_detector = ChangeDetector(self.catalog)
        return source

    def try_again(self, name: str) -> None:
        """Load a plugin that is being skipped since a hang. `name` is its own, or a part's."""
        part = self.catalog.parts.get(name)
        if self.hangs.forget(self.catalog.plugin_of(part).name if part else name):
            self.load_plugins()

    def create_default_files(self) -> None:
        """Create the settings files that are missing. A mistake in the others becomes a notice."""
        folders.create()
        for file in self._settings_files():
            file.create()
        self.preferences.check()
        if self.players.chosen:  # from now on, another window may rename whom --player named
            self.players.follow(self.players.chosen)

    def _settings_files(self) -> list[SettingsFile]:
        return [self.options.file, *self.preferences.files()]

    def problems(self) -> list[str]:
        """List what the menu warns of: the plugins that have failed, and the notices."""
        return [*map(str, self.failures), *self.notices.all()]

    @property
    def storage_fails(self) -> bool:
        return bool(self.notices.unsaved) or self.notices.has(self.database.path)

    def retry_storage(self) -> None:
        """Try again the writes and the reads that have failed."""
        self._write_again()
        self.database.try_reading_again()

    def _write_again(self) -> None:
        """Write what a full, read-only or locked disk has refused."""
        self.history.flush()
        self.roster.flush()
        for file in self._settings_files():
            if file.path in self.notices.unsaved:
                file.retry()

    def close(self) -> None:
        """Write what is still unsaved, and back the history up. With no window, this may wait."""
        self.database.set_wait(WAIT_SECONDS)
        if self.notices.unsaved:
            self._write_again()
        if count := self.history.flush():
            self.notices.add(_("Rounds that could not be saved: {count}.").format(count=count))
        self.database.back_up()
