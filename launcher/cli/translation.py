"""Puts the commands' help, and click's own messages, into the user's language.

Their French is in locale/ beside this file, so that the menu does not have to read it.
"""

import copy
import gettext
import inspect
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

import click

from launcher.contract.files import replace_file
from launcher.contract.translation import language, read_po, system_language, translate
from launcher.storage import folders

HERE = Path(__file__).parent
DOMAIN = "borne"  # gettext's name for a set of translations


def translate_click() -> None:
    """Have Python's gettext, which click asks for its own messages, use our translations."""
    if language() == "en":
        gettext.textdomain("messages")  # the default
        return
    folder = folders.cache() / "locale"
    with suppress(OSError):  # on a full disk the command still runs, with click's English
        _compile_translations(folder, language())
    if not gettext.find(DOMAIN, folder):  # the player's language is not the system's
        os.environ["BORNE_LANGUAGE"] = system_language()  # or the next line would change that too
        os.environ["LANGUAGE"] = language()  # the only way to tell gettext
    gettext.bindtextdomain(DOMAIN, folder)
    gettext.textdomain(DOMAIN)


@cache
def _compile_translations(folder: Path, code: str) -> None:
    """Put our translations into a folder, in the form that gettext reads."""
    file = folder / code / "LC_MESSAGES" / f"{DOMAIN}.mo"
    compiled = read_po(HERE / "locale" / f"{code}.po").to_binary()
    if not (file.exists() and file.read_bytes() == compiled):
        file.parent.mkdir(parents=True, exist_ok=True)
        replace_file(file, compiled)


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
