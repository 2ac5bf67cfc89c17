"""Starts workers in the sandbox. One has no file but those that it is given, in its own memory.

Deno refuses it every file, the network, other programs and the environment.
"""

import json
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from launcher.contract.errors import UserError, shortened
from launcher.contract.translation import LAUNCHER_FOLDER, _, language
from launcher.kit.sandbox.bytecode import Files, compiled_files, compiled_library
from launcher.kit.sandbox.deno import ProgressBar, find_deno, no_progress_bar
from launcher.loading.modules import BUNDLED
from launcher.loading.worker import Channel, Worker, WorkerEnded
from launcher.web.edition import HOME, ROOT
from launcher.web.packing.libraries import FOR_TILED, library_files
from launcher.web.packing.runtime import Runtime, write_with_folder

PYTHON_MEGABYTES = 512  # beyond this, Python raises MemoryError
PROCESS_MEGABYTES = 800  # with its files. Beyond this, the worker is ended.
WASM_PAGES_IN_A_MEGABYTE = 16
BOOT_SCRIPT = Path(__file__).with_name("boot.js")
NOT_NEEDED = {"tests", "templates", "__pycache__"}  # folders of Borne's
# Deno reads no project's files, imports nothing from the network, and never asks for a permission.
DENO_OPTIONS = ["--no-prompt", "--no-config", "--no-lock", "--no-npm", "--no-remote"]
DENO_OPTIONS += ["--deny-import", "--no-code-cache"]
V8_OPTIONS = [
    f"--wasm-max-mem-pages={PYTHON_MEGABYTES * WASM_PAGES_IN_A_MEGABYTE}",
    # With these, V8 optimises only the busiest of Python's code. A start takes a third less time,
    # and 20 MB less, and a round is no slower.
    "--no-wasm-inlining",
    "--wasm-tiering-budget=200000000",
    "--max-semi-space-size=1",
]


class Sandbox:
    """All that it takes to start workers in the sandbox. Making one fetches what is missing."""

    def __init__(self, runtime: Runtime, progress_bar: ProgressBar = no_progress_bar) -> None:
        self._deno = find_deno(runtime.folder, progress_bar)
        self._pyodide = runtime.pyodide_folder()
        self.library = self._pyodide / "python_stdlib.zip"
        libraries, _licences = library_files(runtime, imported=["anyascii", *FOR_TILED])
        sources = _in_root(libraries) | _own_files(LAUNCHER_FOLDER)
        bundled = _own_files(BUNDLED)
        library = runtime.cache / "compiled-library.zip"
        try:
            if not library.is_file():
                write_with_folder(library, compiled_library(sources, self._start_bare))
            self.library = library
            cache = runtime.cache / "compiled-modules.zip"
            compiled = compiled_files(sources | bundled, cache, self._start_bare)
        except WorkerEnded as end:
            message = _("The sandbox cannot start: {reason}.")
            raise UserError(message.format(reason=shortened(end, 300))) from None
        self.launcher_files = sources | compiled
        self.bundled_plugins = bundled

    def start(
        self,
        function: Callable[[Channel], None],
        files: Mapping[str, bytes],
        variables: Mapping[str, str] = {},
    ) -> Worker:
        """Run `function(channel)` with the launcher, its libraries and these files.

        A file's key is its absolute path in the sandbox. There are no plugins but those given.
        """
        return self._start_bare(function, {**self.launcher_files, **files}, variables)

    def _start_bare(
        self, function: Callable[[Channel], None], files: Files, variables: Mapping[str, str] = {}
    ) -> Worker:
        header = {
            "loader": (self._pyodide / "pyodide.mjs").as_uri(),
            "runtime": str(self._pyodide),
            "library": str(self.library),
            "root": ROOT,
            "most_bytes": PROCESS_MEGABYTES * 2**20,
            "variables": {"BORNE_HOME": HOME, "BORNE_LANGUAGE": language(), **variables},
        }
        # Deno may only read Pyodide's own files, and boot.js gives that up before a plugin runs.
        readable = [str(path).replace(",", ",,") for path in (self._pyodide, self.library)]
        command = [str(self._deno), "run", *DENO_OPTIONS, f"--allow-read={','.join(readable)}"]
        command += [f"--v8-flags={','.join(V8_OPTIONS)}", str(BOOT_SCRIPT)]
        return SandboxWorker(function, command, header, files)


class SandboxWorker(Worker):
    """A worker that Deno runs."""

    def __init__(
        self,
        function: Callable[[Channel], None],
        command: list[str],
        header: dict[str, Any],
        files: Files,
    ) -> None:
        # Deno has storage of its own, which needs no permission. It goes where nothing is kept.
        self._folder = TemporaryDirectory(prefix="borne-", ignore_cleanup_errors=True)
        variables = {"DENO_DIR": self._folder.name, "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
        if "SYSTEMROOT" in os.environ:  # no program starts without it on Windows
            variables["SYSTEMROOT"] = os.environ["SYSTEMROOT"]
        self._start(command, variables, Path(self._folder.name))
        header = header | {
            "module": function.__module__,
            "function": function.__name__,
            "files": [[path, len(data)] for path, data in files.items()],
        }
        with suppress(OSError):  # Deno has ended, which `receive` will report
            self._requests.writelines([json.dumps(header).encode(), b"\n", *files.values()])
            self._requests.flush()

    def kill(self) -> None:
        super().kill()
        self._folder.cleanup()


def _own_files(folder: Path) -> Files:
    """Read one of Borne's two packages, without what no worker needs."""
    files = {}
    for parent, inner_folders, names in os.walk(folder):
        inner_folders[:] = sorted(set(inner_folders) - NOT_NEEDED)
        for name in sorted(names):
            file = Path(parent, name)
            files[file.relative_to(folder.parent).as_posix()] = file.read_bytes()
    return _in_root(files)


def _in_root(files: Files) -> Files:
    return {f"{ROOT}/{name}": data for name, data in files.items()}
