"""Where a worker is, in memory that it shares. That can still be read once it has died."""

import ctypes
import faulthandler
import time

LOADING, GAME = -2, -1  # in place of a seat's number
BEAT_SECONDS = 0.1
STDOUT = 1  # in a worker, it leads nowhere


class Pulse(ctypes.Structure):
    time: float
    limit: float
    _fields_ = [
        ("seat", ctypes.c_int),  # whose code runs
        ("decision", ctypes.c_long),  # how many the round's bots have been asked for
        ("file", ctypes.c_wchar * 4096),  # this and the next: only in a decision that is followed
        ("line", ctypes.c_long),
        ("time", ctypes.c_double),  # of the last beat
        ("limit", ctypes.c_double),  # seconds after it
    ]

    def beat(self, limit: float) -> None:
        """End this process unless it beats again in time.

        faulthandler's timer needs no signal and no turn of the interpreter. It also ends a loop
        in a compiled library, and a worker whose tournament has been killed.
        """
        now = time.time()
        if limit != self.limit or abs(now - self.time) > BEAT_SECONDS:
            self.time, self.limit = now, limit
            faulthandler.dump_traceback_later(limit + BEAT_SECONDS, exit=True, file=STDOUT)

    def rest(self) -> None:
        faulthandler.cancel_dump_traceback_later()
        self.seat, self.line, self.time = GAME, 0, 0

    @property
    def is_overdue(self) -> bool:
        return time.time() - self.time > self.limit
