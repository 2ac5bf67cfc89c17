"""What the user has switched on, but does not get: its plugin does not load, or does not fit."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from launcher.contract.errors import UserError
from launcher.contract.files import not_written
from launcher.contract.game import Extension
from launcher.contract.translation import _
from launcher.loading.catalog import Catalog, Failure
from launcher.storage import folders
from launcher.storage.settings.toml_file import change_toml, is_untouched, read_toml

if TYPE_CHECKING:
    from tomlkit import TOMLDocument


def left_out(catalog: Catalog) -> list[str]:
    """Give a sentence for each part that is switched on, but whose plugin has failed.

    They are shown in every game, since only a plugin's code could tell which game it extends.
    """
    message = _("{name} is switched on, but is left out: {reason}")
    return [
        message.format(name=name, reason=failure.reason)
        for failure in catalog.failures
        for name, enabled in _switches(failure).items()
        if enabled and name not in catalog.parts
    ]


def unfit_remark(extensions: Sequence[Extension]) -> str:
    """Say that these extensions do not allow this many players. Without any, give ""."""
    if not extensions:
        return ""
    titles = ", ".join(extension.translate(extension.title) for extension in extensions)
    return _("Left out with this number of players: {names}").format(names=titles)


def is_switched_off(failure: Failure) -> bool:
    """Whether the user has switched off every part of the plugin that has failed."""
    switches = _switches(failure)
    return bool(switches) and not any(switches.values())


def switch_off(catalog: Catalog, name: str) -> Path | None:
    """Disable a failed plugin, or one of its parts. Gives its settings file, or None if unknown."""
    for failure in catalog.failures:
        switches, file = _switches(failure), _settings_file(failure)
        if name in switches or name == failure.plugin:
            # A plugin's name stands for all its parts.
            parts = [name] if name in switches else list(_tables(file) or [name])
            _disable(parts, file)
            return file
    return None


def _disable(parts: list[str], file: Path) -> None:
    def change(document: "TOMLDocument") -> None:
        for part in parts:
            document.setdefault(part, {})["enabled"] = False

    try:
        change_toml(file, change, [(part.lower(), "enabled") for part in parts])
    except OSError as error:
        raise not_written(file, error) from None


def _settings_file(failure: Failure) -> Path:
    return folders.plugin_settings() / f"{failure.plugin}.toml"


def _tables(file: Path) -> dict[str, dict[str, Any]]:
    return {name: table for name, table in read_toml(file).items() if isinstance(table, dict)}


def _switches(failure: Failure) -> dict[str, bool]:
    """Read from a failed plugin's settings file whether each of its parts is switched on.

    A file that the user has never changed gives nothing: an extension is off until then.
    """
    try:
        tables = {} if is_untouched(_settings_file(failure)) else _tables(_settings_file(failure))
    except UserError:  # it is named once the plugin loads again; the plugin is listed meanwhile
        return {}
    return {name: _is_enabled(table) for name, table in tables.items()}


def _is_enabled(table: dict[str, Any]) -> bool:
    lower_case = {key.lower(): value for key, value in table.items()}
    return lower_case.get("enabled") is not False
