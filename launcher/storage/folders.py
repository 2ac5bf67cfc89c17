"""Where a user's files are. On macOS and Windows, config and data are one folder."""

import os
from pathlib import Path

from platformdirs import PlatformDirs

_SYSTEM = PlatformDirs("borne", appauthor=False)


def config() -> Path:
    return _inside_home("config") or _SYSTEM.user_config_path


def data() -> Path:
    return _inside_home("data") or _SYSTEM.user_data_path


def cache() -> Path:
    """It does not follow BORNE_HOME: what it holds is the same for everyone."""
    return _SYSTEM.user_cache_path


def _inside_home(name: str) -> Path | None:
    home = os.environ.get("BORNE_HOME")
    return Path(home, name).expanduser().absolute() if home else None


def launcher_settings() -> Path:
    return config() / "launcher.toml"


def plugin_settings() -> Path:
    return config() / "settings"


def database() -> Path:
    return data() / "borne.sqlite3"


def hangs_file() -> Path:
    return data() / "hangs.json"


def exports() -> Path:
    """Somewhere that a player will find."""
    return _inside_home("exports") or _SYSTEM.user_documents_path / "Borne"


def user_plugins() -> Path:
    return data() / "plugins"


def plugin_files(plugin: str) -> Path:
    """The folder for a plugin's own files. It may not exist yet."""
    return data() / "files" / plugin
