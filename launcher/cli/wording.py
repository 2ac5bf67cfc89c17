"""Puts the commands' help, and click's own messages, into the user's language.

Their French is in locale/ beside this file, so that the menu does not have to read it.
"""

import copy
import inspect
from pathlib import Path

import click

from launcher.contract.translation import catalogue, language, translate

HERE = Path(__file__).parent
# Each has imported gettext's functions, which want a compiled file and the system's language.
SPEAKING = (
    click.core,
    click.decorators,
    click.exceptions,
    click.formatting,
    click.parser,
    click.types,
)


def translate_click() -> None:
    texts = catalogue(HERE, language())
    for module in SPEAKING:
        vars(module).update(_=texts.gettext, ngettext=texts.ngettext)


def paragraphs_of(help: str | None) -> list[str]:
    shown = inspect.cleandoc(help or "").partition("\f")[0]  # click hides the rest
    return [" ".join(one.split()) for one in shown.split("\n\n") if one.strip()]


def translated(command: click.Command, folder: Path = HERE) -> click.Command:
    """A copy, with its options and its own commands. A plugin's has its folder's texts."""

    def words(text: str) -> str:
        own = translate(text, folder)
        return translate(text, HERE) if own == text else own

    command = copy.copy(command)
    paragraphs = paragraphs_of(command.help)
    if (others := [*map(words, paragraphs)]) != paragraphs:  # else its layout stays as it is
        command.help = "\n\n".join(others)
    command.params = [copy.copy(one) for one in command.params]
    for one in command.params:
        if isinstance(one, click.Argument):
            one.metavar = one.make_metavar(click.Context(command))
        one.metavar = one.metavar and words(one.metavar)
        if isinstance(one, click.Option):
            one.help = one.help and words(one.help)
    if isinstance(command, click.Group):
        command.subcommand_metavar = words(command.subcommand_metavar)
        command.commands = {name: translated(one, folder) for name, one in command.commands.items()}
    return command
