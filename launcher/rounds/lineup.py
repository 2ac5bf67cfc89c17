"""What a round is played with: a game, a mode and level, extensions, and their settings."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from launcher.contract.challenge import Challenge
from launcher.contract.errors import UserError, unknown
from launcher.contract.game import Extension, Game
from launcher.contract.mode import Level, Mode, players_in
from launcher.contract.record import FORMAT, Record, Result, Rules
from launcher.contract.settings import Field, field_named, fields_of, make_settings
from launcher.contract.translation import _
from launcher.rounds.seating import Seating


class Lineup(Struct, frozen=True):
    game: Game
    extensions: tuple[Extension, ...]  # in name order
    settings: Mapping[str, Any]  # by the name of the game or extension
    mode: Mode | None = None
    level: Level | None = None
    seating: Seating = Seating()
    left_out: tuple[Extension, ...] = ()  # they cannot serve so many players
    challenge: Challenge | None = None  # which has the seed and the setup

    @classmethod
    def of(
        cls,
        game: Game,
        extensions: Iterable[Extension] = (),
        values: Mapping[str, object] | None = None,
        mode: Mode | None = None,
        level: Level | None = None,
    ) -> "Lineup":
        """`values` has keys such as "speed" for the game and "wind.force" for an extension."""
        by_name = {extension.name: extension for extension in extensions}
        ordered = tuple(by_name[name] for name in sorted(by_name))
        for extension in ordered:
            if extension.game != game.name:
                message = _("{name} extends {other}, not {game}.")
                raise UserError(
                    message.format(name=extension.name, other=extension.game, game=game.name)
                )
        parts: list[Game | Extension] = [game, *ordered]
        chosen: dict[str, dict[str, object]] = {part.name: {} for part in parts}
        for key, value in (values or {}).items():
            owner, field = locate(parts, key)
            chosen[owner][field.name] = value
        settings = {part.name: make_settings(part.settings, chosen[part.name]) for part in parts}
        return cls(game, ordered, settings, mode, level)

    @property
    def parts(self) -> list[Game | Extension]:
        return [self.game, *self.extensions]

    @property
    def mode_name(self) -> str:
        return self.mode.name if self.mode else ""

    @property
    def level_name(self) -> str:
        return self.level.name if self.level else ""

    @property
    def fixed(self) -> dict[str, object]:
        return fixed_by(self.game, self.mode, self.level)

    @property
    def players(self) -> tuple[int, int]:
        return players_in(self.game, self.mode)

    def check_count(self, count: int) -> None:
        low, high = self.players
        if not low <= count <= high:
            message = _("The number of players in {name} is {allowed}, not {count}.")
            allowed = low if low == high else _("{low} to {high}").format(low=low, high=high)
            name = f"{self.game.name} {self.mode_name}".strip()
            raise UserError(message.format(name=name, allowed=allowed, count=count))

    def extensions_unfit_for(self, count: int) -> tuple[Extension, ...]:
        """Those of the mode always serve it."""
        own = self.mode.extensions if self.mode else ()
        return tuple(
            one
            for one in (*self.extensions, *self.left_out)
            if not (one in own or one.name in own or one.players[0] <= count <= one.players[1])
        )

    def blank_record(self, player: str, seed: int, setup: object) -> Record:
        """The record of a round in which nothing has happened yet."""
        game, *extensions = map(self._rules, self.parts)
        record = Record(
            FORMAT, player, game, extensions, seed, setup, [], 0, Result(0, False, False)
        )
        names = {"mode": self.mode_name, "level": self.level_name}
        return msgspec.structs.replace(record, **names, seats=self.seating.occupants)

    def _rules(self, part: Game | Extension) -> Rules:
        values = msgspec.json.encode(msgspec.structs.asdict(self.settings[part.name]))
        return Rules(part.name, part.version, msgspec.json.decode(values))

    def changes(self) -> dict[str, object]:
        """The extensions, with the version of their rules, and the changed settings that count."""
        changes: dict[str, object] = {one.name: one.version for one in self.extensions}
        for part in self.parts:
            for name, field in fields_of(part.settings).items():
                value = getattr(self.settings[part.name], name)
                if field.splits_scores and value != field.default:
                    changes[f"{part.name}.{name}"] = value
        return dict(sorted(changes.items()))


def fixed_by(game: Game, *choices: Mode | Level | None) -> dict[str, object]:
    """The settings that a mode and a level leave no choice of, with keys such as "snake.speed"."""
    pairs = [pair for choice in choices if choice for pair in choice.settings.items()]
    return {full_key(game, key): value for key, value in pairs}


def full_key(game: Game, key: str) -> str:
    return key if "." in key else f"{game.name}.{key}"


def locate(parts: list[Game | Extension], key: str) -> tuple[str, Field]:
    """Whose setting a key names, and which. The game is the first of the parts."""
    owner, _dot, name = key.rpartition(".")
    by_name = {part.name: part for part in parts}
    owner = owner or parts[0].name
    if owner not in by_name:
        raise unknown(_("“{name}” is not part of this round."), owner, by_name)
    return owner, field_named(fields_of(by_name[owner].settings), name)
