"""Keeps from a screen that has just appeared what was meant for the one before it."""

from collections.abc import Callable

QUIET_SECONDS = 0.7
DOUBLE_CLICK_SECONDS = 0.4


class Hush:
    """Swallows the keys that `is_stray` picks, until none has come for a while."""

    def __init__(self, is_stray: Callable[[str], bool], seconds: float = QUIET_SECONDS) -> None:
        self.is_stray, self.seconds = is_stray, seconds
        self.over = False
        self.until: float | None = None

    @classmethod
    def of_double_click(cls) -> "Hush":
        return cls(lambda key: key.startswith("Mouse "), DOUBLE_CLICK_SECONDS)

    def swallows(self, key: str) -> bool:
        if self.over or not self.is_stray(key):
            return False
        self.until = None  # the wait starts again
        return True

    def advance(self, now: float) -> None:
        if self.until is None:
            self.until = now + self.seconds
        self.over = now >= self.until
