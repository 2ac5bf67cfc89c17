"""Three, two, one, before a timed round."""

from launcher.ui.screen import Navigator

FIRST_NUMBER, SECONDS_EACH = 3, 0.5


class Countdown:
    def __init__(self, navigator: Navigator, runs: bool) -> None:
        self._navigator = navigator
        self.number = FIRST_NUMBER if runs else 0
        self.next_time: float | None = None

    def stop(self) -> None:
        self.number, self.next_time = 0, None

    def advance(self, now: float) -> bool:
        """Whether it has just come to its end."""
        if not self.number or (self.next_time is not None and now < self.next_time):
            return False
        if self.next_time is not None:
            self.number -= 1
        self.next_time = now + SECONDS_EACH if self.number else None
        self._navigator.sound("click" if self.number else "bonus")
        return not self.number
