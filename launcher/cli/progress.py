"""Shows how far long work has come. Short work shows nothing."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from launcher.contract.translation import _

QUIET_SECONDS = 1.0
LINE_SECONDS = 2.0  # between two lines, where one cannot be written over the other
BAR_WIDTH = 30


@contextmanager
def progress(label: str, total: int, bar: bool = False) -> Iterator[Callable[[int], None]]:
    """Gives a function, to be called with how much of `total` is done."""
    due, line = time.monotonic() + QUIET_SECONDS, ""
    in_terminal = sys.stderr.isatty()

    def show(done: int) -> None:
        nonlocal due, line
        if time.monotonic() >= due and done < total:
            line = _("{label}… {count}%").format(label=label, count=100 * done // total)
            if bar:
                line += f" [{'#' * (BAR_WIDTH * done // total):{BAR_WIDTH}}]"
            click.echo("\r" + line if in_terminal else line, nl=not in_terminal, err=True)
            due = time.monotonic() + (0 if in_terminal else LINE_SECONDS)

    try:
        yield show
    finally:
        if in_terminal and line:
            click.echo("\r" + " " * len(line) + "\r", nl=False, err=True)
