"""Makes the settings of a round's game and extensions, from keys such as "wind.force"."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from launcher.contract.errors import UserError, unknown_name
from launcher.contract.game import Extension, Game
from launcher.contract.settings import Field, field_named, fields_of, make_settings
from launcher.contract.translation import _


def make_all_settings(
    game: Game, extensions: Sequence[Extension], values: Mapping[str, object]
) -> dict[str, Any]:
    """Make the settings of a game and of each extension, by their names, from checked values."""
    for extension in extensions:
        if extension.game != game.name:
            message = _("{name} extends {other}, not {game}.")
            raise UserError(
                message.format(name=extension.name, other=extension.game, game=game.name)
            )
    parts: list[Game | Extension] = [game, *extensions]
    by_part: dict[str, dict[str, object]] = {part.name: {} for part in parts}
    for key, value in values.items():
        owner, field = find_setting(game, extensions, key)
        by_part[owner.name][field.name] = value
    return {part.name: make_settings(part.settings, by_part[part.name]) for part in parts}


def find_setting(
    game: Game, extensions: Sequence[Extension], key: str
) -> tuple[Game | Extension, Field]:
    """Give the game or the extension whose setting a key names, and that setting."""
    owner, _dot, name = key.rpartition(".")
    parts: dict[str, Game | Extension] = {part.name: part for part in extensions}
    parts = {game.name: game} | parts
    part = parts.get(owner or game.name)
    if part is None:
        raise unknown_name(_("“{name}” is not part of this round."), owner, parts)
    return part, field_named(fields_of(part.settings), name)


def with_values(settings: Struct, values: Mapping[str, object]) -> Any:
    """Give the settings with these values. If that changes nothing, give the very same object.

    A replay does so too, and `check` would otherwise find its state unlike the live round's.
    """
    changed = make_settings(type(settings), {**asdict(settings), **values}) if values else settings
    return settings if changed == settings else changed
