"""What discovery found: plugins, their games and extensions, and those that failed."""

import linecache
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

import click
from msgspec import Struct

from launcher.contract.errors import UserError, shortened, unknown
from launcher.contract.game import Extension, Game
from launcher.contract.record import Record
from launcher.contract.translation import Phrase, _
from launcher.rounds.lineup import Lineup
from launcher.rounds.playback import Playback

T = TypeVar("T")


class Plugin(Struct, eq=False):
    name: str
    source: str  # "bundled", "user", "folder" or "installed"
    module: str
    path: Path | None = None  # its folder, or its single file
    parts: list[Game | Extension] = []
    commands: list[click.Command] = []

    def holds(self, file: str) -> bool:
        return self.path is not None and Path(file).is_relative_to(self.path)


class Call(Struct, frozen=True):
    """One level of a call stack."""

    file: str
    line: int
    function: str


class Failure(Struct, frozen=True):
    plugin: str
    cause: str | Phrase | Callable[[], str]  # put into words when it is shown
    file: str = ""
    line: int | None = None
    stack: tuple[Call, ...] = ()  # the plugins' own calls, the outermost first
    hangs: bool = False

    @property
    def reason(self) -> str:
        return self.cause() if callable(self.cause) else str(self.cause)

    @property
    def place(self) -> str:
        if self.line is None:
            return self.file
        return _("{file}, line {line}").format(file=self.file, line=self.line)

    def stack_lines(self) -> list[str]:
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
        return f"{self.plugin}: {self.reason}" + (f" ({self.place})" if self.file else "")


class Catalog:
    def __init__(self) -> None:
        self.found: list[Plugin] = []  # loaded or not
        self.plugins: dict[str, Plugin] = {}
        self.parts: dict[str, Game | Extension] = {}
        self.failures: list[Failure] = []

    @property
    def games(self) -> dict[str, Game]:
        return {name: part for name, part in self.parts.items() if isinstance(part, Game)}

    @property
    def extensions(self) -> dict[str, Extension]:
        return {name: part for name, part in self.parts.items() if isinstance(part, Extension)}

    @property
    def commands(self) -> dict[str, click.Command]:
        return {str(one.name): one for plugin in self.plugins.values() for one in plugin.commands}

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
        raise unknown(message, name, known)

    def refuse_failed(self, name: str) -> None:
        """If a plugin of this name has failed, its reason helps more than "unknown" would."""
        for failure in self.failures:
            if failure.plugin == name:
                raise UserError(str(failure))

    def extensions_of(self, game: Game) -> list[Extension]:
        return [one for one in self.extensions.values() if one.game == game.name]

    def plugin_of(self, part: Game | Extension) -> Plugin:
        plugins = self.plugins.values()
        return next(one for one in plugins if any(own.name == part.name for own in one.parts))

    def lineup_of(self, record: Record) -> Lineup:
        """The rules that a record names, looked up among the loaded plugins."""
        values: dict[str, object] = {}
        for rules in [record.game, *record.extensions]:
            part = self.parts.get(rules.name)
            if part is None:
                message = _("This round needs “{name}”, which is not installed.")
                raise UserError(message.format(name=shortened(rules.name)))
            if rules.version != part.version:
                message = _(
                    "This round was played with version {old} of {name}'s rules, not {new}."
                )
                raise UserError(message.format(name=part.name, old=rules.version, new=part.version))
            values |= {f"{part.name}.{name}": value for name, value in rules.settings.items()}
        extensions = [self.extension(rules.name) for rules in record.extensions]
        return Lineup.of(self.game(record.game.name), extensions, values)

    def playback(self, record: Record) -> Playback:
        return Playback(record, self.lineup_of(record))
