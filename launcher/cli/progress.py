"""Shows how far long work has come, on standard error. Short work shows nothing."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import click

QUIET_SECONDS = 1.0


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Give a function, to be called with how much of `total` is done."""
    bar = click.progressbar(
        length=total,
        label=f"{label}… ",
        bar_template="%(label)s[%(bar)s] %(info)s",
        show_eta=False,
        file=sys.stderr,
    )
    quiet_until = time.monotonic() + QUIET_SECONDS
    with ExitStack() as stack:

        def show(done: int) -> None:
            if not bar.entered and done < total and time.monotonic() >= quiet_until:
                stack.enter_context(bar)  # this draws it for the first time
            if bar.entered:
                bar.update(done - bar.pos)

        yield show
        show(total)
