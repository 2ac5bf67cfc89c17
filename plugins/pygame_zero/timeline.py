"""The time that has passed in a round. It follows the ticks, so that a replay sees the same."""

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
