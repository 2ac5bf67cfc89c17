"""What commands print. Users' text is shown, never obeyed by the terminal."""

import json
from collections.abc import Sequence

import click

from launcher.contract.errors import printable

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def say(line: object = "") -> None:
    click.echo(printable(line))


def complain(line: object) -> None:
    click.echo(printable(line), err=True)


def say_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2, default=str))


def say_table(rows: Sequence[Sequence[object]]) -> None:
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        say("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
