"""Runs a room with no window, until Ctrl-C or SIGTERM."""

import signal
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from queue import Empty, SimpleQueue

from launcher.host.terminal import complain
from launcher.room.plan import Plan
from launcher.room.room import Room

LONGEST_WAIT = 0.5  # seconds: on Windows, Ctrl-C does not end a wait
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def run_without_window(
    open_room: Callable[[Callable[[], None]], Room], plan: Plan, announce: Callable[[Room], None]
) -> None:
    """Open a room, and close it cleanly at the first signal. A second one ends it at once."""
    wakes: SimpleQueue[None] = SimpleQueue()  # unlike an Event, a signal's handler may use it
    must_stop = False

    def stop(number: int, _frame: object) -> None:
        nonlocal must_stop
        must_stop = True
        signal.signal(number, signal.SIG_DFL)
        wakes.put(None)

    for number in STOP_SIGNALS:
        signal.signal(number, stop)
    with closing(open_room(partial(wakes.put, None))) as room:
        room.start(plan.activity(room))
        announce(room)
        while not must_stop:
            next_time = room.advance(time.monotonic())
            for notice in room.session.notices.fresh():
                complain(notice)
            seconds = LONGEST_WAIT if next_time is None else next_time - time.monotonic()
            with suppress(Empty):
                wakes.get(timeout=min(LONGEST_WAIT, max(0, seconds)))
