"""Chooses what goes into a page: plugins, their files and their rules, and nothing else."""

import ast
import io
import os
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import Any

from launcher.contract.drawing.fonts import font_problem
from launcher.contract.drawing.pictures import Measures
from launcher.contract.encoding import decode
from launcher.contract.errors import UserError
from launcher.contract.game import Bot, Extension, Game
from launcher.contract.mode import Mode
from launcher.contract.paths import file_name, leads_outside, unquoted
from launcher.contract.player import DEFAULT_NAME, Player
from launcher.contract.record import Challenge
from launcher.contract.settings import Field, fields_of
from launcher.contract.translation import _
from launcher.host.challenges import without_personal
from launcher.host.progress import Progress
from launcher.host.session import Session
from launcher.loading.catalog import Failure, Plugin
from launcher.loading.importing import BUNDLED, HAND_IN, is_plugin
from launcher.loading.modes import levels_of
from launcher.loading.namespaces import OWN, Namespace, own_namespace
from launcher.loading.neighbours import is_draft, is_source, module_in, neighbour
from launcher.loading.resolve import Profile, resolve
from launcher.loading.scripts import MAIN
from launcher.loading.templates import STARTER_FOLDER
from launcher.storage.text import MB, read_bytes
from launcher.web.edition import ROOT, Edition
from launcher.web.packing.conversions import (
    is_ogg,
    picture_without_notes,
    sound_for_page,
    with_other_text,
    without_home,
)
from launcher.web.packing.descriptions import (
    PluginDescription,
    declared_files,
    folder_of,
    is_a_path,
    path_of,
    sounds_of,
    withheld_files,
)
from launcher.web.packing.file_names import composed
from launcher.web.packing.libraries import PURE, Files
from launcher.web.packing.plugin_files import PluginFiles, files_under, is_private
from launcher.web.packing.runtime import OGG_DECODER, WHEELS, Runtime
from launcher.web.packing.sources import imports_in

LIMIT = 100 * MB  # for all the plugins' files together
# The standard modules that are built into Pyodide, and so have no file in its library.
BUILT_IN_MODULES = """array atexit binascii builtins cmath errno faulthandler fcntl gc itertools
    marshal math mmap posix pyexpat select sys termios time unicodedata zlib"""
# Pyodide has these, but they can do nothing in a browser.
USELESS_MODULES = ("multiprocessing", "socket", "ssl", "subprocess")
DECODER_FILE = "ogg-decoder.js"  # where sound.js looks for it


class Contents:
    """The plugins' side of a page. Fill it with `add_challenge`, or with `add_games`.

    Hand-ins must be added before the games.

    `files` and `edition` then go into the page. `plugins`, `taken`, `left_out` and `warnings` are
    for telling the author.
    """

    def __init__(self, session: Session, runtime: Runtime) -> None:
        self._session, self._catalog, self._runtime = session, session.catalog, runtime
        self.files: Files = {}
        self.imported: set[str] = set()  # the top-level modules that the plugins import
        self.plugins: list[Plugin] = []
        self.taken: list[Path] = []  # the author's files that are more than a plugin's own code
        self.warnings: list[str] = []
        self.edition = Edition([], {}, {}, bundled=self._catalog.bundled_names())
        self.given_challenge: Challenge | None = None  # as its file has it: not for the page
        self.games: list[str] = []  # the names of those that the page offers
        self.origins: dict[str, Path] = {}  # the author's file for each absolute path of the page
        self._folder_names = {BUNDLED: "plugins"}  # the page's name for each folder of plugins
        self._folders_apart: dict[Path, str] = {}  # by plugin, for those that are loaded apart
        self._named_plugins: list[Plugin] = []  # those of the games that go in beside hand-ins
        self._sounds: set[Path] = set()
        self._packed: set[Path] = set()
        self._passed_over: set[Path] = set()  # left out by one plugin, though another may take them
        self._copies: dict[PurePosixPath, Path] = {}  # the origin of each file under rules/
        self._size = 0  # in bytes
        self._importable = _modules_of_a_page(runtime)

    @property
    def left_out(self) -> list[Path]:
        """The files that lie with the plugins, and are not in the page."""
        return sorted(self._passed_over - self._packed - set(self.taken))

    def add_games(self, games: Sequence[Game]) -> None:
        """Add games, with their modes, bots and extensions, and the author's settings for them."""
        for game in games:
            self._add_plugins_of(game)
        offered = {game.name for game in games}
        self.games = sorted({*self.games, *offered})
        enabled = self._session.preferences.enabled
        parts = [part for plugin in self.plugins for part in plugin.parts]
        for part in parts:
            # A plugin may also bring parts for other games, which the page keeps switched off.
            is_offered = (part.name if isinstance(part, Game) else part.game) in offered
            rules = self._rules_of(part) if is_offered else {}
            if not self._catalog.owner_of(part):  # a mode's own extension has no switch
                rules["enabled"] = is_offered and (isinstance(part, Game) or enabled(part))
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
            self.edition.hand_ins.append(namespace)
            games = [namespace.qualified(game) for game in games]
        self.games = sorted([*self.games, *games])
        for path, description in plugins.items():
            if not keeps_names and path.parent not in self._folder_names:
                folder = f"hand-ins/{namespace.key}/{len(namespace.folders) + 1}"
                has_main = any(other.name == MAIN and plugins[other].run_by for other in plugins)
                namespace.folders.append(f"{folder}/{path.parent.name}" if has_main else folder)
                self._folder_names[path.parent] = namespace.folders[-1]
            if not keeps_names:
                self._folders_apart[path] = self._folder_names[path.parent]
            plugin = Plugin(description.name, HAND_IN, f"plugins.{description.name}", path)
            if description.run_by:
                plugin.run_by = self._catalog.plugins.get(description.run_by)
                if plugin.run_by and plugin.run_by.games_in:
                    self.add_plugin(plugin.run_by)
            self._add_described_plugin(plugin, description)
            for file in additions:
                if file.is_relative_to(path.parent):
                    self._add_file(plugin, file)
            for name in [*description.adds_to, *description.needs]:
                if name not in namespace.parts:
                    part = self._catalog.part(name)
                    # A bot or an extension may name one of the game's modes.
                    its_modes = self._catalog.modes_of(part) if isinstance(part, Game) else []
                    self._add_for_a_hand_in(self._catalog.plugin_of(part))
                    for mode in its_modes:
                        self._add_for_a_hand_in(self._catalog.plugin_of(mode))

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
                        self._add_file(plugin, file)
                return
        message = _("{file} is not in the folder of one of the page's plugins.")
        raise UserError(message.format(file=path))

    def with_authors_paths(self, text: str) -> str:
        """Rewrite a text that has paths of the page, with the paths that the author knows."""
        folders = {
            f"{ROOT}/{name}/": f"{home}{os.sep}" for home, name in self._folder_names.items()
        }
        paths = folders | {name: str(file) for name, file in self.origins.items()}
        longest_first = sorted(paths, key=len, reverse=True)
        return re.sub("|".join(map(re.escape, longest_first)), lambda path: paths[path[0]], text)

    # Rules

    def _rules_of(self, part: Game | Extension) -> dict[str, Any]:
        """Return the author's settings, without personal ones or any path of their machine."""
        values = self._session.preferences.settings(part)
        rules = {}
        for name, field in fields_of(part.settings).items():
            default = self._add_default(part, field)
            value = values.get(name, field.default)
            if not field.personal:
                rules[name] = self._portable(part, field, value)
            elif default != field.default:
                rules[name] = default
        return rules

    def _add_default(self, part: Game | Extension, field: Field) -> Any:
        """Make a setting's default work in the page, where the menu's picture uses it.

        If it is a path that changes, the plugin's code is changed too. Return the new default.
        """
        default = self._portable(part, field, field.default)
        pairs = [(field.default, default)]
        if isinstance(default, tuple):
            pairs = list(zip(field.default, default, strict=True))
        for old, new in pairs:
            if old != new:
                self._replace_in_code(self._catalog.plugin_of(part), _text_without_home(old), new)
        return default

    def _replace_in_code(self, plugin: Plugin, old: str, new: str) -> None:
        """Replace a string in the page's copy of a plugin's modules."""
        own_path = self._name_in_page(plugin, path_of(plugin))
        for name, code in self.files.items():
            if name.endswith(".py") and PurePosixPath(name).is_relative_to(own_path):
                self.files[name] = with_other_text(code, old, new)

    def _portable(self, part: Game | Extension, field: Field, value: Any) -> Any:
        """Return a setting's value as the page will have it, and add any file that it names."""
        if isinstance(value, tuple):
            return tuple(self._portable(part, field, item) for item in value)
        if not isinstance(value, str):
            return value
        if is_a_path(field, value):
            value = self._add_named_file(part, field, unquoted(value))
        return _text_without_home(value)

    def _add_named_file(self, part: Game | Extension, field: Field, path: str) -> str:
        """Add the file that a setting names, and return the path that leads to it in the page.

        A default keeps its path wherever it can, since the plugin's code has it.
        """
        plugin = self._catalog.plugin_of(part)
        file = Path(os.path.expanduser(path))
        is_default = path in (field.default if field.kind == "tuple" else [field.default])
        beside = Path(os.path.normpath(folder_of(plugin) / file))  # `file`, if that is absolute
        is_beside = beside.is_relative_to(folder_of(plugin)) and _may_be_packed(beside)
        if is_beside and not os.path.isfile(file):  # the game looks for it in its own folder
            self._add_file(plugin, beside)
            return path
        if is_default and not _may_be_packed(file):  # such as a file that the game will write
            return path
        if is_default and not field.excerpt:
            if is_beside:
                self._add_file(plugin, beside)
            if not leads_outside(path) and not file.is_absolute():  # the page works in ROOT
                self._add_copy(file.as_posix(), file, read_bytes(file))
                return path
            if is_beside:
                return f"{ROOT}/{self._name_in_page(plugin, beside)}"
        return self._add_among_rules(part, field, file)

    def _add_among_rules(self, part: Game | Extension, field: Field, file: Path) -> str:
        """Add a file, or its excerpt, under rules/ with its bare name. Return its path there."""
        name = PurePosixPath("rules", part.name, field.name, file_name(str(file)))
        if field.excerpt:
            name, data = name.with_suffix(".txt"), field.excerpt(str(file)).encode()
        else:
            data = read_bytes(file)
            if is_private(file):
                message = _("The setting {name} names {file}, which is private: no page holds it.")
                raise UserError(message.format(name=f"{part.name}.{field.name}", file=file))
        while self._copies.setdefault(name, file) != file:  # another file has the same name
            name = name.parent / "other" / name.name
        self._add_copy(str(name), file, data)
        return composed(f"{ROOT}/{name}")

    def _add_copy(self, name: str, file: Path, data: bytes) -> None:
        self._put(name, file, data)
        self._report_as_taken(file.absolute())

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

    def _add_described_plugin(self, plugin: Plugin, description: PluginDescription) -> None:
        """Add the files of a hand-in's plugin. A path that leads out of its folder is ignored."""
        home = path_of(plugin).parent
        files = PluginFiles(path_of(plugin), description.texts)
        lists = (description.sounds, description.files, description.withheld)
        self._add_files(plugin, files, *(_files_inside(home, names) for names in lists))

    def _add_files(
        self,
        plugin: Plugin,
        files: PluginFiles,
        sounds: list[Path],
        declared: list[Path],
        withheld: list[Path],
    ) -> None:
        self._sounds.update(sounds)
        unplayed = self._files_of_templates(plugin)
        taken = [file for file in files.taken if file not in unplayed]
        for file in dict.fromkeys([*taken, *sounds, *declared]):
            if file not in withheld:
                self._add_file(plugin, file)
        self._passed_over.update(set(files.left_out) - unplayed, withheld)

    def _files_of_templates(self, plugin: Plugin) -> set[Path]:
        """Give the files of a plugin's starter folder, where it keeps a template for `new`."""
        if not plugin.templates:
            return set()
        return set((path_of(plugin) / STARTER_FOLDER).rglob("*"))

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

    def _add_file(self, plugin: Plugin, file: Path) -> None:
        """Add one of a plugin's files. For a module, also add the plugins that it imports."""
        name = self._name_in_page(plugin, file)
        is_sound = file in self._sounds
        # A sound is added again, since another plugin may have added it as a plain file.
        if name in self.files and not is_sound:
            return
        self._packed.add(file)
        data = self._playable(file) if is_sound else read_bytes(file, LIMIT)
        self._put(name, file, data)
        is_own = file.is_relative_to(path_of(plugin))
        if plugin.source == "installed" and is_own:  # it may import itself by that name
            self._put(file.relative_to(path_of(plugin).parent).as_posix(), file, data)
        if is_source(file):
            package = ".".join(["plugins", *file.relative_to(path_of(plugin).parent).parts[:-1]])
            self._follow_code(plugin, file, package)
        is_code = file.suffix == ".po" or (is_source(file) and is_own)
        if not is_code and plugin.source != "bundled":
            self._report_as_taken(file)

    def _name_in_page(self, plugin: Plugin, file: Path) -> str:
        """Work out the path that one of a plugin's files has in the page."""
        path = path_of(plugin)
        inner = file.relative_to(path.parent)
        if plugin.source == "installed" and file.is_relative_to(path):
            inner = Path(plugin.name + path.suffix, *inner.parts[1:])
        return composed(f"{self._folder_in_page(path.parent, plugin)}/{inner.as_posix()}")

    def _playable(self, sound: Path) -> bytes:
        """Return a sound as the page holds it. For an Ogg file, also add the decoder."""
        try:
            data = self._sound(sound)
        except UserError as error:  # as in the window, the game goes on without it
            self.warnings.append(str(error))
            data = b""
        if is_ogg(data):
            self.files[DECODER_FILE] = self._runtime.read(OGG_DECODER)
        return data

    def _put(self, name: str, source: Path, data: bytes) -> None:
        """Put data in the page, without any trace of its author. All their files enter here."""
        name = composed(name)
        if not is_source(source):
            try:  # a page cannot measure a picture itself, and any file may be drawn as one
                self.edition.pictures[name], data = self._picture(source)
            except ValueError as error:
                self.edition.pictures[name] = str(error).replace(str(source), source.name)
            self.edition.fonts[name] = font_problem(source)
        if b"\0" not in data:  # it is a text
            data = without_home(data)
        self._size += len(data) - len(self.files.get(name, b""))
        if self._size > LIMIT:
            message = _("With {file}, the page's plugins hold over {count} MB.")
            raise UserError(message.format(file=source, count=LIMIT // MB))
        self.files[name] = data
        self.origins[f"{ROOT}/{name}"] = source

    def _picture(self, file: Path) -> tuple[Measures, bytes]:
        """Return a picture's measures, and its bytes for a page. Raise ValueError if it is none."""
        from launcher.contract.drawing.picture_file import measures_of  # a browser has no Pillow

        return measures_of(file), picture_without_notes(file)

    def _sound(self, file: Path) -> bytes:
        return sound_for_page(file)

    def _report_as_taken(self, file: Path) -> None:
        if file not in self.taken:
            self.taken.append(file)

    def _folder_in_page(self, home: Path, plugin: Plugin) -> str:
        """Return the page's name for a folder of plugins, which hides the real one."""
        if plugin.source == "bundled":
            return "plugins"
        path = path_of(plugin)
        is_main = bool(plugin.run_by) and path.name == MAIN
        if (plugin.rename or is_main) and path not in self._folders_apart:
            folder = f"own-{len(self._folders_apart) + 1}"
            self._folders_apart[path] = f"{folder}/{home.name}" if is_main else folder
            self._list_folder(self._folders_apart[path], plugin)
        if path in self._folders_apart:
            return self._folders_apart[path]
        if home not in self._folder_names:
            self._folder_names[home] = f"more-{len(self.edition.plugin_folders) + 1}"
            self._list_folder(self._folder_names[home], plugin)
        return self._folder_names[home]

    def _list_folder(self, folder: str, plugin: Plugin) -> None:
        """Have the page load a folder, and give a plugin's games the names that they have here."""
        if plugin.rename:
            namespace = own_namespace(plugin.parts, plugin.modes)
            namespace.folders.append(folder)
            self.edition.hand_ins.append(namespace)
        else:
            self.edition.plugin_folders.append(folder)

    def _follow_code(self, plugin: Plugin, file: Path, package: str) -> None:
        """Add the plugins that a module imports, and refuse what would fail in the page."""
        try:
            code = decode(read_bytes(file)).text
            tree = ast.parse(code, file)
        except SyntaxError as error:
            if is_draft(file, path_of(plugin)):
                return
            raise UserError(str(Failure(plugin.name, error.msg, str(file), error.lineno))) from None
        if "read_workbook" in code:
            self.imported.add("python_calamine")
        home = path_of(plugin).parent
        for module, line, is_optional in imports_in(tree, package):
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
            if not (is_available or is_optional or plugin.run_by):
                reason = _("It imports {name}, which a page does not have.").format(name=top)
                raise UserError(str(Failure(plugin.name, reason, str(file), line)))


def own_levels(session: Session, games: Sequence[Game]) -> Iterator[str]:
    """Give the titles of the levels that the author has added, which a page does not hold."""
    for game in games:
        for mode in [mode for mode in session.catalog.modes_of(game) if mode.add_level]:
            if levels := Progress(session, game, mode).levels:  # else it has failed, and is named
                bundled = [level.name for level in levels_of(mode, Player(DEFAULT_NAME))]
                yield from (level.title for level in levels if level.name not in bundled)


def _modules_of_a_page(runtime: Runtime) -> set[str]:
    """Return the top-level modules that a plugin can import in a page."""
    with zipfile.ZipFile(io.BytesIO(runtime.read("python_stdlib.zip"))) as library:
        standard = {name.partition("/")[0].removesuffix(".py") for name in library.namelist()}
    modules = {*standard, *BUILT_IN_MODULES.split(), *PURE, *WHEELS, "launcher"}
    return modules - set(USELESS_MODULES)


def _text_without_home(text: str) -> str:
    return without_home(text.encode()).decode()


def _files_inside(folder: Path, names: list[str]) -> list[Path]:
    """Of the files that a worker names, keep those that lie in this folder and are not private."""
    files = [Path(os.path.normpath(folder / name)) for name in names]
    inside = set(files_under(folder))
    return [file for file in files if file in inside and not is_private(file)]


def _may_be_packed(file: Path) -> bool:
    return os.path.isfile(file) and not is_private(file)
