"""Tells what a pupil's file is, and which other files it uses, without running it."""

import os
import warnings
from collections.abc import Collection
from pathlib import Path

from launcher.contract.errors import UserError
from launcher.loading.importing import ARCHIVES, NOT_PLUGINS, names_a_hook
from launcher.loading.neighbours import imported_beside
from launcher.storage.unpacker import entries_of
from launcher.web.packing.plugin_files import PluginFiles

SOURCES = (".py", ".pyw", ".py.txt")  # the last two get a line that says how to rename them
HOOK_DEFINITION = r"(?m)^def borne_"
# Loading the hand-in will name such a mistake. The last two come from code that is nested too deep.
UNREADABLE = (UserError, OSError, SyntaxError, ValueError, RecursionError, MemoryError)


def is_test(path: Path) -> bool:
    """Whether it is a plugin's test. A file such as test_Eva.py is none if it defines a hook."""
    if path.is_dir():
        return path.name in NOT_PLUGINS
    has_a_tests_name = path.stem in NOT_PLUGINS or path.name.startswith("test_")
    if not (has_a_tests_name and path.suffix == ".py" and os.access(path, os.R_OK)):
        return False
    return not names_a_hook(path, HOOK_DEFINITION)


def is_plugin(path: Path) -> bool:
    """Whether it is a Python file or a package that names a hook."""
    is_module = path.suffix == ".py" or os.path.exists(path / "__init__.py")
    return is_module and not is_test(path) and _may_name_a_hook(path)


def is_work(path: Path) -> bool:
    """Whether it may be a pupil's whole work: a plugin, an archive, or a folder of code."""
    if path.is_dir():
        holds_code = any(file.name.lower().endswith(SOURCES + ARCHIVES) for file in path.rglob("*"))
        return not is_test(path) and (holds_code or not os.access(path, os.R_OK))
    name = path.name.lower()
    is_source = name.endswith(SOURCES) and not is_test(path)
    return name.endswith(ARCHIVES) or (is_source and _may_name_a_hook(path))


def used_by(plugin: Path, games: Collection[str]) -> list[Path]:
    """List what a plugin uses beside it: the helpers that it imports, and the data that they name.

    What names a hook is never a helper, and neither is a namesake of one of the `games`.
    """
    beside = [entry for entry in entries_of(plugin.parent) if entry != plugin]
    modules, data = [plugin], set()
    for module in modules:  # the list grows meanwhile
        try:
            with warnings.catch_warnings(action="ignore"):  # Python's, about the pupil's style
                files = PluginFiles(module, (), games).taken
        except UNREADABLE:
            continue
        imported = [path for path in imported_beside(module) if path.stem not in games]
        for entry in beside:
            if entry.suffix == ".py" or any(entry.rglob("*.py")):
                if entry in imported and entry not in modules and not _may_name_a_hook(entry):
                    modules.append(entry)
            elif any(file.is_relative_to(entry) for file in files) and not is_work(entry):
                data.add(entry)
    return modules[1:] + sorted(data)


def _may_name_a_hook(path: Path) -> bool:
    try:
        return names_a_hook(path)
    except OSError:  # it is then a hand-in, whose line says that it cannot be read
        return True
