"""What the launcher tells the terminal beside its window, or beside a command's own output."""

import click

from launcher.contract.errors import printable
from launcher.loading.catalog import Failure


def complain(line: object) -> None:
    click.echo(printable(line), err=True)


def report(failure: Failure) -> None:
    for line in [failure, *failure.stack_lines()]:
        complain(line)
