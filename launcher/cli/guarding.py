"""The way in which a command runs the code of a round's plugins."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from launcher.host.terminal import complain
from launcher.loading.blame import PLUGIN_ERRORS, blame_round
from launcher.loading.catalog import Catalog
from launcher.loading.watchdog import watchdog
from launcher.rounds.faults import is_refusal
from launcher.rounds.lineup import Lineup


@contextmanager
def guarded(catalog: Catalog, lineup: Lineup, message: str = "{reason}") -> Iterator[None]:
    """A plugin that fails or hangs in the block is named, with its line, and the command ends."""
    try:
        with watchdog(catalog.found):
            yield
    except PLUGIN_ERRORS as error:
        if is_refusal(error) or not (failure := blame_round(error, lineup, catalog)):
            raise
        for line in [message.format(reason=failure), *failure.stack_lines()]:
            complain(line)
        raise click.exceptions.Exit(1) from None
