"""How long one call into a plugin may take. The code that makes a call states its limit.

Stating a limit stops nothing by itself. The watchdog reads it, if there is a guard around the call.
"""

import time
from collections.abc import Callable

FRAME_SECONDS = 3.0  # for a tick or a view
BOT_SECONDS = 5.0  # for one decision
PREPARE_SECONDS = 120.0  # `prepare` may read a large file
DEFAULT_SECONDS = 30.0  # for a call with no stated limit, such as a move, which may take thought

# What times a plugin, in seconds. A worker of the kit has its own, which ignores other programs.
clock: Callable[[], float] = time.perf_counter
open_limits: list["TimeLimit"] = []  # those whose block is running, the outermost first


class TimeLimit:
    """`with TimeLimit(seconds):` states the limit of the call into a plugin that its block makes.

    It is a class because a @contextmanager would cost more than many a tick.
    """

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds

    def __enter__(self) -> None:
        open_limits.append(self)

    def __exit__(self, *_error: object) -> None:
        open_limits.remove(self)
