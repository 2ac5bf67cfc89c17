"""What a round is played with: a game, its extensions, and the settings of each."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from launcher.contract.errors import UserError, unknown
from launcher.contract.game import Extension, Game
from launcher.contract.record import FORMAT, Record, Result, Rules
from launcher.contract.settings import Field, field_named, fields_of, make_settings
from launcher.contract.translation import _


class Lineup(Struct, frozen=True):
    game: Game
    extensions: tuple[Extension, ...]  # in name order
    settings: Mapping[str, Any]  # by the name of the game or extension

    @classmethod
    def of(
        cls,
        game: Game,
        extensions: Iterable[Extension] = (),
        values: Mapping[str, object] | None = None,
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
        return cls(game, ordered, settings)

    @property
    def parts(self) -> list[Game | Extension]:
        return [self.game, *self.extensions]

    def blank_record(self, player: str, seed: int, setup: object) -> Record:
        """The record of a round in which nothing has happened yet."""
        game, *extensions = map(self._rules, self.parts)
        return Record(FORMAT, player, game, extensions, seed, setup, [], 0, Result(0, False, False))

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


def locate(parts: list[Game | Extension], key: str) -> tuple[str, Field]:
    """Whose setting a key names, and which. The game is the first of the parts."""
    owner, _dot, name = key.rpartition(".")
    by_name = {part.name: part for part in parts}
    owner = owner or parts[0].name
    if owner not in by_name:
        raise unknown(_("“{name}” is not part of this round."), owner, by_name)
    return owner, field_named(fields_of(by_name[owner].settings), name)
