"""What the launcher tells the terminal beside its window, or beside a command's own output."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from launcher.contract.errors import printable
from launcher.loading.catalog import Failure
from launcher.loading.guard import PluginFailed


def complain(line: object) -> None:
    """Write one line on the terminal's error stream."""
    click.echo(printable(line), err=True)


def report(failure: Failure, message: str = "{reason}") -> None:
    """Write a plugin's failure, followed by the calls that led to it."""
    for line in [message.format(reason=failure), *failure.stack_lines()]:
        complain(line)


@contextmanager
def exit_on_failure(message: str = "{reason}") -> Iterator[None]:
    """End a command with a report if a guard in the block finds that a plugin has failed."""
    try:
        yield
    except PluginFailed as error:
        report(error.failure, message)
        raise click.exceptions.Exit(1) from None
