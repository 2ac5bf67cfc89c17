"""The commands `enable` and `disable`."""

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
    _set_enabled(session, name, True, _("{name} is on, in {file}"))


@click.command()
@click.argument("name")
@click.pass_obj
def disable(session: Session, name: str) -> None:
    """Switch an extension off, or hide a game from the menu."""
    confirmation = _("{name} is off, in {file}")
    # A name that is no game or extension may be that of a plugin which has not loaded.
    if name not in session.catalog.parts and (file := switch_off(session.catalog, name)):
        say(confirmation.format(name=name, file=file))
    else:
        _set_enabled(session, name, False, confirmation)


def _set_enabled(session: Session, name: str, enabled: bool, confirmation: str) -> None:
    """Write `enabled` in the settings file of a game or an extension, and say so."""
    part = session.catalog.part(name)
    if mode := session.catalog.owner_of(part):
        message = _("{name} has no switch: it is part of the mode {mode}.")
        raise UserError(message.format(name=name, mode=mode.name))
    section = session.preferences.section(part)
    if not section.update({"enabled": enabled}):
        raise click.exceptions.Exit(1)  # a notice says why
    say(confirmation.format(name=name, file=section.file.path))
