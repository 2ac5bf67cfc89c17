"""Runs a room with no window, until Ctrl-C or SIGTERM."""

import gc
import signal
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from queue import Empty, SimpleQueue

from launcher.host.terminal import complain
from launcher.room.plan import Plan
from launcher.room.room import Room

LONGEST_WAIT = 0.5  # seconds: on Windows, Ctrl-C does not end a wait
CLOSING_SECONDS = 2  # a signal often comes twice, as from a terminal and from a parent process


def run_without_window(
    open_room: Callable[[Callable[[], None]], Room], plan: Plan, announce: Callable[[Room], None]
) -> None:
    """Open a room, and close it cleanly at the first signal. A later one interrupts it."""
    wakes: SimpleQueue[None] = SimpleQueue()  # unlike an Event, a signal's handler may use it
    stop_times: list[float] = []

    def stop(_number: int, _frame: object) -> None:
        stop_times.append(time.monotonic())
        wakes.put(None)
        if stop_times[-1] - stop_times[0] > CLOSING_SECONDS:
            raise KeyboardInterrupt

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # by nohup
        signal.signal(signal.SIGHUP, stop)  # the terminal is closed
    with closing(open_room(partial(wakes.put, None))) as room:
        room.start(plan.activity(room))
        announce(room)
        gc.freeze()  # or a collection would go through all that is loaded, and hold up a frame
        while not stop_times:
            next_time = room.advance(time.monotonic())
            for notice in room.session.notices.fresh():
                complain(notice)
            seconds = LONGEST_WAIT if next_time is None else next_time - time.monotonic()
            with suppress(Empty):
                wakes.get(timeout=min(LONGEST_WAIT, max(0, seconds)))
