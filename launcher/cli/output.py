"""What commands share to print, to ask, and to check the files that they are given."""

import json
import os
import shlex
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from launcher.contract.errors import UserError, printable
from launcher.contract.translation import _

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")


def say(line: object = "") -> None:
    """Print a line. Control characters are spelt out, so that a terminal cannot obey them."""
    click.echo(printable(line))


def confirm(question: str, already: bool) -> None:
    """Ask before deleting, unless the user has `already` said yes. Raise UserError on a no.

    Where nobody can answer, as in a script, it is a no.
    """
    if already:
        return
    try:
        answer = click.prompt(printable(question) + " " + _("(y/n)"), "", show_default=False)
    except click.Abort:
        answer = ""
    if answer.strip().lower() not in ("y", "yes", "o", "oui"):
        raise UserError(_("Nothing was deleted. To delete without a question, add --yes."))


def refuse_to_overwrite(file: Path) -> None:
    """Raise UserError if the file exists and holds something."""
    if os.path.exists(file) and file.stat().st_size:
        raise UserError(_("{file} already exists. Choose another name.").format(file=file))


def say_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2, default=str))


def say_table(rows: Sequence[Sequence[object]]) -> None:
    """Print rows, with their columns lined up."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = [cell.ljust(width) for cell, width in zip(row, widths, strict=True)]
        say("  ".join(padded).rstrip())


def say_under(heading: str, lines: Sequence[str]) -> None:
    """Print a heading with some lines indented under it. With no lines, print nothing."""
    if lines:
        for line in [heading, *(f"  {line}" for line in lines), ""]:
            say(line)


def command_line(*words: object) -> str:
    """Join words as one would type them, in quotes where the shell needs that."""
    quote = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return quote([str(word) for word in words])


def this_program(plugin_folders: Iterable[Path], paths: Iterable[Path] = ()) -> str:
    """Write the command by which the user starts Borne with these plugin folders and plugins."""
    words = ["python", sys.argv[0]] if sys.argv[0].endswith(".py") else ["borne"]
    for folder in dict.fromkeys(plugin_folders):  # each folder once
        words += ["--plugins-dir", str(folder)]
    for path in paths:
        words += ["--plugin", str(path)]
    return command_line(*words)
