"""The hooks by which a plugin tells the launcher what it brings.

A plugin answers one with a function of the same name, marked `@hookimpl`. A game declares hooks of
its own, for its extensions, with `@hookspec`.
"""

from pathlib import Path
from typing import TYPE_CHECKING

import pluggy

from launcher.contract.game import Bot, Extension, Game
from launcher.contract.mode import Mode

if TYPE_CHECKING:
    import click

PROJECT = "borne"  # pluggy's name for this family of hooks
hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


@hookspec
def borne_games() -> list[Game]:  # type: ignore[empty-body]
    """Return the plugin's games."""


@hookspec
def borne_games_in(path: Path) -> list[Game] | None:
    """Return the games in a file or a folder that is no plugin, or None if it is of another kind.

    Nothing in it has been run. Such a file or folder is called a script.
    """


@hookspec
def borne_templates() -> dict[str, Path]:  # type: ignore[empty-body]
    """Return the file that `new KIND NAME` writes out as NAME.py, for each kind."""


@hookspec
def borne_extensions() -> list[Extension]:  # type: ignore[empty-body]
    """Return the plugin's extensions, for its own games or another plugin's."""


@hookspec
def borne_modes() -> list[Mode]:  # type: ignore[empty-body]
    """Return the plugin's modes, for its own games or another plugin's."""


@hookspec
def borne_bots() -> list[Bot]:  # type: ignore[empty-body]
    """Return the plugin's bots, for its own games or another plugin's."""


@hookspec
def borne_commands() -> "list[click.Command]":  # type: ignore[empty-body]
    """Return commands for the command line. `click.pass_obj` hands them the `Session`."""
