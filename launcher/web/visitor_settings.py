"""Fits the settings that a visitor has stored to this edition: nobody can edit a page's files."""

import zlib

import msgspec

from launcher.contract.errors import UserError
from launcher.contract.game import Extension, Game
from launcher.contract.settings import make_settings
from launcher.host.preferences import LAUNCHER_KEYS, PluginPreferences, Section
from launcher.host.session import Session
from launcher.loading.blame import PLUGIN_ERRORS
from launcher.storage.notices import Notices
from launcher.web.edition import Edition, mark_file


def defaults_of(edition: Edition) -> dict[str, dict[str, object]]:
    """The author's settings. F5 does not start a round again, since it reloads the page."""
    return {part: {**rules, LAUNCHER_KEYS: ("R",)} for part, rules in edition.rules.items()}


def fit_settings(session: Session, edition: Edition) -> None:
    """Keep what still has a meaning, and put the rest back to the edition's own values."""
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
    preferences = PluginPreferences(session.catalog, Notices(), lambda: player)
    preferences.use_defaults(defaults_of(edition))
    for part in session.catalog.parts.values():
        section = preferences.section(part)
        if not section.file.path.exists():
            continue
        if not player:
            _forget_earlier_defaults(part, preferences)
        if not _go_together(part, section):
            _reset(section, _personal(section) if player else _changed(section))
        _reset(section, [name for name in _changed(section) if _is_gone(part, section, name)])
        if part.controls and _keys_clash(part, preferences):
            controls = preferences.section(part, "controls")
            _reset(controls, _personal(controls))


def _forget_earlier_defaults(part: Game | Extension, preferences: PluginPreferences) -> None:
    """A personal value that stands among the shared ones is nobody's choice."""
    for address in preferences.section(part).file.tables:
        if address[0] == part.name:
            section = preferences.section(part, *address[1:])
            _reset(section, _personal(section))


def _changed(section: Section) -> list[str]:
    """The settings that are not at their default, but for the switch."""
    values = section.values()
    values.pop("enabled", None)
    return [name for name, value in values.items() if value != section.fields[name].default]


def _personal(section: Section) -> list[str]:
    return [name for name in _changed(section) if section.fields[name].personal]


def _reset(section: Section, names: list[str]) -> None:
    section.update({name: section.fields[name].default for name in names})


def _settings(part: Game | Extension, section: Section) -> object:
    values = section.values()
    values.pop("enabled", None)
    return make_settings(part.settings, values)


def _go_together(part: Game | Extension, section: Section) -> bool:
    try:
        _settings(part, section)
    except UserError:
        return False
    return True


def _is_gone(part: Game | Extension, section: Section, name: str) -> bool:
    """Whether a text names a file, or one of the values on offer, that this edition lacks."""
    field, value = section.fields[name], section.values()[name]
    if not field.is_own_text(value):
        return False
    try:
        if field.offers and value in (field.offers(_settings(part, section)) or {}):
            return False
        if field.reads:
            field.reads(value)
            return False
    except PLUGIN_ERRORS:  # the plugin cannot use it, whatever the reason
        return True
    return field.offers is not None


def _keys_clash(part: Game | Extension, preferences: PluginPreferences) -> bool:
    preferences.notices = Notices()
    preferences.controls(part)
    return bool(preferences.notices.all())
