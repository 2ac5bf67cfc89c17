"""The `new` commands, which write a game, an extension or a bot to start from."""

import importlib.metadata
import importlib.util
import sys
from pathlib import Path
from typing import NamedTuple

import click

from launcher.cli.output import command_line, say, this_program
from launcher.cli.translation import translated
from launcher.contract.errors import UserError
from launcher.contract.mode import players_in
from launcher.contract.translation import LAUNCHER_FOLDER, _
from launcher.host.session import Session
from launcher.kit.scaffold import check_name, extension_words, write_plugin, write_single_file
from launcher.loading.modes import default_mode
from launcher.loading.templates import SINGLE_FILE, templates_in
from launcher.storage import folders

folder_option = click.option(
    "--dir",
    "parent",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    metavar="DIR",
    help="Write it in this folder, not in your plugin folder.",
)
package_option = click.option("--package", is_flag=True, help="Add a pyproject.toml, for pip.")


class NextSteps(NamedTuple):
    """What to type once a plugin is written."""

    heading: str
    commands: list[list[str]]


class Kinds(click.Group):
    """What `new` can write: the launcher's kinds, then those that plugins add."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(dict.fromkeys([*super().list_commands(ctx), *templates_in(ctx.obj.catalog)]))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if command := super().get_command(ctx, cmd_name):
            return command
        template = templates_in(ctx.obj.catalog).get(cmd_name)
        return translated(_command_for(cmd_name, template)) if template else None


def _command_for(kind: str, template: Path) -> click.Command:
    @click.command(kind, help=_("Write one short file to start from."))
    @click.argument("name")
    @folder_option
    @click.pass_obj
    def command(session: Session, name: str, parent: Path | None) -> None:
        _write_single_file(session, name, parent or folders.user_plugins(), template)

    return command


@click.group(cls=Kinds)
def new() -> None:
    """Write a small working plugin to start from."""


@new.command()
@click.argument("name")
@folder_option
@package_option
@click.option("--single", is_flag=True, help="Write one short file, in the current folder.")
@click.pass_obj
def game(session: Session, name: str, parent: Path | None, package: bool, single: bool) -> None:
    """Write a game."""
    if single and package:
        raise UserError(_("A package is a folder: choose either --single or --package."))
    if single:
        _write_single_file(session, name, parent or Path(), SINGLE_FILE)
    else:
        _write(session, name, parent, package, "game", {}, _while_editing(name))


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
    words = extension_words(session.catalog.game(extended))
    _write(session, name, parent, package, "extension", words, _while_editing(name))


@new.command()
@click.argument("name")
@click.option("--for", "played", required=True, metavar="GAME", help="The game that it plays.")
@folder_option
@package_option
@click.pass_obj
def bot(session: Session, name: str, played: str, parent: Path | None, package: bool) -> None:
    """Write a bot for a game."""
    catalog, game = session.catalog, session.catalog.game(played)
    if name in catalog.bots_of(game.name):
        raise UserError(_("{game} already has a bot “{name}”.").format(game=game.name, name=name))
    usual = default_mode(catalog, game, {})
    seats = players_in(game, usual)[0]
    has_rival = bool(catalog.bots_of(game.name))  # without one, it can only enter alone
    mode_option = ["--mode", usual.name] if usual and not has_rival else []
    commands = [
        ["play", game.name, *["--seat", f"bot:{name}"] * seats],
        ["check", name],
        ["tournament", game.name, *mode_option],
    ]
    heading = _("Next, watch it play, check it, enter it in a tournament, and run its tests:")
    words = {"game": game.name, "seats": str(seats)}
    _write(session, name, parent, package, "bot", words, NextSteps(heading, commands))


def _while_editing(name: str) -> NextSteps:
    heading = _("Next, play it while you edit it, check it, and run its tests:")
    return NextSteps(heading, [["play", name, "--watch"], ["check", name]])


def _write_single_file(session: Session, name: str, parent: Path, template: Path) -> None:
    """Write a plugin in one file, and tell the user how to play it."""
    file = parent / f"{name}.py"
    if not file.exists():  # else the next line says so, rather than that Python has the name
        check_name(name, session.catalog)
    write_single_file(file, template)
    say(_("Written: {file}").format(file=file.absolute()))
    say(_("Next, play it while you edit it, and check it:"))
    borne = this_program(session.plugin_folders)
    is_a_bot = "borne_bots" in file.read_text(encoding="utf-8")  # `play` takes no bot's name
    word = name if parent == folders.user_plugins() and not is_a_bot else file
    for command in (["play", word, "--watch"], ["check", word]):
        say(f"  {borne} {command_line(*command)}")


def _write(
    session: Session,
    name: str,
    parent: Path | None,
    package: bool,
    kind: str,
    words: dict[str, str],
    next_steps: NextSteps,
) -> None:
    """Write a plugin of this kind, and tell the user what to type next."""
    check_name(name, session.catalog)
    folder = (parent or folders.user_plugins()) / name
    write_plugin(folder, kind, words, package)
    say(_("Written: {file}").format(file=folder))
    say(next_steps.heading)
    borne = this_program([*session.plugin_folders, parent] if parent else session.plugin_folders)
    for command in next_steps.commands:
        say(f"  {borne} {command_line(*command)}")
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
    """Whether pip has installed Borne. Only then does pytest find the launcher's fixtures."""
    return any(importlib.metadata.distributions(name="borne"))


def _say_command(*words: object) -> None:
    say("  " + command_line(*words))
