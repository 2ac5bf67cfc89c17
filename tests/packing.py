"""Packs pages for tests that are about other things: quick to write, and quick to start.

Compiling Python's modules is most of a page's start, so these pages carry the sandbox's compiled
ones. test_page.py and test_workshop_saving.py open pages as users get them.
"""

import functools
import io
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from importlib.util import source_from_cache
from unittest import mock

import pytest

from launcher import Session
from launcher.cli.main import main
from launcher.contract.translation import LAUNCHER_FOLDER
from launcher.kit.sandbox.sandbox import Sandbox
from launcher.web.edition import ROOT
from launcher.web.packing.contents import Contents
from launcher.web.packing.page import NO_ADDITIONS, Page, html_of, payload
from launcher.web.packing.runtime import Runtime

known_payload = functools.lru_cache(8)(payload)  # Pyodide's files take a second to compress


@functools.cache
def sandbox():
    return Sandbox(Runtime())


class CompiledRuntime(Runtime):
    def read(self, name):
        is_library = name == "python_stdlib.zip"
        return sandbox().library.read_bytes() if is_library else super().read(name)


def compiled_modules(sources):
    """The sandbox's .pyc files for those of its modules that are among a page's files."""
    files = {path.removeprefix(f"{ROOT}/"): data for path, data in sandbox().launcher_files.items()}
    return {
        name: data
        for name, data in files.items()
        if name.endswith(".pyc") and source_from_cache(name) in sources
    }


def quick_html(title, page, _runtime, more=NO_ADDITIONS):
    page.files |= compiled_modules(page.files)
    with mock.patch("launcher.web.packing.page.payload", known_payload):
        return html_of(title, page, CompiledRuntime(), more)


def write_page(file, *games):
    """Write a quick page of these games, without the trial that `publish` gives it."""
    session, runtime = Session(), Runtime()
    contents = Contents(session, runtime)
    contents.add_games([session.catalog.game(game) for game in games])
    file.write_bytes(quick_html("Borne", Page(contents, runtime), runtime))
    return file


def quickly(*arguments, status=0):
    """Run `publish` or `workshop` in this process, for a quick page. Gives all that it printed."""
    with (
        mock.patch("launcher.cli.publish.open_sandbox", lambda _folder: sandbox()),
        mock.patch("launcher.cli.publish.html_of", quick_html),
        mock.patch("launcher.web.workshop.frame_page.html_of", quick_html),
        mock.patch("sys.argv", ["borne", *map(str, arguments)]),
        redirect_stdout(io.StringIO()) as said,
        redirect_stderr(said),
        pytest.raises(SystemExit) as end,
    ):
        main()
    assert (end.value.code or 0) == status, said.getvalue()
    return said.getvalue()


def quickly_in(folder, *arguments):
    """Call `quickly` in a process and a home of its own, for a fixture that outlives a test."""
    code = "import sys, tests.packing; print(tests.packing.quickly(*sys.argv[1:]))"
    variables = {"BORNE_HOME": str(folder / "home"), "BORNE_LANGUAGE": "en", "PYTHONUTF8": "1"}
    variables["PYTHONPATH"] = str(LAUNCHER_FOLDER.parent)
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.check_output(
        command, cwd=folder, env=os.environ | variables, encoding="utf-8", timeout=120
    )
