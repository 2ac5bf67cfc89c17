"""Does an edit again and again while its key is held."""

from collections.abc import Callable

DELAY, INTERVAL = 0.4, 0.04  # in seconds


class KeyRepeat:
    def __init__(self) -> None:
        self._key = ""
        self._edit: Callable[[], object] | None = None
        self._next_time: float | None = None

    def press(self, key: str, edit: Callable[[], object]) -> None:
        """Do the edit now, and go on until the key is released."""
        self._key, self._edit, self._next_time = key, edit, None
        edit()

    def release(self, key: str) -> None:
        if key == self._key:
            self.stop()

    def stop(self) -> None:
        self._key, self._edit, self._next_time = "", None, None

    def advance(self, now: float) -> float | None:
        """Gives the time of the next repeat, if a key is held."""
        if self._edit and self._next_time is None:
            self._next_time = now + DELAY
        elif self._edit and self._next_time is not None and now >= self._next_time:
            self._next_time = now + INTERVAL
            self._edit()
        return self._next_time
