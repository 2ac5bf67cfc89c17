"""Runs a project that is Python but no game yet, such as a first print("hi")."""

import runpy
import sys
from contextlib import suppress
from pathlib import Path

from launcher.contract.translation import _
from launcher.loading.catalog import Catalog, Plugin
from launcher.loading.guard import guard
from launcher.loading.importing import GIVEN, in_folder, may_be_a_script, names_a_hook
from launcher.loading.neighbours import is_source
from launcher.loading.scripts import MAIN, runners_in

IMPORTS_THE_LAUNCHER = r"(?m)^(from|import) launcher\b"


def plain_program_in(catalog: Catalog) -> Plugin | None:
    """Give the project if it is no script, and is not meant as a plugin either."""
    project = next(plugin for plugin in catalog.found if plugin.source == GIVEN)
    if project.is_script or not may_be_a_script(project):
        return None
    return None if names_a_hook(project.paths[0], IMPORTS_THE_LAUNCHER) else project


def run_plain_program(program: Plugin) -> None:
    """Run its first file to the end, as `python` would. After a mistake, raise PluginFailed."""
    file = _first_file(program.paths[0])
    sys.path.insert(0, str(file.parent))
    try:
        with guard([program], blame_all=True), suppress(SystemExit):
            runpy.run_path(str(file), run_name="__main__")
    finally:
        sys.path.remove(str(file.parent))


def what_makes_a_game(catalog: Catalog) -> str:
    """Tell a pupil what their code lacks."""
    sentences = [_("This code is not a game yet.")]
    if any(runners_in(catalog)):
        sentences.append(_("To get a picture, add a function that starts with “def draw():”."))
    sentences.append(_("A new project starts with a whole game that you can change."))
    return " ".join(sentences)


def _first_file(path: Path) -> Path:
    """Choose main.py, or else the first file that no other imports."""
    if not path.is_dir():
        return path
    not_imported = [plugin.paths[0] for plugin in in_folder(path, GIVEN)]
    choices = [path / MAIN, *not_imported, *sorted(path.iterdir())]
    return next(file for file in choices if is_source(file) and file.is_file())
