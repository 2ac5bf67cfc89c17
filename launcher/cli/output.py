"""What commands print. Users' text is shown, never obeyed by the terminal."""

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
from launcher.loading.catalog import Catalog

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")


def say(line: object = "") -> None:
    click.echo(printable(line))


def confirm(question: str, already: bool) -> None:
    """Go on only after a yes. Where nobody can answer, it is a no."""
    if already:
        return
    try:
        answer = click.prompt(printable(question) + " " + _("(y/n)"), "", show_default=False)
    except click.Abort:
        answer = ""
    if answer.strip().lower() not in ("y", "yes", "o", "oui"):
        raise UserError(_("Nothing was deleted. To delete without a question, add --yes."))


def refuse_to_overwrite(file: Path) -> None:
    if os.path.exists(file) and file.stat().st_size:
        raise UserError(_("{file} already exists. Choose another name.").format(file=file))


def names_a_file(catalog: Catalog, text: str) -> bool:
    """For an argument that is either a file or the name of a game."""
    looks_like_one = os.path.isfile(text) or any(sign in text for sign in "./\\")
    return looks_like_one and text not in catalog.parts


def say_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2, default=str))


def say_table(rows: Sequence[Sequence[object]]) -> None:
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        say("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def command_line(*words: object) -> str:
    """Words as one would type them, in quotes where the shell needs that."""
    quote = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return quote([str(word) for word in words])


def this_program(plugin_folders: Iterable[Path]) -> str:
    """How the user starts Borne, with these plugin folders."""
    words = ["python", sys.argv[0]] if sys.argv[0].endswith(".py") else ["borne"]
    options = [
        word for folder in dict.fromkeys(plugin_folders) for word in ("--plugins-dir", folder)
    ]
    return command_line(*words, *options)
