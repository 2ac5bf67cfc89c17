"""Chooses what goes into a page: plugins, their files and their rules, and nothing else."""

import ast
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from launcher.contract.encoding import decode
from launcher.contract.errors import UserError
from launcher.contract.game import Bot, Extension, Game
from launcher.contract.mode import Mode
from launcher.contract.record import Challenge
from launcher.contract.settings import fields_of
from launcher.contract.translation import _
from launcher.host.challenges import without_personal
from launcher.host.session import Session
from launcher.loading.catalog import Failure, Plugin
from launcher.loading.importing import HAND_IN, is_plugin
from launcher.loading.namespaces import OWN, Namespace
from launcher.loading.neighbours import is_draft, is_source, module_in, neighbour
from launcher.loading.resolve import Profile, resolve
from launcher.loading.templates import STARTER_FOLDER
from launcher.storage.text import read_bytes
from launcher.web.edition import ROOT, Edition
from launcher.web.packing.descriptions import (
    PluginDescription,
    declared_files,
    folder_of,
    is_a_path,
    path_of,
    sounds_of,
    withheld_files,
)
from launcher.web.packing.libraries import Files, modules_of_a_page
from launcher.web.packing.packed_files import LIMIT, PackedFiles
from launcher.web.packing.page_folders import PageFolders
from launcher.web.packing.page_settings import PageSettings
from launcher.web.packing.plugin_files import PluginFiles, files_under, is_private
from launcher.web.packing.runtime import Runtime
from launcher.web.packing.sources import imports_in, package_of, refusing_deep_code


class Contents:
    """The plugins' side of a page. Fill it with `add_challenge`, or with `add_games`.

    Hand-ins must be added before the games.

    `files` and `edition` then go into the page. `plugins`, `taken` and `left_out` are for telling
    the author.
    """

    def __init__(self, session: Session, runtime: Runtime) -> None:
        self._session, self._catalog = session, session.catalog
        self.edition = Edition([], {}, {}, bundled=self._catalog.bundled_names())
        self.packed = PackedFiles(self.edition, runtime)
        self.folders = PageFolders(self.edition)
        self.imported: set[str] = set()  # the top-level modules that the plugins import
        self.plugins: list[Plugin] = []
        self.given_challenge: Challenge | None = None  # as its file has it: not for the page
        self.games: list[str] = []  # the names of those that the page offers
        self.withheld: set[Path] = set()  # these stay out even if the code names them
        self._named_plugins: list[Plugin] = []  # those of the games that go in beside hand-ins
        self._sounds: set[Path] = set()
        self._passed_over: set[Path] = set()  # left out by one plugin, though another may take them
        self._importable = modules_of_a_page(runtime)

    @property
    def files(self) -> Files:
        return self.packed.files

    @property
    def taken(self) -> list[Path]:
        """The author's files that are in the page, besides a plugin's own code."""
        return self.packed.reported

    @property
    def left_out(self) -> list[Path]:
        """The files that lie with the plugins, and are not in the page."""
        held = {*self.packed.origins.values(), *self.taken}
        return sorted((self._passed_over | self.withheld) - held)

    def add_games(self, games: Sequence[Game]) -> None:
        """Add games, with their modes, bots and extensions, and the author's settings for them."""
        for game in games:
            self._add_plugins_of(game)
        offered = {game.name for game in games}
        self.games = sorted({*self.games, *offered})
        preferences = self._session.preferences
        for part in [part for plugin in self.plugins for part in plugin.parts]:
            # A plugin may also bring parts for other games, which the page keeps switched off.
            is_offered = (part.name if isinstance(part, Game) else part.game) in offered
            plugin = self._catalog.plugin_of(part)
            settings = PageSettings(plugin, part, self.packed, self.folders, self.add_file)
            rules = settings.add(preferences.settings(part)) if is_offered else {}
            if not self._catalog.owner_of(part):  # a mode's own extension has no switch
                is_on = isinstance(part, Game) or preferences.enabled(part)
                rules["enabled"] = is_offered and is_on
            self.edition.rules[part.name] = rules

    def add_hand_in(
        self,
        label: str,
        plugins: Mapping[Path, PluginDescription],
        shows_label: bool,
        additions: Sequence[Path] = (),
        named_games: Sequence[Game] = (),
        keeps_names: bool = False,
    ) -> None:
        """Add a hand-in from what its worker has said of each plugin. None of its code runs here.

        `additions` are files of it that the teacher asks for. It may bring along the bundled
        plugins and those of the `named_games`, but no other plugin of the teacher's.
        One that `keeps_names` has the page to itself, and goes in as any plugin does: a game with
        a bundled one's name gets the name that `play` gives it.
        """
        self._named_plugins = [self._catalog.plugin_of(game) for game in named_games]
        games = [game for plugin in plugins.values() for game in plugin.games]
        extensions = [name for plugin in plugins.values() for name in plugin.extensions]
        modes = [mode for plugin in plugins.values() for mode in plugin.modes]
        added_modes = [name for game, name in modes if game not in games]
        namespace = Namespace(label, games + extensions, added_modes, shows_label=shows_label)
        if keeps_names and any(map(self._catalog.is_bundled, games)):
            namespace.label, namespace.shows_label, keeps_names = OWN, False, False
        if not keeps_names:
            self.folders.add_hand_in(namespace, plugins)
            games = [namespace.qualified(game) for game in games]
        self.games = sorted([*self.games, *games])
        for path, description in plugins.items():
            plugin = Plugin(description.name, HAND_IN, f"plugins.{description.name}", path)
            self._add_described_plugin(plugin, description)
            for file in additions:
                if file.is_relative_to(path.parent):
                    self.add_file(plugin, file)
            for name in [*description.adds_to, *description.needs]:
                if name not in namespace.parts:
                    part = self._catalog.part(name)
                    # A bot or an extension may name one of the game's modes.
                    its_modes = self._catalog.modes_of(part) if isinstance(part, Game) else []
                    self._add_for_a_hand_in(self._catalog.plugin_of(part))
                    for mode in its_modes:
                        self._add_for_a_hand_in(self._catalog.plugin_of(mode))

    def _add_described_plugin(self, plugin: Plugin, description: PluginDescription) -> None:
        """Add the files of a hand-in's plugin. A path that leads out of its folder is ignored."""
        plugin.run_by = self._catalog.plugins.get(description.run_by)
        if plugin.run_by and plugin.run_by.games_in:
            self.add_plugin(plugin.run_by)
        home = path_of(plugin).parent
        files = PluginFiles(path_of(plugin), description.texts)
        lists = (description.sounds, description.files, description.withheld)
        self._add_files(plugin, files, *(_files_inside(home, names) for names in lists))

    def _add_for_a_hand_in(self, plugin: Plugin) -> None:
        """Add a plugin that a hand-in asks for, if it may. If it needed it, its trial says so."""
        if plugin.source == "bundled" or plugin in self._named_plugins:
            self.add_plugin(plugin)

    def add_challenge(self, challenge: Challenge) -> None:
        """Add a challenge, which has its own settings, and the plugins that it needs.

        What is personal is taken out: a file of release 2.0 may hold its maker's best times.
        """
        spec = resolve(challenge, Profile(self._catalog))
        self.given_challenge = challenge
        self.edition.challenge = without_personal(challenge, self._catalog)
        for part in filter(None, [*spec.parts, spec.mode]):
            self.add_plugin(self._catalog.plugin_of(part))

    def add_by_hand(self, path: Path) -> None:
        """Add a file that the author asks for, or a folder without its private files."""
        path = path.parent.resolve() / path.name if path.is_file() else path.resolve()
        # Packages come first, since a plugin of one file may lie in the folder above one.
        for plugin in sorted(self.plugins, key=lambda plugin: path_of(plugin).is_file()):
            folder = folder_of(plugin)
            if path.is_relative_to(folder.resolve()):
                for file in files_under(folder / path.relative_to(folder.resolve())):
                    if path.is_file() or not is_private(file):
                        self.add_file(plugin, file)
                return
        message = _("{file} is not in the folder of one of the page's plugins.")
        raise UserError(message.format(file=path))

    def with_authors_paths(self, text: str) -> str:
        """Rewrite a text that has paths of the page, with the paths that the author knows."""
        folders = {
            f"{ROOT}/{name}/": f"{home}{os.sep}" for home, name in self.folders.names.items()
        }
        paths = folders | {name: str(file) for name, file in self.packed.origins.items()}
        longest_first = sorted(paths, key=len, reverse=True)
        return re.sub("|".join(map(re.escape, longest_first)), lambda path: paths[path[0]], text)

    # Plugins

    def _add_plugins_of(self, game: Game) -> None:
        """Add the plugins of a game, its modes, its bots and its extensions.

        An extension that is not bundled goes in only if it is on, or if a mode names it.
        """
        catalog = self._catalog
        modes = catalog.modes_of(game)
        needed: list[Game | Mode | Bot] = [game, *modes, *catalog.bots_of(game.name).values()]
        for plugin in map(catalog.plugin_of, needed):
            self.add_plugin(plugin)
        named = [name for mode in modes for name in mode.extensions if isinstance(name, str)]
        for extension in catalog.extensions_of(game):
            plugin = catalog.plugin_of(extension)
            is_wanted = self._session.preferences.enabled(extension) or extension.name in named
            if is_wanted or plugin.source == "bundled":
                self.add_plugin(plugin)

    def add_plugin(self, plugin: Plugin) -> None:
        """Add a plugin's files, and the plugins of the games that it adds to."""
        if plugin in self.plugins or plugin.path is None:
            return
        self.plugins.append(plugin)
        other_plugins = self._catalog.plugins.keys() - {plugin.name}
        files = PluginFiles(plugin.path, self._texts_in_settings(plugin), other_plugins)
        self._add_files(
            plugin, files, sounds_of(plugin), declared_files(plugin), withheld_files(plugin)
        )
        if plugin.run_by:
            self.add_plugin(plugin.run_by)
        for part in (*plugin.parts, *plugin.modes, *plugin.bots):
            if not isinstance(part, Game):
                self.add_plugin(self._catalog.plugin_of(self._catalog.game(part.game)))

    def _add_files(
        self,
        plugin: Plugin,
        files: PluginFiles,
        sounds: list[Path],
        declared: list[Path],
        withheld: list[Path],
    ) -> None:
        self._sounds.update(sounds)
        self.withheld.update(withheld, files.scores)
        starter = path_of(plugin) / STARTER_FOLDER  # where it keeps a template for `new`
        unplayed = set(starter.rglob("*")) if plugin.templates else set()
        taken = [file for file in files.taken if file not in unplayed]
        for file in dict.fromkeys([*taken, *sounds, *declared]):
            if file not in self.withheld:
                self.add_file(plugin, file)
        self._passed_over.update(set(files.left_out) - unplayed)

    def _texts_in_settings(self, plugin: Plugin) -> Iterator[str]:
        """Give the texts in a plugin's settings: with "rivers", f"{theme}.csv" names a file."""
        for part in plugin.parts:
            values = self._settings_of(part)
            for name, field in fields_of(part.settings).items():
                value = values.get(name)
                if isinstance(value, str) and not (field.personal or is_a_path(field, value)):
                    yield value

    def _settings_of(self, part: Game | Extension) -> Mapping[str, Any]:
        """Return the challenge's settings for a part or, with no challenge, the author's."""
        challenge = self.edition.challenge
        if challenge is None:
            return self._session.preferences.settings(part)
        for rules in [challenge.game, *challenge.extensions]:
            if rules.name == part.name:
                return rules.settings
        return {}

    def add_file(self, plugin: Plugin, file: Path) -> None:
        """Add one of a plugin's files. For a module, also add the plugins that it imports."""
        name = self.folders.path_in_page(plugin, file)
        is_sound = file in self._sounds
        # A sound is added again, since another plugin may have added it as a plain file.
        if name in self.files and not is_sound:
            return
        data = self.packed.playable(file) if is_sound else read_bytes(file, LIMIT)
        self.packed.put(name, file, data)
        is_own = file.is_relative_to(path_of(plugin))
        if plugin.source == "installed" and is_own:  # it may import itself by that name
            self.packed.put(file.relative_to(path_of(plugin).parent).as_posix(), file, data)
        if is_source(file):
            self._follow_code(plugin, file)
        is_code = file.suffix == ".po" or (is_source(file) and is_own)
        if not is_code and plugin.source != "bundled":
            self.packed.report(file)

    def _follow_code(self, plugin: Plugin, file: Path) -> None:
        """Add the plugins that a module imports, and refuse what would fail in the page."""
        home = path_of(plugin).parent
        try:
            code = decode(read_bytes(file)).text
            with refusing_deep_code(file):
                imports = list(imports_in(ast.parse(code, file), package_of(file, home)))
        except SyntaxError as error:
            if is_draft(file, path_of(plugin)):
                return
            raise UserError(str(Failure(plugin.name, error.msg, str(file), error.lineno))) from None
        if "read_workbook" in code:
            self.imported.add("python_calamine")
        for module, line, is_optional in imports:
            top, inner, *_rest = [*module.split("."), ""]
            if top == "plugins":
                own = module_in(home, inner) if plugin.source == HAND_IN else None
                if inner in self._catalog.plugins and not (own and is_plugin(own)):
                    add = self._add_for_a_hand_in if plugin.source == HAND_IN else self.add_plugin
                    add(self._catalog.plugins[inner])
                continue
            if beside := neighbour(file, home, top):
                for other in self._catalog.plugins.values():
                    if other.path == beside:
                        self.add_plugin(other)
                continue
            self.imported.add(top)
            is_available = top in self._importable or top == plugin.module.partition(".")[0]
            # The plugin that runs a script may stand in for a module. If not, the trial says so.
            if not (is_available or is_optional or plugin.is_script):
                reason = _("It imports {name}, which a page does not have.").format(name=top)
                raise UserError(str(Failure(plugin.name, reason, str(file), line)))


def _files_inside(folder: Path, names: list[str]) -> list[Path]:
    """Of the files that a worker names, keep those that lie in this folder and are not private."""
    files = [Path(os.path.normpath(folder / name)) for name in names]
    inside = set(files_under(folder))
    return [file for file in files if file in inside and not is_private(file)]
