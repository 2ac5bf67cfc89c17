"""Lets several hand-ins be loaded in one page, though their files and games have the same names.

Each name gets its pupil's as an ending: Léa's game `moles` becomes `moles-léa`.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from launcher.contract.game import Bot, Extension, Game
from launcher.contract.mode import Level, Mode
from launcher.contract.player import Player
from launcher.loading import importing
from launcher.loading.catalog import Plugin, Titled

OWN = "own"  # played by its path, a pupil's `snake` is `snake-own`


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


def own_namespace(parts: Sequence[Game | Extension], modes: Sequence[Mode]) -> Namespace:
    """Make the namespace of a plugin whose game has a bundled one's name.

    Its parts and modes may already have their new names.
    """
    parts = [*parts, *(extension for mode in modes for extension in mode.own_extensions)]
    names = [part.name for part in parts]
    added_modes = [mode.name for mode in modes if mode.game not in names]
    old_names = list(map(old_name, names)), list(map(old_name, added_modes))
    return Namespace(OWN, *old_names, shows_label=False)


def old_name(name: str) -> str:
    """Give the name that its author wrote, for one that may have the ending of `own_namespace`."""
    return name.removesuffix(f"-{OWN}")


def plugins_in(namespace: Namespace) -> list[Plugin]:
    """List a hand-in's plugins under their new names."""
    rename = Renamer(namespace).rename
    plugins = []
    for folder in namespace.folders:
        for plugin in importing.in_hand_in(Path(folder).absolute()):
            name = namespace.qualified(plugin.name)
            plugin.name, plugin.module, plugin.source = name, f"plugins.{name}", "folder"
            plugin.rename, plugin.ending = rename, namespace.qualified("")
            plugins.append(plugin)
    return plugins


class Renamer:
    """Gives what a hand-in registers its new name, and a title that shows the pupil."""

    def __init__(self, namespace: Namespace) -> None:
        self._namespace = namespace
        self._renamed: dict[Titled, Titled] = {}

    def rename(self, item: Titled) -> Any:
        """Give a renamed copy. It is made once, since several modes may share an extension."""
        if item not in self._renamed:
            self._renamed[item] = self._copy(item)
        return self._renamed[item]

    def _copy(self, item: Titled) -> Titled:
        qualified = self._namespace.qualified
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

    def _title(self, item: Titled) -> str:
        is_the_label = item.title.lower() == self._namespace.label.lower()  # as for a Léa.py
        if is_the_label or not self._namespace.shows_label:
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
