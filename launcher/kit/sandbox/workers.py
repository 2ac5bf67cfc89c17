"""Starts plugins' workers in the sandbox, and chooses which files each one gets."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from launcher.kit.hand_ins.hand_in import HandIn, path_in_sandbox
from launcher.kit.plugin_workers import PluginFolders, Plugins, PluginWorkers, WorkerFunction
from launcher.kit.sandbox.bytecode import Files
from launcher.kit.sandbox.sandbox import Sandbox
from launcher.loading.catalog import Catalog
from launcher.loading.importing import GIVEN, HAND_IN
from launcher.loading.worker import Worker
from launcher.web.packing.descriptions import declared_files, sounds_of
from launcher.web.packing.plugin_files import PluginFiles


class SandboxedWorkers(PluginWorkers):
    """A worker gets one hand-in, the bundled plugins, and the user's that a round may need.

    It gets no other hand-in, and no plugin of the user's that only has bots or commands.
    """

    is_sandbox = True

    def __init__(self, catalog: Catalog, sandbox: Sandbox) -> None:
        super().__init__(catalog)
        self.sandbox = sandbox

    def start(
        self,
        function: WorkerFunction,
        hand_in: HandIn | None = None,
        variables: Mapping[str, str] = {},
    ) -> Worker:
        files, folders = self._users_plugins
        if hand_in:
            files = files | _read(hand_in.files())
            folders = folders | {path_in_sandbox(folder): HAND_IN for folder in hand_in.folders}
        worker = self.sandbox.start(function, self.sandbox.bundled_plugins | files, variables)
        self._endings.enter_context(worker).send(Plugins(folders))
        return worker

    @cached_property
    def _users_plugins(self) -> tuple[Files, PluginFolders]:
        """Give the files that a page would have of the user's games, and their folders."""
        files: Files = {}
        folders: PluginFolders = {}
        for plugin in self.catalog.plugins.values():
            may_be_needed = plugin.parts or plugin.modes or plugin.games_in
            if plugin.path and plugin.source != "bundled" and may_be_needed:
                others = self.catalog.plugins.keys() - {plugin.name}
                sounds = filter(Path.is_file, sounds_of(plugin))
                named = PluginFiles(plugin.path, (), others).taken
                files |= _read([*named, *sounds, *declared_files(plugin)])
                if plugin.source == GIVEN:
                    folders[path_in_sandbox(plugin.path)] = GIVEN
                else:
                    folders[path_in_sandbox(plugin.path.parent)] = "folder"
        return files, folders


def _read(files: list[Path]) -> Files:
    return {path_in_sandbox(file): file.read_bytes() for file in files}
