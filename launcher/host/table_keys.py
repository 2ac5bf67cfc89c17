"""Which score table a round belongs in: the key that its spec gives."""

import hashlib
import os
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec.structs import replace

from launcher.contract.game import Extension, Game
from launcher.contract.mode import Level, Mode
from launcher.contract.paths import file_name
from launcher.contract.settings import Field, fields_of, values_before
from launcher.contract.translation import _
from launcher.rounds.plugin_mistakes import PluginMistake, as_json
from launcher.rounds.spec import NOT_PREPARED, RoundSpec, full_key
from launcher.storage.history.score_tables import TableKey

NOT_IN_PLAYED = object()  # stands for a setting that `prepare` has not put in `context.played`


def table_key(spec: RoundSpec) -> TableKey:
    """Work out the key of a round's score table.

    For a spec that is not prepared yet, as in the menu, the files that the game reads stay unread.
    """
    if challenge := spec.challenge:
        return TableKey(challenge_digest=challenge.digest(), challenge_title=challenge.title)
    key = _key_of_settings(spec)
    if spec.mode and _changes_the_game(spec.mode, spec, key):
        key = _with_mode(key, spec.mode, spec)
    if spec.chosen_seed:
        # Only the very same round shares a seed's table: another language may give another word.
        key = replace(key, seed=spec.seed, setup_digest=_digest(spec.setup))
    return key


def _key_of_settings(spec: RoundSpec) -> TableKey:
    """Give the key that the extensions, the settings and the seats make, with no mode."""
    played = _played_settings(spec)
    extensions = {extension.name: extension.version for extension in spec.extensions}
    changes: dict[str, Any] = dict(extensions)
    settings: dict[str, Any] = {}
    defaults, unread_files = {}, []
    before = earlier_values(spec.parts)
    unused = [full_key(spec.game, name) for name in spec.mode.unused_settings] if spec.mode else []
    for part in spec.parts:
        for field in fields_of(part.settings).values():
            if not field.splits_scores:
                continue
            name = f"{part.name}.{field.name}"
            value = as_json_data(getattr(spec.settings[part.name], field.name))
            defaults[name] = as_json_data(field.default)
            if name in before and name in unused:
                settings[name] = before[name]
                continue
            is_file_of_game = part is spec.game and _names_a_file_to_read(field, value)
            if is_file_of_game and spec.setup is NOT_PREPARED:
                unread_files.append(name)
                settings[name], changes[name] = None, file_name(value)
                continue
            settings[name], shown = _counted_and_shown(
                field, value, played.get(name, NOT_IN_PLAYED)
            )
            if settings[name] != defaults[name]:
                changes[name] = shown
    return TableKey(
        extensions=extensions,
        settings=settings,
        is_match=spec.is_match,
        changes=changes,
        defaults=defaults,
        before=before,
        unread_files=tuple(unread_files),
    )


def earlier_values(parts: Iterable[Game | Extension]) -> dict[str, Any]:
    """Give the later settings' values of `before`, by their full names."""
    return {
        f"{part.name}.{name}": value
        for part in parts
        for name, value in values_before(part.settings).items()
    }


def _played_settings(spec: RoundSpec) -> dict[str, Any]:
    """Give what the game's `prepare` says that its settings came to, by their full names."""
    game = spec.game
    played = msgspec.json.decode(as_json(spec.played, "context.played", game.prepare))
    for name in played:
        if name not in fields_of(game.settings):
            raise PluginMistake(_("There is no setting “{name}”.").format(name=name), game.prepare)
    return {f"{game.name}.{name}": value for name, value in played.items()}


def _counted_and_shown(field: Field, value: Any, played: Any) -> tuple[Any, Any]:
    """Give what a setting counts as, and how a table's title shows it.

    A file counts for what it holds, wherever it is and whatever its name.
    """
    if played is not NOT_IN_PLAYED:
        if _names_a_file_to_read(field, value):
            return _digest(played), file_name(value)
        return played, played
    if field.is_own_text(value) and _is_file(value):
        return _file_digest(value), value if value == field.default else file_name(value)
    return value, value


def _names_a_file_to_read(field: Field, value: object) -> bool:
    return field.reads is not None and field.is_own_text(value)


def _fixed_that_count(spec: RoundSpec, key: TableKey) -> list[str]:
    """Name the fixed settings, except the later ones that leave the mode's tables as they were."""
    as_before = [name for name, old in key.before.items() if key.settings.get(name, old) == old]
    return sorted(spec.fixed.keys() - as_before)


def _changes_the_game(mode: Mode, spec: RoundSpec, key: TableKey) -> bool:
    """Whether a mode has tables of its own. One that changes nothing has the plain game's."""
    fixes_a_change = any(name in key.changes for name in _fixed_that_count(spec, key))
    return bool(mode.model or mode.extensions or spec.level or fixes_a_change)


def later_extensions(mode: Mode | None) -> list[Extension]:
    """List a mode's own extensions that hold only later settings: its tables may be older."""
    return [
        extension
        for extension in (mode.own_extensions if mode else [])
        if 0 < len(values_before(extension.settings)) == len(fields_of(extension.settings))
    ]


def _with_mode(key: TableKey, mode: Mode, spec: RoundSpec) -> TableKey:
    """Put the mode's name in the place of the settings and extensions that it brings."""
    fixed = spec.fixed
    extensions = [given if isinstance(given, str) else given.name for given in mode.extensions]
    brought = {*fixed, *extensions}
    # `prepare` may yet change these
    fixed_values = [key.settings.get(name) for name in _fixed_that_count(spec, key)]
    key = replace(
        key,
        mode=mode.name,
        before=key.before
        | {extension.name: extension.version for extension in later_extensions(mode)},
        fixed_digest=None if spec.setup is NOT_PREPARED else _digest(fixed_values),
        settings={name: value for name, value in key.settings.items() if name not in fixed},
        changes={name: shown for name, shown in key.changes.items() if name not in brought},
        unread_files=tuple(name for name in key.unread_files if name not in fixed),
    )
    return with_level(key, spec.level) if spec.level else key


def with_level(key: TableKey, level: Level) -> TableKey:
    return replace(key, level=level.name, content_digest=content_of(level), level_title=level.title)


def content_of(level: Level) -> str:
    """Give a digest that changes when an edit makes this another level."""
    return source_of(level) if level.content is None else _digest(level.content)


def source_of(level: Level) -> str:
    """Give a digest of a level's setup, and of the files that its settings name."""
    files = [text for text in level.settings.values() if isinstance(text, str) and _is_file(text)]
    return _digest([level.setup, *map(_file_digest, files)])


def as_json_data(value: object) -> Any:
    """Give a value as it comes back from JSON, where a tuple is a list."""
    return msgspec.json.decode(msgspec.json.encode(value))


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value, order="deterministic")).hexdigest()


def _is_file(path: str) -> bool:
    path = os.path.expanduser(path)
    return os.path.isfile(path) and os.access(path, os.R_OK)


def _file_digest(path: str) -> str:
    with open(os.path.expanduser(path), "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
