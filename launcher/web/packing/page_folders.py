"""Gives each folder of plugins its name in a page, which hides the one on the author's machine."""

from collections.abc import Mapping
from pathlib import Path

from launcher.loading.catalog import Plugin
from launcher.loading.modules import BUNDLED
from launcher.loading.namespaces import Namespace, own_namespace
from launcher.loading.scripts import MAIN
from launcher.web.edition import Edition
from launcher.web.packing.descriptions import PluginDescription, path_of
from launcher.web.packing.file_names import composed


class PageFolders:
    """The page's folders of plugins. Each is listed in the edition, so that the page loads it."""

    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self.names = {BUNDLED: "plugins"}  # by the author's folder
        self._apart: dict[Path, str] = {}  # by plugin, for those that are loaded apart

    def add_hand_in(self, namespace: Namespace, plugins: Mapping[Path, PluginDescription]) -> None:
        """Give a hand-in's plugins folders of their own, which the page loads in a namespace."""
        self._edition.hand_ins.append(namespace)
        # A script that is called main.py takes its folder's name, which must therefore stay.
        has_main = any(path.name == MAIN and plugins[path].run_by for path in plugins)
        for path in plugins:
            if path.parent not in self.names:
                folder = f"hand-ins/{namespace.key}/{len(namespace.folders) + 1}"
                self.names[path.parent] = f"{folder}/{path.parent.name}" if has_main else folder
                namespace.folders.append(self.names[path.parent])
            self._apart[path] = self.names[path.parent]

    def path_in_page(self, plugin: Plugin, file: Path) -> str:
        """Work out the path, from ROOT, that one of a plugin's files has in the page."""
        path = path_of(plugin)
        inner = file.relative_to(path.parent)
        if plugin.source == "installed" and file.is_relative_to(path):
            inner = Path(plugin.name + path.suffix, *inner.parts[1:])
        return composed(f"{self._folder_above(plugin)}/{inner.as_posix()}")

    def _folder_above(self, plugin: Plugin) -> str:
        """Return the page's name for the folder that a plugin lies in."""
        if plugin.source == "bundled":
            return "plugins"
        path = path_of(plugin)
        is_main = plugin.is_script and path.name == MAIN
        if (plugin.rename or is_main) and path not in self._apart:
            folder = f"own-{len(self._apart) + 1}"
            self._apart[path] = f"{folder}/{path.parent.name}" if is_main else folder
            self._list(self._apart[path], plugin)
        if path in self._apart:
            return self._apart[path]
        if path.parent not in self.names:
            self.names[path.parent] = f"more-{len(self._edition.plugin_folders) + 1}"
            self._list(self.names[path.parent], plugin)
        return self.names[path.parent]

    def _list(self, folder: str, plugin: Plugin) -> None:
        """Have the page load a folder, and give a plugin's games the names that they have here."""
        if plugin.rename:
            namespace = own_namespace(plugin.parts, plugin.modes)
            namespace.folders.append(folder)
            self._edition.hand_ins.append(namespace)
        else:
            self._edition.plugin_folders.append(folder)
