import click

from launcher.cli.output import say
from launcher.contract.translation import _
from launcher.host.session import Session


@click.command()
@click.argument("name")
@click.pass_obj
def enable(session: Session, name: str) -> None:
    """Switch an extension on, or put a game back in the menu."""
    _switch(session, name, True, _("{name} is on, in {file}"))


@click.command()
@click.argument("name")
@click.pass_obj
def disable(session: Session, name: str) -> None:
    """Switch an extension off, or hide a game from the menu."""
    _switch(session, name, False, _("{name} is off, in {file}"))


def _switch(session: Session, name: str, enabled: bool, done: str) -> None:
    section = session.preferences.section(session.catalog.part(name))
    if not section.update({"enabled": enabled}):
        raise click.exceptions.Exit(1)  # a notice says why
    say(done.format(name=name, file=section.file.path))
