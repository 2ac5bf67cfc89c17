"""What the packing must know of a plugin, as plain data that a hand-in's worker can send."""

import os
from pathlib import Path

from msgspec import Struct

from launcher.contract.game import Bot, Extension, Game
from launcher.contract.mode import Mode
from launcher.contract.paths import leads_outside, unquoted
from launcher.contract.settings import Field, fields_of
from launcher.loading.catalog import Plugin
from launcher.loading.namespaces import old_name
from launcher.web.packing.plugin_files import files_fitting, is_private


class PluginDescription(Struct):
    """What a plugin registers, and the files that it declares."""

    name: str  # that of its file or folder
    games: dict[str, str]  # the title of each
    extensions: list[str]
    modes: list[tuple[str, str]]  # the game and the name of each
    adds_to: list[str]  # the games of its extensions, modes and bots
    needs: list[str]  # the extensions that its modes name
    sounds: list[str]  # these paths, and the next, start from the folder that the plugin lies in
    files: list[str]  # those that it declares, and those that its settings name by default
    withheld: list[str]  # those that it keeps out of a page
    texts: list[str]  # the other defaults: with "rivers", f"{theme}.csv" names a file
    run_by: str  # for a script, the plugin that runs it


def describe(plugin: Plugin) -> PluginDescription:
    """Describe a loaded plugin, with its settings at their defaults."""
    games = [part for part in plugin.parts if isinstance(part, Game)]
    extensions = [part for part in plugin.parts if not isinstance(part, Game)]
    additions: list[Extension | Mode | Bot] = [*extensions, *plugin.modes, *plugin.bots]
    files, texts = declared_files(plugin), []
    for part in plugin.parts:
        for field in fields_of(part.settings).values():
            for value in field.default if field.kind == "tuple" else [field.default]:
                if isinstance(value, str) and is_a_path(field, value):
                    files.append(folder_of(plugin) / unquoted(value))
                elif isinstance(value, str) and field.kind != "tuple" and not field.personal:
                    texts.append(value)
    return PluginDescription(
        path_of(plugin).name.removesuffix(".py"),
        games={
            old_name(game.name) if plugin.rename else game.name: game.translate(game.title)
            for game in games
        },
        extensions=[extension.name for extension in extensions],
        modes=[(mode.game, mode.name) for mode in plugin.modes],
        adds_to=[addition.game for addition in additions],
        needs=[name for mode in plugin.modes for name in mode.extensions if isinstance(name, str)],
        sounds=_from_its_home(plugin, sounds_of(plugin)),
        files=_from_its_home(plugin, files),
        withheld=_from_its_home(plugin, withheld_files(plugin)),
        texts=texts,
        run_by=plugin.run_by.name if plugin.run_by else "",
    )


def _from_its_home(plugin: Plugin, files: list[Path]) -> list[str]:
    """Spell paths from the folder that a plugin lies in. Those that are elsewhere are dropped."""
    home = path_of(plugin).parent
    return [file.relative_to(home).as_posix() for file in files if file.is_relative_to(home)]


def path_of(plugin: Plugin) -> Path:
    assert plugin.path  # a plugin with no file is never packed
    return plugin.path


def folder_of(plugin: Plugin) -> Path:
    path = path_of(plugin)
    return path if path.is_dir() else path.parent


def sounds_of(plugin: Plugin) -> list[Path]:
    """List the files that a plugin declares as `sounds`, but for any that lie far from it."""
    files = (part.folder / name for part in plugin.parts for name in part.sounds.values())
    sounds = [Path(os.path.normpath(file)) for file in files]
    return [sound for sound in sounds if sound.is_relative_to(path_of(plugin).parent)]


def declared_files(plugin: Plugin) -> list[Path]:
    """List the files that a plugin's games declare as `files`, but for the private ones."""
    return [file for file in _fitting(plugin, withheld=False) if not is_private(file)]


def withheld_files(plugin: Plugin) -> list[Path]:
    """List the files that a plugin's games keep out of a page, by a "!" in their `files`."""
    return _fitting(plugin, withheld=True)


def _fitting(plugin: Plugin, withheld: bool) -> list[Path]:
    files: set[Path] = set()
    for game in plugin.parts:
        if isinstance(game, Game) and game.folder.is_relative_to(path_of(plugin).parent):
            for pattern in game.files:
                if pattern.startswith("!") == withheld:
                    files.update(files_fitting(game.folder, pattern.removeprefix("!")))
    return sorted(files)


def is_a_path(field: Field, text: str) -> bool:
    return not field.is_suggested(text) and bool(field.reads or leads_outside(text))
