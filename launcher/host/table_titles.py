"""What the score tables are called in the player's language, and their order."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from launcher.contract.settings import Field, as_typed, fields_of
from launcher.contract.translation import _, labelled
from launcher.host.table_keys import as_json_data, earlier_values, later_extensions
from launcher.loading.catalog import Catalog
from launcher.loading.modes import default_mode
from launcher.rounds.spec import fixed_settings
from launcher.storage.history.score_tables import ScoreTable, TableKey


def table_titles(catalog: Catalog, tables: list[ScoreTable]) -> dict[ScoreTable, str]:
    """Give each table its title, the standard tables first.

    Tables of the same title, as when a word list has been edited, are numbered.
    """
    titles, seen = {}, Counter[tuple[str, str]]()
    for table in tables:
        title = table_title(catalog, table)
        seen[table.game, title] += 1
        number = seen[table.game, title]
        titles[table] = title if number == 1 else f"{title} ({number})"

    def order(table: ScoreTable) -> tuple[Any, ...]:
        key = key_shown_today(catalog, table)
        differences = key.stored_variant()
        by_mode = table.game, -table.version, str(key.mode or "")
        return *by_mode, bool(differences), table.title, as_typed(differences), table.id

    return {table: titles[table] for table in sorted(tables, key=order)}


def table_title(catalog: Catalog, table: ScoreTable) -> str:
    """Give a title such as "Race · Speed: 12". Of a plugin that is gone, only names are known."""
    game, key = catalog.games.get(table.game), key_shown_today(catalog, table)
    words = _mode_and_level(catalog, table.game, key)
    words.append(game.translate(table.title) if game else table.title)
    if key.challenge_title is not None:
        words.append(labelled(_("Challenge"), key.challenge_title))
    if key.seed is not None:
        words.append(_("Seed {number}").format(number=key.seed))
    words += [_change_in_words(catalog, name, key.changes[name]) for name in sorted(key.changes)]
    if game and table.version != game.version:
        words.append(_("rules version {number}").format(number=table.version))
    without_repeats = dict.fromkeys(word for word in words if word)
    return " · ".join(without_repeats) or _("Standard rules")


def key_shown_today(catalog: Catalog, table: ScoreTable) -> TableKey:
    """Give a table's key, with its `changes` from today's defaults, which may be new."""
    key = table.key
    changes = dict(key.changes)
    for name, value in _open_settings(catalog, table).items():
        field = _field_named(catalog, name)
        if field and field.splits_scores:
            shown = changes.setdefault(name, value)
            if shown == as_json_data(field.default):
                del changes[name]
    return replace(key, changes=changes)


def _open_settings(catalog: Catalog, table: ScoreTable) -> dict[str, Any]:
    """Give a table's settings, with the later ones only if its mode leaves them to the player."""
    key, game = table.key, catalog.games.get(table.game)
    if game is None or key.challenge_digest:
        return key.settings
    parts = [catalog.parts[name] for name in [game.name, *key.extensions] if name in catalog.parts]
    modes = {mode.name: mode for mode in catalog.modes_of(game)}
    mode = modes.get(key.mode) if key.mode else default_mode(catalog, game, {})
    before = earlier_values([*parts, *later_extensions(mode)])
    closed = before.keys() & fixed_settings(game, mode).keys()
    return {name: value for name, value in (before | key.settings).items() if name not in closed}


def _mode_and_level(catalog: Catalog, game: str, key: TableKey) -> list[str]:
    level_title = str(key.level_title or "")
    for mode in catalog.modes:
        if (mode.game, mode.name) == (game, key.mode):
            return [mode.translate(mode.title), mode.translate(level_title)]
    return [str(key.mode or ""), level_title]


def _field_named(catalog: Catalog, full_name: str) -> Field | None:
    owner, _dot, name = full_name.partition(".")
    part = catalog.parts.get(owner)
    return fields_of(part.settings).get(name) if part else None


def _change_in_words(catalog: Catalog, full_name: str, value: object) -> str:
    """Word one of a key's `changes`: an extension and its version, or a setting and its value."""
    owner, _dot, name = full_name.partition(".")
    part, field = catalog.parts.get(owner), _field_named(catalog, full_name)
    if not name:
        title = part.translate(part.title) if part else owner
        return title if part is None or value == part.version else f"{title} (v{value})"
    if part is None or field is None:
        return f"{name} = {as_typed(value)}"
    shown = _("various") if value is None else field.shown(value, part.translate)
    return labelled(part.translate(field.label), shown)
