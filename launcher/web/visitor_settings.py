"""Fits the settings that a visitor has stored to this edition: nobody can edit a page's files."""

import zlib

import msgspec

from launcher.contract.errors import UserError
from launcher.contract.game import Extension, Game
from launcher.contract.settings import make_settings
from launcher.host.preferences import LAUNCHER_KEYS, PluginPreferences, Section
from launcher.host.session import Session
from launcher.loading.catalog import Plugin
from launcher.loading.guard import PluginFailed, guard
from launcher.storage.notices import Notices
from launcher.web.edition import Edition, mark_file


def defaults_of(edition: Edition) -> dict[str, dict[str, object]]:
    """Give the author's settings. In a page, F5 reloads, so only R starts a round again."""
    return {part: {**rules, LAUNCHER_KEYS: ("R",)} for part, rules in edition.rules.items()}


def fit_settings(session: Session, edition: Edition) -> None:
    """Keep what still has a meaning, and put the rest back to the edition's own values."""
    # The mark says which edition the settings were last fitted to, and what its rules were.
    rules = str(zlib.crc32(msgspec.json.encode(edition.rules)))
    mark = mark_file().read_text() if mark_file().exists() else ""
    earlier_rules, _space, earlier_digest = mark.partition(" ")
    if earlier_digest == edition.digest:
        return
    session.options.file.drop_mistakes()
    session.preferences.drop_mistakes()
    if earlier_rules != rules:
        session.preferences.start_afresh()
    for player in ["", *session.players.names()]:  # "" is for what all players share
        _fit_for_player(session, edition, player)
    mark_file().parent.mkdir(parents=True, exist_ok=True)
    mark_file().write_text(f"{rules} {edition.digest}")


def _fit_for_player(session: Session, edition: Edition, player: str) -> None:
    defaults = defaults_of(edition)
    preferences = PluginPreferences(session.catalog, Notices(), lambda: player, defaults)
    for part in session.catalog.parts.values():
        section = preferences.section(part)
        if not section.file.path.exists():
            continue
        if not player:
            _forget_earlier_defaults(part, preferences)
        if not _go_together(part, section):
            _reset(section, _changed_personal(section) if player else _changed(section))
        plugin = session.catalog.plugin_of(part)
        gone = [name for name in _changed(section) if _is_gone(plugin, part, section, name)]
        _reset(section, gone)
        if part.controls and _keys_clash(part, preferences):
            controls = preferences.section(part, "controls")
            _reset(controls, _changed_personal(controls))


def _forget_earlier_defaults(part: Game | Extension, preferences: PluginPreferences) -> None:
    """Reset the personal values that stand among the shared ones: nobody has chosen them."""
    for address in preferences.section(part).file.tables:
        if address[0] == part.name:
            section = preferences.section(part, *address[1:])
            _reset(section, _changed_personal(section))


def _changed(section: Section) -> list[str]:
    """List the settings that are not at their default, apart from `enabled`."""
    values = section.values()
    values.pop("enabled", None)
    return [name for name, value in values.items() if value != section.fields[name].default]


def _changed_personal(section: Section) -> list[str]:
    """List the personal settings that are not at their default."""
    return [name for name in _changed(section) if section.fields[name].personal]


def _reset(section: Section, names: list[str]) -> None:
    section.update({name: section.fields[name].default for name in names})


def _settings(part: Game | Extension, section: Section) -> object:
    values = section.values()
    values.pop("enabled", None)
    return make_settings(part.settings, values)


def _go_together(part: Game | Extension, section: Section) -> bool:
    """Whether the plugin accepts these values as a whole."""
    try:
        _settings(part, section)
    except UserError:
        return False
    return True


def _is_gone(plugin: Plugin, part: Game | Extension, section: Section, name: str) -> bool:
    """Whether a text names a file, or one of the values on offer, that this edition lacks."""
    field, value = section.fields[name], section.values()[name]
    if not field.is_own_text(value):
        return False
    try:
        with guard([plugin], blame_all=True):
            if field.offers and value in (field.offers(_settings(part, section)) or {}):
                return False
            if field.reads:
                field.reads(value)
                return False
    except PluginFailed:  # the plugin cannot use it, whatever the reason
        return True
    return field.offers is not None


def _keys_clash(part: Game | Extension, preferences: PluginPreferences) -> bool:
    """Whether a key has two uses. Reading the controls gives a notice for each such key."""
    preferences.notices = Notices()
    preferences.controls(part)
    return bool(preferences.notices.all())
