"""A player's own tables in a plugin's settings file, when they are renamed or removed."""

from pathlib import Path
from typing import Any

from launcher.contract.player import name_key
from launcher.storage.settings.toml_file import change_toml, read_toml

PLAYER = "player "  # [tetris."player Zoé".controls] is Zoé's own [tetris.controls]


def player_in(key: str) -> str:
    """Give the name key of the player whose table this is, or "" if it is nobody's."""
    return name_key(key[len(PLAYER) :]) if key.lower().startswith(PLAYER) else ""


def hand_over(path: Path, player: str, heir: str | None) -> None:
    """Give a player's tables to their new name, or to nobody. The plugin need not be installed."""
    own_tables = {
        (part, key): table
        for part, content in read_toml(path).items()
        if isinstance(content, dict)
        for key, table in content.items()
        if player_in(key) == name_key(player)
    }

    def change(document: Any) -> None:
        for (part, key), table in own_tables.items():
            del document[part][key]
            if heir:
                document[part][PLAYER + heir] = table

    if own_tables:
        old_addresses = {(part.lower(), key.lower()) for part, key in own_tables}
        new_addresses = {(part.lower(), f"{PLAYER}{heir}".lower()) for part, _key in own_tables}
        change_toml(path, change, old_addresses | new_addresses)
