"""The way in which a command runs the code of a round's plugins."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from launcher.host.terminal import complain
from launcher.loading.catalog import Catalog
from launcher.loading.guard import PluginFailed
from launcher.loading.guarding import blamed
from launcher.rounds.spec import RoundSpec


@contextmanager
def guarded(catalog: Catalog, spec: RoundSpec, message: str = "{reason}") -> Iterator[None]:
    """A plugin that fails or hangs in the block is named, with its line, and the command ends."""
    try:
        with blamed(catalog, spec):
            yield
    except PluginFailed as error:
        for line in [message.format(reason=error.failure), *error.failure.stack_lines()]:
            complain(line)
        raise click.exceptions.Exit(1) from None
