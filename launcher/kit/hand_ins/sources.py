"""Tells what a pupil's file is, and which other files it uses, without running it."""

import os
import warnings
from pathlib import Path

from launcher.contract.errors import UserError
from launcher.loading import importing
from launcher.loading.catalog import Catalog
from launcher.loading.importing import ARCHIVES, NOT_PLUGINS, names_a_hook
from launcher.loading.neighbours import imported_beside, is_source
from launcher.loading.scripts import script_at
from launcher.storage.unpacker import entries_of
from launcher.web.packing.descriptions import declared_files
from launcher.web.packing.plugin_files import MEDIA_ENDINGS, PluginFiles

SOURCES = (".py", ".pyw", ".py.txt")  # the last two get a line that says how to rename them
TILED_FILES = (".tmx", ".tmj", ".tsx", ".tsj")
MEDIA = (*MEDIA_ENDINGS, *TILED_FILES)
HOOK_DEFINITION = r"(?m)^def borne_"
# Loading the hand-in will name such a mistake. The last two come from code that is nested too deep.
UNREADABLE = (UserError, OSError, SyntaxError, ValueError, RecursionError, MemoryError)


def is_test(path: Path) -> bool:
    """Whether it is a plugin's test. A file such as test_Eva.py is none if it defines a hook."""
    if path.is_dir():
        return path.name in NOT_PLUGINS
    has_a_tests_name = path.stem in NOT_PLUGINS or path.name.startswith("test_")
    if not (has_a_tests_name and is_source(path) and os.access(path, os.R_OK)):
        return False
    return not names_a_hook(path, HOOK_DEFINITION)


def is_module(path: Path) -> bool:
    """Whether it is a Python file or a package."""
    return is_source(path) or os.path.exists(path / "__init__.py")


def is_plugin_module(path: Path) -> bool:
    """Whether it is a Python file or a package that names a hook, and is no test."""
    return is_module(path) and not is_test(path) and _may_name_a_hook(path)


def is_script(path: Path, catalog: Catalog) -> bool:
    """Whether it is a Python file or a folder that a plugin of the catalog can run."""
    is_code = (is_source(path) or path.is_dir()) and not is_test(path)
    return is_code and script_at(path, catalog) is not None


def is_loadable(path: Path, catalog: Catalog) -> bool:
    """Whether it is a plugin, or a script of one file."""
    return is_plugin_module(path) or (path.is_file() and is_script(path, catalog))


def plugins_with_games(catalog: Catalog) -> set[str]:
    """Name the plugins that a pupil may import."""
    return {catalog.plugin_of(game).name for game in catalog.games.values()}


def is_work(path: Path, catalog: Catalog) -> bool:
    """Whether it may be a pupil's whole work: a plugin, a script, an archive or a folder."""
    if path.is_dir():
        holds_code = any(file.name.lower().endswith(SOURCES + ARCHIVES) for file in path.rglob("*"))
        return not is_test(path) and (holds_code or not os.access(path, os.R_OK))
    name = path.name.lower()
    is_code = name.endswith(SOURCES) and not is_test(path)
    return name.endswith(ARCHIVES) or (
        is_code and (_may_name_a_hook(path) or is_script(path, catalog))
    )


def used_by(plugin: Path, catalog: Catalog) -> list[Path]:
    """List what a plugin uses beside it: the helpers that it imports, and the data that they name.

    A plugin is never a helper, and neither is what it imports as one of the catalog's games.
    """
    games = plugins_with_games(catalog)
    beside = set(entries_of(plugin.parent)) - {plugin}
    modules, data = [plugin], set()
    for module in modules:  # the list grows meanwhile
        try:
            with warnings.catch_warnings(action="ignore"):  # Python's, about the pupil's style
                files = PluginFiles(module, (), games)
        except UNREADABLE:
            continue
        for path in sorted(beside.intersection(imported_beside(module, games))):
            if path not in modules and not importing.is_plugin(path):
                modules.append(path)
        # With f"{card}.png" in its code, any picture beside it may be one that it draws.
        likely = [file for file in files.left_out if file.suffix.lower() in MEDIA]
        for file in [*files.taken, *likely]:
            data.update(beside.intersection([] if is_source(file) else [file, *file.parents]))
    if script := script_at(plugin, catalog):
        for file in declared_files(script):
            data.update(beside.intersection([file, *file.parents]))
    others = sorted(data - {*modules})
    return modules[1:] + [entry for entry in others if _is_only_data(entry, catalog)]


def _is_only_data(path: Path, catalog: Catalog) -> bool:
    """Whether it can be nobody's work. A folder of pictures may hold the script that made them."""
    if not path.is_dir():
        return not is_work(path, catalog)
    has_archive = any(file.name.lower().endswith(ARCHIVES) for file in path.rglob("*"))
    return not (has_archive or _may_name_a_hook(path))


def _may_name_a_hook(path: Path) -> bool:
    try:
        return names_a_hook(path)
    except OSError:  # it is then a hand-in, whose line says that it cannot be read
        return True
