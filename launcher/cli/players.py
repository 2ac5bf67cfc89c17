"""The command `players`, and its subcommands `rename` and `remove`."""

import click

from launcher.cli.output import confirm, json_option, say, say_json, say_table, yes_option
from launcher.contract.translation import _
from launcher.host.session import Session


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def players(context: click.Context, as_json: bool) -> None:
    """List the players, or rename or remove one."""
    if context.invoked_subcommand is not None:
        return
    session: Session = context.obj
    counts = {name: session.players.count_rounds(name) for name in session.players.names()}
    if as_json:
        say_json([{"name": name, "rounds": count} for name, count in counts.items()])
    else:
        say_table([(_("Player"), _("Rounds")), *counts.items()])


@players.command()
@click.argument("name")
@click.argument("new_name")
@click.pass_obj
def rename(session: Session, name: str, new_name: str) -> None:
    """Give a player another name. They keep their scores and saved rounds."""
    old = session.players.existing(name)
    new = session.players.rename(old, new_name)
    say(_("{old} is now {new}.").format(old=old, new=new))


@players.command()
@click.argument("name")
@yes_option
@click.pass_obj
def remove(session: Session, name: str, yes: bool) -> None:
    """Remove a player, with their scores and saved rounds."""
    name = session.players.existing(name)
    confirm(session.players.removal_question(name), yes)
    session.players.remove(name)
    say(_("{name} is removed.").format(name=name))
