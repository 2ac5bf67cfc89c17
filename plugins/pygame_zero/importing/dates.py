"""What `time` and `datetime` tell a program: the time of its round's `Timeline`.

The program's time zone is UTC. Its clock is set so that it shows the player's local time.
"""

import datetime as real_datetime
import time
from collections.abc import Callable
from typing import Any, Self

from .. import current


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
