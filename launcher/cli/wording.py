"""Puts the commands' help, and click's own messages, into the user's language.

Their French is in locale/ beside this file, so that the menu does not have to read it.
"""

import copy
import inspect
from gettext import NullTranslations
from pathlib import Path

import click

from launcher.contract.translation import catalogue, language

# Each has imported gettext's functions, which want a compiled file and the system's language.
SPEAKING = (
    click.core,
    click.decorators,
    click.exceptions,
    click.formatting,
    click.parser,
    click.types,
)


def _texts() -> NullTranslations:
    return catalogue(Path(__file__).parent, language())


def translate_click() -> None:
    for module in SPEAKING:
        vars(module).update(_=_texts().gettext, ngettext=_texts().ngettext)


def paragraphs_of(help: str | None) -> list[str]:
    return [" ".join(one.split()) for one in inspect.cleandoc(help).split("\n\n")] if help else []


def translated(command: click.Command) -> click.Command:
    """A copy, with its options and its own commands."""
    command = copy.copy(command)
    command.help = "\n\n".join(map(_texts().gettext, paragraphs_of(command.help)))
    command.params = [copy.copy(one) for one in command.params]
    for one in command.params:
        if isinstance(one, click.Argument):
            one.metavar = one.make_metavar(click.Context(command))
        one.metavar = one.metavar and _texts().gettext(one.metavar)
        if isinstance(one, click.Option):
            one.help = one.help and _texts().gettext(one.help)
    if isinstance(command, click.Group):
        command.subcommand_metavar = _texts().gettext(command.subcommand_metavar)
        command.commands = {name: translated(one) for name, one in command.commands.items()}
    return command
