"""What the workers that run plugins have in common: how they load them, and why they may end."""

from pathlib import Path

from launcher.contract.translation import _
from launcher.loading.blame import stuck_reason
from launcher.loading.catalog import Catalog
from launcher.loading.discovery import discover
from launcher.loading.hangs import Hangs
from launcher.loading.importing import HAND_IN
from launcher.loading.worker import WorkerEnded
from launcher.storage.folders import hangs_file

PluginFolders = dict[str, str]  # for each folder, the `source` of the plugins in it


def plugin_folders(catalog: Catalog) -> PluginFolders:
    """Give the folders in which a worker must look, to find the same plugins as this process."""
    return {
        str(plugin.path.parent): plugin.source
        for plugin in catalog.found
        if plugin.path and plugin.source in ("user", "folder", HAND_IN)
    }


def discover_in(folders: PluginFolders) -> Catalog:
    """Load the plugins in a worker. One that is known to hang is skipped, as in the command."""
    sources = {Path(folder): source for folder, source in folders.items()}
    return discover(sources, hangs=Hangs(hangs_file(), retries=False))


def reason_for_end(end: WorkerEnded) -> str:
    """Tell the author of a plugin why its worker has ended."""
    return stuck_reason() if end.timed_out else _("It ends the whole process.")
