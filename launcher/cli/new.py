import importlib.metadata
import importlib.util
import sys
from pathlib import Path

import click

from launcher.cli.output import command_line, say, this_program
from launcher.contract.game import Game
from launcher.contract.translation import LAUNCHER_FOLDER, _
from launcher.host.session import Session
from launcher.kit.scaffold.writing import check_name, write_plugin
from launcher.storage import folders

folder_option = click.option(
    "--dir",
    "parent",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    help="Write it in this folder, not in your plugin folder.",
)
package_option = click.option("--package", is_flag=True, help="Add a pyproject.toml, for pip.")


@click.group()
def new() -> None:
    """Write a small working plugin to start from."""


@new.command()
@click.argument("name")
@folder_option
@package_option
@click.pass_obj
def game(session: Session, name: str, parent: Path | None, package: bool) -> None:
    """Write a game."""
    _write(session, name, parent, None, package)


@new.command()
@click.argument("name")
@click.option("--for", "extended", required=True, metavar="GAME", help="The game that it extends.")
@folder_option
@package_option
@click.pass_obj
def extension(
    session: Session, name: str, extended: str, parent: Path | None, package: bool
) -> None:
    """Write an extension of a game."""
    _write(session, name, parent, session.catalog.game(extended), package)


def _write(
    session: Session, name: str, parent: Path | None, extended: Game | None, package: bool
) -> None:
    check_name(name, session.catalog)
    folder = (parent or folders.user_plugins()) / name
    write_plugin(folder, extended, package)
    say(_("Written: {file}").format(file=folder))
    say(_("Next, play it while you edit it, check it, and run its tests:"))
    borne = this_program([*session.plugin_folders, *filter(None, [parent])])
    say(f"  {borne} play {name} --watch")
    say(f"  {borne} check {name}")
    checkout = LAUNCHER_FOLDER.parent
    if (checkout / "main.py").exists() and not _is_installed():
        _say_command(sys.executable, "-m", "pip", "install", "-e", f"{checkout}[dev]")
    elif importlib.util.find_spec("pytest") is None:
        _say_command(sys.executable, "-m", "pip", "install", "pytest")
    _say_command(sys.executable, "-m", "pytest", folder)
    if package:
        say(_("Once it is out of every plugin folder, this installs it:"))
        _say_command(sys.executable, "-m", "pip", "install", folder)


def _is_installed() -> bool:
    """pytest only finds the launcher's fixtures if pip has installed Borne itself."""
    return any(importlib.metadata.distributions(name="borne"))


def _say_command(*words: object) -> None:
    say("  " + command_line(*words))
