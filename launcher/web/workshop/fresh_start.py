"""Undoes what a run may have left in the frame's Python, which the next run uses too."""

import builtins
import importlib
import io
import linecache
import sys
from pathlib import Path
from typing import NoReturn

from launcher.contract.settings import forget_settings_types
from launcher.contract.translation import _
from launcher.loading.catalog import Catalog
from launcher.loading.scripts import runners_in
from launcher.rounds.plugin_mistakes import PluginMistake
from launcher.rounds.wiring import unanswered_hooks


def forget_code(catalog: Catalog, folder: Path) -> None:
    """Unload the modules of a folder, and the bundled games too, which they may have changed.

    The plugins that run scripts stay: they are slow to import, and start each script afresh.
    """
    runners = [plugin for plugin in runners_in(catalog) if folder not in plugin.paths[0].parents]
    kept = tuple(f"{plugin.module}." for plugin in runners)
    for name, module in list(sys.modules.items()):
        if name.startswith("plugins.") and not f"{name}.".startswith(kept):
            del sys.modules[name]
            vars(sys.modules["plugins"]).pop(name.removeprefix("plugins."), None)
        elif str(getattr(module, "__dict__", {}).get("__file__")).startswith(f"{folder}/"):
            del sys.modules[name]
    forget_settings_types()
    unanswered_hooks.cache_clear()
    linecache.clearcache()
    importlib.invalidate_caches()


def connect_terminal() -> None:
    """Send what is printed to the editor at once, and refuse `input`."""
    sys.stdout = sys.stderr = io.TextIOWrapper(
        io.FileIO(1, "w", closefd=False), "utf-8", "backslashreplace", write_through=True
    )
    vars(builtins)["input"] = _refuse_input


def _refuse_input(_prompt: object = "") -> NoReturn:
    message = _("input() waits for a terminal, which a game does not have. Use its controls.")
    raise PluginMistake(message)
