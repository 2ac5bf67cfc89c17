"""Three, two, one, before a timed round."""

from launcher.ui.screen import Navigator

FIRST_NUMBER, SECONDS_EACH = 3, 0.5


class Countdown:
    def __init__(self, navigator: Navigator, runs: bool) -> None:
        self._navigator = navigator
        self.number = FIRST_NUMBER if runs else 0
        self.next_time: float | None = None
        self.seconds_held: dict[str, float] = {}  # for each key that was down at its end
        self._down_since: dict[str, float] = {}

    def stop(self) -> None:
        self.number, self.next_time = 0, None

    def advance(self, now: float) -> bool:
        """Whether it has just come to its end."""
        if not self.number:
            return False
        keys = self._navigator.keys_down()
        self._down_since = {key: self._down_since.get(key, now) for key in keys}
        if self.next_time is not None and now < self.next_time:
            return False
        if self.next_time is not None:
            self.number -= 1
        self.next_time = now + SECONDS_EACH if self.number else None
        self._navigator.sound("click" if self.number else "bonus")
        if not self.number:
            self.seconds_held = {key: now - since for key, since in self._down_since.items()}
        return not self.number
