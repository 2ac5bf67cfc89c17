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
        self._ticked = 0.0  # the seconds of the ticks so far
        self._seconds = 0.0  # the program's, which a sleep puts ahead of them
        self._reads = 0

    def tick(self) -> bool:
        """Let a tick pass. Give whether a frame runs in it: none does during a sleep."""
        self._ticked += FRAME_SECONDS
        if self._seconds > self._ticked + FRAME_SECONDS / 2:
            return False
        self._seconds = max(self._seconds, self._ticked)
        self._reads = 0
        return True

    def sleep(self, seconds: float) -> None:
        """Move the time on at once. The next frame then waits until the ticks have caught up."""
        if not seconds >= 0:
            raise ValueError("sleep length must be non-negative")
        self._seconds += seconds

    def seconds(self) -> float:
        self._reads += 1
        if self._reads > READS_OF_A_WAIT:
            self.sleep(MILLISECOND)
        return self._seconds
