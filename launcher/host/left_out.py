"""What the user has switched on, but does not get: its plugin does not load, or does not fit."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from launcher.contract.errors import UserError
from launcher.contract.game import Extension
from launcher.contract.translation import _
from launcher.loading.catalog import Catalog, Failure
from launcher.storage import folders
from launcher.storage.settings.toml_file import change_toml, is_untouched, read_toml

if TYPE_CHECKING:
    from tomlkit import TOMLDocument


def left_out(catalog: Catalog) -> list[str]:
    """A sentence for each. What it extends is not known, since only its code could tell."""
    message = _("{name} is switched on, but is left out: {reason}")
    return [
        message.format(name=name, reason=failure.reason)
        for failure in catalog.failures
        for name, enabled in _switches(failure).items()
        if enabled and name not in catalog.parts
    ]


def too_many_for(extensions: Sequence[Extension]) -> str:
    titles = ", ".join(one.translate(one.title) for one in extensions)
    return titles and _("Left out with this number of players: {names}").format(names=titles)


def is_switched_off(failure: Failure) -> bool:
    switches = _switches(failure)
    return bool(switches) and not any(switches.values())


def switch_off(catalog: Catalog, name: str) -> Path | None:
    """Disable a plugin that fails, or one of its parts. Gives its file, if there is such a one."""
    for failure in catalog.failures:
        switches, file = _switches(failure), _file(failure)
        if name in switches or name == failure.plugin:
            parts = [name] if name in switches else list(_tables(file) or [name])

            def change(document: "TOMLDocument", parts: list[str] = parts) -> None:
                for part in parts:
                    document.setdefault(part, {})["enabled"] = False

            change_toml(file, change, [(part.lower(), "enabled") for part in parts])
            return file
    return None


def _file(failure: Failure) -> Path:
    return folders.plugin_settings() / f"{failure.plugin}.toml"


def _tables(file: Path) -> dict[str, dict[str, Any]]:
    return {name: table for name, table in read_toml(file).items() if isinstance(table, dict)}


def _switches(failure: Failure) -> dict[str, bool]:
    """Only in a file that the user has changed: an extension is off until then."""
    try:
        tables = {} if is_untouched(_file(failure)) else _tables(_file(failure))
    except UserError:  # it is named once the plugin loads again; the plugin is listed meanwhile
        return {}
    return {name: _is_enabled(table) for name, table in tables.items()}


def _is_enabled(table: dict[str, Any]) -> bool:
    return {key.lower(): value for key, value in table.items()}.get("enabled") is not False
