"""Where a user's files are. On macOS and Windows, config and data are one folder.

The Microsoft Store's Python keeps what it creates under AppData in a private copy, where Explorer
and editors do not look. So the system's folders are given by their real paths, which Windows can
tell only for a folder that exists: see `create`.
"""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import PlatformDirs

_SYSTEM = PlatformDirs("borne", appauthor=False)


def create() -> None:
    """Make the folders, so that their real paths are known before any is shown."""
    for folder in (plugin_settings(), user_plugins()):
        with suppress(OSError):  # the first file that cannot be written there is reported
            os.makedirs(folder, exist_ok=True)


def real_path(path: Path) -> Path:
    """Give the path at which other programs find a file or a folder."""
    return Path(os.path.realpath(path))


def config() -> Path:
    return _inside_home("config") or real_path(_SYSTEM.user_config_path)


def data() -> Path:
    return _inside_home("data") or real_path(_SYSTEM.user_data_path)


def cache() -> Path:
    """Give the cache folder. It ignores BORNE_HOME: what it holds is the same for everyone."""
    return real_path(_SYSTEM.user_cache_path)


def _inside_home(name: str) -> Path | None:
    """Give a folder inside BORNE_HOME, or None if that variable is not set."""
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
    """Give the folder for exported files, in a place that a player will find."""
    return _inside_home("exports") or _SYSTEM.user_documents_path / "Borne"


def user_plugins() -> Path:
    return data() / "plugins"


def plugin_files(plugin: str) -> Path:
    """Give the folder for a plugin's own files. It may not exist yet."""
    return data() / "files" / plugin
