"""Interrupts a plugin that loops for ever, at the line where it is."""

import _thread
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Stuck(BaseException):
    """Not an Exception, so that the plugin does not catch it."""


@contextmanager
def watchdog(seconds: float) -> Iterator[None]:
    def interrupt(*_details: object) -> None:
        raise Stuck

    # No signal is really sent: Python only runs its handler. Windows has no SIGALRM.
    before = signal.signal(signal.SIGABRT, interrupt)
    timer = threading.Timer(seconds, _thread.interrupt_main, [signal.SIGABRT])
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        signal.signal(signal.SIGABRT, signal.SIG_DFL if before is None else before)
