"""Packs a page for tests that are about other things: with no trial, and quick to start.

Compiling Python's modules is most of a page's start, so these pages carry the sandbox's compiled
ones. The tests that run `publish` open pages as users get them.
"""

import functools
from importlib.util import source_from_cache
from unittest import mock

from launcher import Session
from launcher.kit.sandbox.sandbox import Sandbox
from launcher.web.edition import ROOT
from launcher.web.packing.contents import Contents
from launcher.web.packing.page import Page, html_of, payload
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


def write_page(file, *games):
    session, runtime = Session(), CompiledRuntime()
    contents = Contents(session, runtime)
    contents.add_games([session.catalog.game(game) for game in games])
    page = Page(contents, runtime)
    page.files |= compiled_modules(page.files)
    with mock.patch("launcher.web.packing.page.payload", known_payload):
        file.write_bytes(html_of("Borne", page, runtime))
    return file
