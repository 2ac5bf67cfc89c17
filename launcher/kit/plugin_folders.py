"""What another process needs, to discover the same plugins as this one."""

from pathlib import Path

from launcher.loading.catalog import Catalog
from launcher.loading.importing import HAND_IN


def plugin_folders(catalog: Catalog) -> dict[Path, str]:
    found = [plugin for plugin in catalog.found if plugin.source in ("user", "folder", HAND_IN)]
    return {plugin.path.parent: plugin.source for plugin in found if plugin.path}
