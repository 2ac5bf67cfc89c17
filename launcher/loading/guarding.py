"""Runs the code of a round's plugins, and turns what goes wrong there into a message."""

from collections.abc import Iterator
from contextlib import contextmanager

from launcher.loading.catalog import Catalog
from launcher.loading.guard import guard
from launcher.rounds.spec import RoundSpec


@contextmanager
def blamed(catalog: Catalog, spec: RoundSpec) -> Iterator[None]:
    with guard(catalog.plugins_of(spec)):
        yield
