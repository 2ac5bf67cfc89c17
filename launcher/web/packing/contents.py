"""Chooses what goes into a page: plugins, their files and their rules, and nothing else."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import Any

from launcher.contract.bot import Bot
from launcher.contract.challenge import Challenge
from launcher.contract.drawing.picture_file import size_of
from launcher.contract.errors import UserError
from launcher.contract.game import Extension, Game
from launcher.contract.mode import Mode
from launcher.contract.paths import file_name, leads_outside, unquoted
from launcher.contract.player import DEFAULT_NAME, Player
from launcher.contract.settings import Field, fields_of
from launcher.contract.translation import _
from launcher.host.progress import Progress
from launcher.host.session import Session
from launcher.loading.catalog import Failure, Plugin
from launcher.loading.choosing import levels_of
from launcher.storage.text import MB, read_bytes
from launcher.web.edition import ROOT, Edition
from launcher.web.packing.folder import files_under
from launcher.web.packing.libraries import PURE, Files
from launcher.web.packing.runtime import WHEELS, Runtime
from launcher.web.packing.sources import files_named_in, imports_in, tree_of

LIMIT = 100 * MB  # for all the plugins' files
# The standard modules that are built into Pyodide
NO_SOURCE = """array atexit binascii builtins cmath errno faulthandler fcntl gc itertools marshal
    math mmap posix pyexpat select sys termios time unicodedata zlib"""
NO_USE = ("multiprocessing", "socket", "ssl", "subprocess")  # they are there, but do nothing


class Contents:
    def __init__(self, session: Session, runtime: Runtime) -> None:
        self._session, self._catalog = session, session.catalog
        self.files: Files = {}
        self.imported: set[str] = set()
        self.plugins: list[Plugin] = []
        self.taken: list[Path] = []  # the author's files that are more than a plugin's own code
        self.edition = Edition([], {}, {})
        self._folders: dict[Path, str] = {}  # that hold plugins, and where each is in the page
        with zipfile.ZipFile(io.BytesIO(runtime.read("python_stdlib.zip"))) as library:
            standard = {name.partition("/")[0].removesuffix(".py") for name in library.namelist()}
        self._known = {*standard, *NO_SOURCE.split(), *PURE, *WHEELS, "launcher"} - {*NO_USE}

    def add_games(self, games: Sequence[Game]) -> None:
        """With their modes and bots. Of the author's extensions, those that are switched on."""
        catalog, preferences = self._catalog, self._session.preferences
        for game in games:
            modes, bots = catalog.modes_of(game), catalog.bots_of(game.name).values()
            named = [one for mode in modes for one in mode.extensions if isinstance(one, str)]
            own: list[Game | Mode | Bot] = [game, *modes, *bots]
            for plugin in map(catalog.plugin_of, own):
                self._add_plugin(plugin)
            for one in catalog.extensions_of(game):
                plugin = catalog.plugin_of(one)
                if plugin.source == "bundled" or preferences.enabled(one) or one.name in named:
                    self._add_plugin(plugin)
        for part in (part for plugin in self.plugins for part in plugin.parts):
            is_played = (part.name if isinstance(part, Game) else part.game) in (
                x.name for x in games
            )
            self.edition.rules[part.name] = self._rules_of(part) if is_played else {}
            if not catalog.owner_of(part):
                is_on = is_played and (isinstance(part, Game) or preferences.enabled(part))
                self.edition.rules[part.name]["enabled"] = is_on

    def add_challenge(self, challenge: Challenge) -> None:
        """It has its own rules."""
        lineup = self._catalog.lineup_for(challenge)
        for part in filter(None, [*lineup.parts, lineup.mode]):
            self._add_plugin(self._catalog.plugin_of(part))
        self.edition.challenge = challenge

    # Rules

    def _rules_of(self, part: Game | Extension) -> dict[str, Any]:
        fields, values = fields_of(part.settings), self._session.preferences.settings(part)
        shared = {name: value for name, value in values.items() if not fields[name].personal}
        return {name: self._portable(part, fields[name], shared[name]) for name in shared}

    def _portable(self, part: Game | Extension, field: Field, value: Any) -> Any:
        """A file that a setting names goes along, under its bare name."""
        if isinstance(value, tuple):
            return [self._portable(part, field, one) for one in value]
        if not (isinstance(value, str) and field.is_own_text(value)) or value == field.default:
            return value
        if not (field.reads or leads_outside(value)):
            return value
        name = f"rules/{part.name}/{field.name}/{file_name(value)}"
        if field.excerpt:
            name, text = (
                str(PurePosixPath(name).with_suffix(".txt")),
                field.excerpt(unquoted(value)),
            )
        self.files[name] = text.encode() if field.excerpt else read_bytes(value)
        self.taken.append(Path(unquoted(value)))
        return f"{ROOT}/{name}"

    # Plugins

    def _add_plugin(self, plugin: Plugin) -> None:
        if plugin in self.plugins or plugin.path is None:
            return
        self.plugins.append(plugin)
        for file in files_under(plugin.path):
            is_new = self._add_file(plugin, file)
            if is_new and plugin.source != "bundled" and file.suffix not in (".py", ".po"):
                self.taken.append(file)
        if plugin.path.is_file():
            for sound in [
                one.folder / name for one in plugin.parts for name in one.sounds.values()
            ]:
                if sound.is_relative_to(plugin.path.parent):
                    self._add_beside(plugin, sound)
            for file in sorted(plugin.path.parent.glob("locale/*.po")):
                self._add_file(plugin, file)
        for game in [
            one.game
            for one in (*plugin.parts, *plugin.modes, *plugin.bots)
            if not isinstance(one, Game)
        ]:
            self._add_plugin(self._catalog.plugin_of(self._catalog.game(game)))

    def _add_beside(self, plugin: Plugin, path: Path) -> None:
        for file in files_under(path):
            if self._add_file(plugin, file):
                self.taken.append(file)

    def _add_file(self, plugin: Plugin, file: Path) -> bool:
        """Whether it is new."""
        assert plugin.path
        home = plugin.path.parent
        inner = file.relative_to(home)
        if plugin.source == "installed" and file.is_relative_to(plugin.path):
            self.files[inner.as_posix()] = file.read_bytes()  # it may import itself by that name
            first = plugin.name + plugin.path.suffix
            inner = Path(first, *inner.parts[1:])
        name = f"{self._place_of(home, plugin)}/{inner.as_posix()}"
        if name in self.files:
            return False
        if file.stat().st_size + sum(map(len, self.files.values())) > LIMIT:
            message = _("With {file}, the page's plugins hold over {count} MB.")
            raise UserError(message.format(file=file, count=LIMIT // MB))
        self.files[name] = file.read_bytes()
        if file.suffix == ".py":
            self._follow_code(plugin, file, ".".join(["plugins", *inner.parts[:-1]]))
        else:
            self.edition.pictures[name] = _size_or_reason(file)
        return True

    def _place_of(self, home: Path, plugin: Plugin) -> str:
        if plugin.source == "bundled":
            return "plugins"
        if home not in self._folders:
            self._folders[home] = f"more-{len(self._folders) + 1}"
            self.edition.plugin_folders.append(self._folders[home])
        return self._folders[home]

    def _follow_code(self, plugin: Plugin, file: Path, package: str) -> None:
        assert plugin.path
        try:
            tree = tree_of(file)
        except SyntaxError as error:
            raise UserError(str(Failure(plugin.name, error.msg, str(file), error.lineno))) from None
        for module, line, is_optional in imports_in(tree, package):
            top, inner, *_rest = [*module.split("."), ""]
            self.imported.add(top)
            if top == "plugins":
                self._add_module(plugin, inner)
            elif not (is_optional or top in self._known or top == plugin.module.partition(".")[0]):
                reason = _("It imports {name}, which a page does not have.").format(name=top)
                raise UserError(str(Failure(plugin.name, reason, str(file), line)))
        if plugin.path.is_file():
            others = [one.path for one in self._catalog.found]
            for path in files_named_in(tree, plugin.path.parent):
                if path.suffix != ".py" and not any(
                    one and path.is_relative_to(one) for one in others
                ):
                    self._add_beside(plugin, path)

    def _add_module(self, plugin: Plugin, name: str) -> None:
        """Another plugin, or a module that lies beside this one."""
        if name in self._catalog.plugins:
            self._add_plugin(self._catalog.plugins[name])
        elif plugin.path and name:
            for path in (plugin.path.parent / name, plugin.path.parent / f"{name}.py"):
                self._add_beside(plugin, path)


def own_levels(session: Session, games: Sequence[Game]) -> Iterator[str]:
    """The titles of those that the author has added. They lie among the players' files."""
    for game in games:
        for mode in [mode for mode in session.catalog.modes_of(game) if mode.add_level]:
            if levels := Progress(session, game, mode).levels:  # else it has failed, and is named
                bundled = [one.name for one in levels_of(mode, Player(DEFAULT_NAME))]
                yield from (one.title for one in levels if one.name not in bundled)


def _size_or_reason(file: Path) -> tuple[int, int] | str:
    try:
        return size_of(file)
    except ValueError as error:
        return str(error)
