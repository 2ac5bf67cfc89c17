"""The time as a program sees it: it follows the ticks, so that a replay sees the same.

The program's time zone is UTC. Its clock is set so that it shows the player's local time.
"""

import datetime as real_datetime
import time
from collections.abc import Callable
from typing import Any, Self

from . import current

FRAMES_PER_SECOND = 60
FRAME_SECONDS = 1 / FRAMES_PER_SECOND
DEFAULT_DATE = 1_000_000_000  # seconds since 1970, for a program that never shows the date
READS_OF_A_WAIT = 100_000  # a frame that reads the time more often is waiting for it to pass
MILLISECOND = 0.001


class Timeline:
    """The seconds that have passed in a round."""

    def __init__(self, date: int | None) -> None:
        self.date = date or DEFAULT_DATE
        self._seconds = 0.0
        self._sleep_left = 0.0
        self._reads = 0

    def tick(self) -> bool:
        """Let a tick pass. Give whether a frame runs in it: none does during a sleep."""
        if self._sleep_left > FRAME_SECONDS / 2:
            self._sleep_left -= FRAME_SECONDS
            return False
        self._seconds += FRAME_SECONDS
        self._reads = 0
        return True

    def sleep(self, seconds: float) -> None:
        """Move the time on at once, and stand still for as long once this frame is done."""
        if not seconds >= 0:
            raise ValueError("sleep length must be non-negative")
        self._seconds += seconds
        self._sleep_left += seconds

    def seconds(self) -> float:
        self._reads += 1
        if self._reads > READS_OF_A_WAIT:
            self.sleep(MILLISECOND)
        return self._seconds


def _now() -> float:
    return current.timeline.date + current.timeline.seconds()


def _elapsed() -> float:
    return current.timeline.seconds()


def _in_nanoseconds(timer: Callable[[], float]) -> Callable[[], int]:
    return lambda: int(timer() * 1e9)


def _calendar(seconds: float | None = None) -> time.struct_time:
    return time.gmtime(_now() if seconds is None else seconds)


def time_functions() -> dict[str, Any]:
    """Give what takes the place of the functions of `time` that read the clock."""
    timers = {"time": _now} | dict.fromkeys(("monotonic", "perf_counter", "process_time"), _elapsed)
    return {
        **timers,
        **{f"{name}_ns": _in_nanoseconds(timer) for name, timer in timers.items()},
        "sleep": lambda seconds: current.timeline.sleep(seconds),
        "gmtime": _calendar,
        "localtime": _calendar,
        "mktime": lambda when: datetime(*when[:6]).timestamp(),
        "asctime": lambda when=None: time.asctime(when or _calendar()),
        "ctime": lambda seconds=None: time.asctime(_calendar(seconds)),
        "strftime": lambda format, when=None: time.strftime(format, when or _calendar()),
    }


class date(real_datetime.date):  # noqa: N801
    """`datetime.date`, whose today is the round's."""

    @classmethod
    def today(cls) -> Self:
        return cls(*_calendar()[:3])


class datetime(real_datetime.datetime):  # noqa: N801
    """`datetime.datetime`, whose now is the round's."""

    @classmethod
    def now(cls, tz: real_datetime.tzinfo | None = None) -> Self:
        return cls.fromtimestamp(_now(), tz)

    today = utcnow = now

    @classmethod
    def fromtimestamp(cls, timestamp: float, tz: real_datetime.tzinfo | None = None) -> Self:
        return super().fromtimestamp(timestamp, tz or real_datetime.UTC).replace(tzinfo=tz)

    def timestamp(self) -> float:
        return real_datetime.datetime.timestamp(
            self.replace(tzinfo=self.tzinfo or real_datetime.UTC)
        )
