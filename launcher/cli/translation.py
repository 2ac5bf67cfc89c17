"""Puts the commands' help, and click's own messages, into the user's language.

Their French is in locale/ beside this file, so that the menu does not have to read it.
"""

import copy
import inspect
from pathlib import Path

import click

from launcher.contract.translation import language, load_translations, translate

HERE = Path(__file__).parent
# The modules of click that have messages. Each has imported gettext's own functions, which would
# need a compiled file, and would follow the system's language rather than the player's.
CLICK_MODULES = (
    click.core,
    click.decorators,
    click.exceptions,
    click.formatting,
    click.parser,
    click.types,
)


def translate_click() -> None:
    """Make click's own messages use our translations."""
    texts = load_translations(HERE, language())
    for module in CLICK_MODULES:
        vars(module).update(_=texts.gettext, ngettext=texts.ngettext)


def paragraphs_of(help: str | None) -> list[str]:
    """Split a help text into paragraphs of one line each, as the .po file has them."""
    shown = inspect.cleandoc(help or "").partition("\f")[0]  # click hides what follows \f
    return [" ".join(paragraph.split()) for paragraph in shown.split("\n\n") if paragraph.strip()]


def translated(command: click.Command, folder: Path = HERE) -> click.Command:
    """Copy a command, with its help, its options and its subcommands translated.

    For a plugin's command, `folder` is the plugin's, whose translations are tried first.
    """
    command = copy.copy(command)
    paragraphs = paragraphs_of(command.help)
    translations = [_translate_help(paragraph, folder) for paragraph in paragraphs]
    if translations != paragraphs:  # help that has no translation keeps its layout
        command.help = "\n\n".join(translations)
    command.params = [copy.copy(parameter) for parameter in command.params]
    for parameter in command.params:
        if isinstance(parameter, click.Argument):
            parameter.metavar = parameter.make_metavar(click.Context(command))
        if parameter.metavar:
            parameter.metavar = _translate_help(parameter.metavar, folder)
        if isinstance(parameter, click.Option) and parameter.help:
            parameter.help = _translate_help(parameter.help, folder)
    if isinstance(command, click.Group):
        command.subcommand_metavar = _translate_help(command.subcommand_metavar, folder)
        command.commands = {
            name: translated(subcommand, folder) for name, subcommand in command.commands.items()
        }
    return command


def _translate_help(text: str, folder: Path) -> str:
    translation = translate(text, folder)
    return translate(text, HERE) if translation == text else translation
