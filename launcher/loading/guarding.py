"""Runs the code of a round's plugins, and turns what goes wrong there into a message."""

from collections.abc import Iterator
from contextlib import contextmanager

from launcher.contract.errors import UserError
from launcher.loading.blame import PLUGIN_ERRORS, blame_round
from launcher.loading.catalog import Catalog, Failure
from launcher.loading.watchdog import watchdog
from launcher.rounds.faults import is_refusal
from launcher.rounds.spec import RoundSpec


class PluginFailed(UserError):
    def __init__(self, failure: Failure) -> None:
        super().__init__(failure)
        self.failure = failure


@contextmanager
def blamed(catalog: Catalog, spec: RoundSpec) -> Iterator[None]:
    """If a plugin raises or hangs in the block, this raises `PluginFailed`."""
    try:
        with watchdog(catalog.found):
            yield
    except PLUGIN_ERRORS as error:
        if is_refusal(error) or not (failure := blame_round(error, spec, catalog)):
            raise
        raise PluginFailed(failure) from None
