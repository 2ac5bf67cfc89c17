"""What discovery found: plugins, their games and extensions, and those that failed."""

import linecache
import os
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import click
from msgspec import Struct
from pluggy import HookCaller

from launcher.contract.errors import UserError, unknown_name
from launcher.contract.game import Bot, Extension, Game
from launcher.contract.mode import Mode
from launcher.contract.translation import LAUNCHER_FOLDER, Phrase, _, labelled
from launcher.rounds.spec import RoundSpec

T = TypeVar("T")
Titled = Game | Extension | Mode | Bot
Registered = Titled | click.Command  # all that a plugin's hooks may give
# A page lacks most bundled plugins. It puts the names of their parts here, which stay reserved.
KNOWN_BUNDLED: set[str] = set()
PLAIN = "standard"  # the name of the mode that stands for a game as it is


@cache
def _plain_mode(game: str) -> Mode:
    """Give the mode that stands for a game as it is. The cache makes it always the same one."""
    return Mode(PLAIN, "Standard", game, folder=LAUNCHER_FOLDER)


def plugin_path(path: Path) -> Path:
    """Give the whole path of the plugin that is meant. An __init__.py stands for its folder."""
    return Path(os.path.abspath(path.parent if path.name == "__init__.py" else path))


class Plugin(Struct, eq=False):
    """A file, a folder or an installed package, with what it has registered.

    A script counts as one too. It is never imported: another plugin gives its games.
    """

    name: str
    source: str  # "bundled", "user", "folder", "installed", "path" or "hand-in"
    module: str
    path: Path | None = None  # its folder, or its single file
    parts: list[Game | Extension] = []
    commands: list[click.Command] = []
    modes: list[Mode] = []
    bots: list[Bot] = []
    rename: Callable[[Titled], Any] | None = None  # if it has names of its own: see namespaces.py
    ending: str = ""  # what the names of a hand-in end in, in a page
    neighbours: list[Path] = []  # the modules beside it that it imports, and that are no plugins
    games_in: HookCaller | None = None  # its borne_games_in, if it runs scripts
    templates: HookCaller | None = None  # its borne_templates
    run_by: "Plugin | None" = None  # for a script, the plugin that has answered for it
    failure: "Failure | None" = None  # why it has not loaded

    @property
    def paths(self) -> list[Path]:
        """Where its code is: its own path, then those of its neighbours."""
        return [self.path, *self.neighbours] if self.path else []

    @property
    def is_script(self) -> bool:
        return self.run_by is not None

    def holds(self, file: str) -> bool:
        """Whether a file is one of the plugin's own, or one of its neighbours."""
        return any(map(Path(file).is_relative_to, self.paths))


class Call(Struct, frozen=True):
    """One level of a call stack."""

    file: str
    line: int
    function: str


class Failure(Struct, frozen=True):
    """The report of what went wrong in a plugin, and where. It can be listed, shown or sent."""

    plugin: str
    cause: str | Phrase | Callable[[], str]  # put into words when it is shown
    file: str = ""
    line: int | None = None
    stack: tuple[Call, ...] = ()  # the plugins' own calls, the outermost first
    hangs: bool = False  # whether it was stopped for taking too long

    @property
    def reason(self) -> str:
        return self.cause() if callable(self.cause) else str(self.cause)

    @property
    def place(self) -> str:
        if self.line is None:
            return self.file
        return _("{file}, line {line}").format(file=self.file, line=self.line)

    @property
    def place_and_reason(self) -> str:
        return labelled(self.place, self.reason)

    def stack_lines(self) -> list[str]:
        """Show each call as a traceback does: its place, then its line of code."""
        lines = []
        for call in self.stack:
            linecache.checkcache(call.file)  # it may have been edited since it was last shown
            place = _("{file}, line {line}, in {function}")
            lines.append(
                "  " + place.format(file=call.file, line=call.line, function=call.function)
            )
            lines.append("    " + linecache.getline(call.file, call.line).strip()[:200])
        return lines

    def __str__(self) -> str:
        return labelled(self.plugin, self.reason) + (f" ({self.place})" if self.file else "")


class Catalog:
    """Every plugin, and the games, extensions, modes, bots and commands of those that loaded."""

    def __init__(self) -> None:
        self.folders: list[Path] = []  # the plugin folders
        self.found: list[Plugin] = []  # loaded or not
        self.plugins: dict[str, Plugin] = {}  # those that have loaded
        self.parts: dict[str, Game | Extension] = {}
        self.modes: list[Mode] = []
        self.bots: list[Bot] = []
        self.failures: list[Failure] = []

    def add(self, plugin: Plugin) -> None:
        """Take in a plugin that has loaded, with all that it has registered."""
        self.plugins[plugin.name] = plugin
        self.parts |= {part.name: part for part in plugin.parts}
        self.modes += plugin.modes
        self.bots += plugin.bots

    def drop(self, plugin: Plugin) -> None:
        """Take out a plugin, with all that it has registered."""
        del self.plugins[plugin.name]
        self._list_again()

    def take_from(self, plugin: Plugin, is_unwanted: Callable[[Registered], bool]) -> None:
        """Take out some of what a plugin has registered. The plugin stays."""
        plugin.parts = [part for part in plugin.parts if not is_unwanted(part)]
        plugin.modes = [mode for mode in plugin.modes if not is_unwanted(mode)]
        plugin.bots = [bot for bot in plugin.bots if not is_unwanted(bot)]
        plugin.commands = [command for command in plugin.commands if not is_unwanted(command)]
        self._list_again()

    def _list_again(self) -> None:
        self.parts, self.modes, self.bots = {}, [], []
        for plugin in list(self.plugins.values()):
            self.add(plugin)

    @property
    def games(self) -> dict[str, Game]:
        return {name: part for name, part in self.parts.items() if isinstance(part, Game)}

    @property
    def extensions(self) -> dict[str, Extension]:
        return {name: part for name, part in self.parts.items() if isinstance(part, Extension)}

    @property
    def commands(self) -> dict[str, click.Command]:
        return {
            str(command.name): command
            for plugin in self.plugins.values()
            for command in plugin.commands
        }

    def game(self, name: str) -> Game:
        return self._named(name, self.games, _("There is no game “{name}”."))

    def extension(self, name: str) -> Extension:
        return self._named(name, self.extensions, _("There is no extension “{name}”."))

    def part(self, name: str) -> Game | Extension:
        return self._named(name, self.parts, _("There is no game or extension “{name}”."))

    def _named(self, name: str, known: Mapping[str, T], message: str) -> T:
        if name in known:
            return known[name]
        self.refuse_failed(name)
        raise unknown_name(message, name, known)

    def refuse_failed(self, name: str) -> None:
        """Raise the failure of the plugin of this name, if any: it helps more than "unknown"."""
        for failure in self.failures:
            if failure.plugin == name:
                raise UserError(str(failure))

    def is_bundled(self, name: str) -> bool:
        """Whether a game or an extension that comes with Borne has this name."""
        is_here = name in self.parts and self.plugin_of(self.parts[name]).source == "bundled"
        return is_here or name in KNOWN_BUNDLED

    def bundled_names(self) -> list[str]:
        """List the names of the games and the extensions that come with Borne."""
        return sorted(filter(self.is_bundled, {*self.parts, *KNOWN_BUNDLED}))

    def extensions_of(self, game: Game) -> list[Extension]:
        """List the extensions of a game that the user can switch on: not a mode's own."""
        return [
            extension
            for extension in self.extensions.values()
            if extension.game == game.name and not self.owner_of(extension)
        ]

    def owner_of(self, part: Game | Extension) -> Mode | None:
        """Give the mode that brings this part as an extension of its own, if there is one."""
        return next((mode for mode in self.modes if part in mode.extensions), None)

    def modes_of(self, game: Game) -> list[Mode]:
        """List a game's modes, those of its own plugin first.

        If only other plugins give it modes, the plain game comes first, as a mode.
        """
        modes = [mode for mode in self.modes if mode.game == game.name]
        own = [
            mode
            for plugin in self.plugins.values()
            if game in plugin.parts
            for mode in plugin.modes
            if mode in modes
        ]
        if modes and not own:
            own = [_plain_mode(game.name)]
        return own + [mode for mode in modes if mode not in own]

    def mode(self, game: Game, name: str) -> Mode:
        known = {mode.name: mode for mode in self.modes_of(game)}
        return self._named(name, known, _("There is no mode “{name}”."))

    def bots_of(self, game: str) -> dict[str, Bot]:
        return {bot.name: bot for bot in self.bots if bot.game == game}

    def bot(self, game: Game, name: str) -> Bot:
        return self._named(name, self.bots_of(game.name), _("There is no bot “{name}”."))

    def plugins_of(self, spec: RoundSpec) -> list[Plugin]:
        """Give the plugins whose code a round runs, in the order in which a guard suspects them.

        The game's own is last, since the game may be in any call stack of a bot or an extension.
        """
        bots = [seat.bot for seat in spec.seats if seat.bot]
        plugins = [self.plugin_of(bot) for bot in bots]
        plugins += [self.plugin_of(extension) for extension in reversed(spec.extensions)]
        plugins += [self.plugin_of(spec.mode or spec.game), self.plugin_of(spec.game)]
        # A plugin that is listed twice keeps its later place.
        return [
            plugin for index, plugin in enumerate(plugins) if plugin not in plugins[index + 1 :]
        ]

    def plugin_of(self, part: Game | Extension | Mode | Bot) -> Plugin:
        """Give the plugin that has registered this. A mode or bot of no plugin is its game's."""
        plugins = self.plugins.values()
        if isinstance(part, Mode | Bot):
            for plugin in plugins:
                if part in plugin.modes or part in plugin.bots:
                    return plugin
            return self.plugin_of(self.game(part.game))
        for plugin in plugins:
            for registered in plugin.parts:
                if registered.name == part.name:
                    return plugin
        raise LookupError(f"No plugin has registered {part.name!r}.")

    def plugin_at(self, path: Path) -> Plugin:
        """Give the plugin that was loaded from a file or a folder, or raise why it has failed."""
        for plugin in self.found:
            if plugin.path == plugin_path(path):
                if self.plugins.get(plugin.name) is plugin:
                    return plugin
                if plugin.failure:
                    raise UserError(str(plugin.failure))
        raise UserError(_("There is no file or folder “{name}”.").format(name=path))

    def games_at(self, path: Path) -> list[Game]:
        """List the games that a file or a folder has brought."""
        return [part for part in self.plugin_at(path).parts if isinstance(part, Game)]

    def plugins_with_command(self, name: str | None) -> list[Plugin]:
        """Give the plugin that adds this command, in a list. It is empty for the launcher's own."""
        return [
            plugin
            for plugin in self.plugins.values()
            if any(command.name == name for command in plugin.commands)
        ]
