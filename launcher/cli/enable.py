import click

from launcher.cli.output import say
from launcher.contract.errors import UserError
from launcher.contract.translation import _
from launcher.host.left_out import switch_off
from launcher.host.session import Session


@click.command()
@click.argument("name")
@click.pass_obj
def enable(session: Session, name: str) -> None:
    """Switch an extension on, or put a game back in the menu."""
    session.try_again(name)
    _switch(session, name, True, _("{name} is on, in {file}"))


@click.command()
@click.argument("name")
@click.pass_obj
def disable(session: Session, name: str) -> None:
    """Switch an extension off, or hide a game from the menu."""
    done = _("{name} is off, in {file}")
    if name not in session.catalog.parts and (file := switch_off(session.catalog, name)):
        say(done.format(name=name, file=file))
    else:
        _switch(session, name, False, done)


def _switch(session: Session, name: str, enabled: bool, done: str) -> None:
    part = session.catalog.part(name)
    if mode := session.catalog.owner_of(part):
        message = _("{name} has no switch: it is part of the mode {mode}.")
        raise UserError(message.format(name=name, mode=mode.name))
    section = session.preferences.section(part)
    if not section.update({"enabled": enabled}):
        raise click.exceptions.Exit(1)  # a notice says why
    say(done.format(name=name, file=section.file.path))
