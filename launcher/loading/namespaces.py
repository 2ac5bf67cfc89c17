"""Lets several hand-ins be loaded in one page, though their files and games have the same names.

Each name gets its pupil's as an ending. Léa's game `moles` becomes `moles-léa`, and in her code,
`import outils` gives the module `plugins.outils-léa`.
"""

import builtins
import importlib
import importlib.util
import re
import sys
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

import click
from msgspec import Struct
from msgspec.structs import replace

from launcher.contract.game import Bot, Extension, Game
from launcher.contract.mode import Level, Mode
from launcher.contract.player import Player
from launcher.loading import importing
from launcher.loading.catalog import Plugin, Registered


class Namespace(Struct):
    """One hand-in among those of a page."""

    label: str  # the pupil's name, as the teacher's files give it
    parts: list[str] = []  # the names that the pupil has given to their games and extensions
    modes: list[str] = []  # those of the modes that they add to someone else's game
    folders: list[str] = []  # those that hold its plugins
    shows_label: bool = True  # in its titles

    @property
    def key(self) -> str:
        """The ending of its names. It depends on the label alone, so each edition has the same."""
        return re.sub(r"\W+", "_", unicodedata.normalize("NFC", self.label.lower()))

    def qualified(self, name: str) -> str:
        return f"{name}-{self.key}"


def plugins_in(namespace: Namespace) -> list[Plugin]:
    """List a hand-in's plugins under their new names, and let Python import them."""
    sys.meta_path.insert(0, Importer(namespace))
    rename = Renamer(namespace).rename
    plugins = []
    for folder in namespace.folders:
        for plugin in importing.in_hand_in(Path(folder).absolute()):
            name = namespace.qualified(plugin.name)
            plugins.append(Plugin(name, "folder", f"plugins.{name}", plugin.path, rename=rename))
    return plugins


# Modules


class Importer:
    """Finds the modules of one hand-in, and answers the `import` statements that are in them."""

    def __init__(self, namespace: Namespace) -> None:
        self._namespace = namespace
        self._folders = [str(Path(folder).absolute()) for folder in namespace.folders]
        self._own = {
            name for folder in self._folders for name in importing.modules_in(Path(folder))
        }
        # What the pupil's code gets for `plugins`: their own modules come before the others.
        self._plugins = ModuleType("plugins")
        vars(self._plugins)["__getattr__"] = self._plugin_named

    def find_spec(
        self, name: str, path: Sequence[str] | None, _target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Tell Python where a module is, or give None if it is not one of this hand-in's."""
        top, *inner = name.removeprefix("plugins.").split(".")
        old_name = top.rpartition("-")[0]
        if old_name not in self._own or top != self._namespace.qualified(old_name):
            return None
        if inner:
            found = PathFinder.find_spec(inner[-1], path)
        else:
            found = PathFinder.find_spec(old_name, self._folders)
        if found is None:
            return None
        if found.origin is None:  # a folder with no __init__.py
            spec = ModuleSpec(name, None, is_package=True)
            spec.submodule_search_locations = list(found.submodule_search_locations or ())
            return spec
        loader = Loader(name, found.origin, self._import)
        return importlib.util.spec_from_file_location(name, found.origin, loader=loader)

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        """Do what Python's `__import__` does, with the new names of the hand-in's modules."""
        if level and globals:
            name = importlib.util.resolve_name("." * level + name, globals["__package__"])
        if name == "plugins":
            return self._plugins
        module = builtins.__import__(self._new_name(name), fromlist=fromlist or ())
        if fromlist:
            return module
        top = name.partition(".")[0]  # `import a.b` gives `a`
        return self._plugins if top == "plugins" else sys.modules[self._new_name(top)]

    def _new_name(self, module: str) -> str:
        """Give the name by which to import a module. No file of a pupil's hides a library."""
        top, dot, inner = module.removeprefix("plugins.").partition(".")
        if top in self._own and (module.startswith("plugins.") or not _is_a_library(top)):
            return f"plugins.{self._namespace.qualified(top)}{dot}{inner}"
        return module

    def _plugin_named(self, name: str) -> ModuleType:
        if name.startswith("__"):  # Python looks for attributes such as __file__
            raise AttributeError(name)
        return importlib.import_module(self._new_name(f"plugins.{name}"))


class Loader(SourceFileLoader):
    """Runs a module whose `import` statements call a function of ours."""

    def __init__(self, name: str, file: str, import_function: Callable[..., ModuleType]) -> None:
        super().__init__(name, file)
        self._import_function = import_function

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import_function}
        super().exec_module(module)


def _is_a_library(name: str) -> bool:
    spec = importlib.util.find_spec(name)
    return spec is not None and spec.origin is not None  # a plain folder has no origin


# Games, extensions, modes and bots


class Renamer:
    """Gives what a hand-in registers its new name, and a title that shows the pupil."""

    def __init__(self, namespace: Namespace) -> None:
        self._namespace = namespace
        self._renamed: dict[Registered, Registered] = {}

    def rename(self, item: Registered) -> Any:
        """Give a renamed copy. It is made once, since several modes may share an extension."""
        if item not in self._renamed:
            self._renamed[item] = self._copy(item)
        return self._renamed[item]

    def _copy(self, item: Registered) -> Registered:
        qualified = self._namespace.qualified
        if isinstance(item, click.Command):
            return click.Command(qualified(str(item.name)))  # a page runs no command
        if isinstance(item, Game):
            return replace(item, name=qualified(item.name), title=self._title(item))
        if item.game in self._namespace.parts:
            item = replace(item, game=qualified(item.game))
            if isinstance(item, Extension):
                return replace(item, name=qualified(item.name))
        else:  # it joins what other pupils have added to the same game
            item = replace(item, name=qualified(item.name), title=self._title(item))
            if isinstance(item, Bot):
                own_modes = self._namespace.modes
                modes = [qualified(mode) if mode in own_modes else mode for mode in item.modes]
                return replace(item, modes=modes)
        return self._with_new_parts(item) if isinstance(item, Mode) else item

    def _title(self, item: Game | Extension | Mode | Bot) -> str:
        if not self._namespace.shows_label:
            return item.title
        return f"{self._namespace.label} · {item.translate(item.title)}"

    def _with_new_parts(self, mode: Mode) -> Mode:
        """Make a mode's extensions, settings and levels follow the new names."""
        extensions = [
            self._part_name(extension) if isinstance(extension, str) else self.rename(extension)
            for extension in mode.extensions
        ]
        settings, levels = self._settings(mode.settings), self._levels(mode.levels)
        return replace(mode, extensions=extensions, settings=settings, levels=levels)

    def _levels(self, levels: Sequence[Level] | Callable[[Player], Sequence[Level]]) -> Any:
        if callable(levels):
            return wraps(levels)(lambda player: self._levels(levels(player)))
        return [replace(level, settings=self._settings(level.settings)) for level in levels]

    def _settings(self, settings: Mapping[str, object]) -> dict[str, object]:
        """Rename the owner in keys such as "wind.force"."""
        renamed = {}
        for key, value in settings.items():
            owner, dot, name = key.rpartition(".")
            renamed[self._part_name(owner) + dot + name] = value
        return renamed

    def _part_name(self, name: str) -> str:
        return self._namespace.qualified(name) if name in self._namespace.parts else name
