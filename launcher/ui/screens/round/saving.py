"""When a round in play is saved."""

from launcher.host.live import LiveRound

AUTOSAVE_SECONDS = 3
FIRST_SECONDS = 3  # of play: a round that is left sooner is not worth a save


class Saving:
    """Counts the seconds of play, and saves the round every few of them."""

    def __init__(self, live: LiveRound) -> None:
        self._live, self._round = live, live.round
        self.seconds_played = 0.0
        self.next_time: float | None = None  # of the next autosave
        self._running_since: float | None = None

    @property
    def is_worth_saving(self) -> bool:
        live = self._live
        is_under_way = live.can_be_resumed and live.steps > 0
        return is_under_way and (live.has_save or self.seconds_played >= FIRST_SECONDS)

    def count_time(self, now: float) -> None:
        """Add the time since `advance`, unless the round was paused or waiting for a key."""
        if self._running_since is not None and not self._round.context.waiting:
            self.seconds_played += now - self._running_since

    def advance(self, now: float) -> None:
        """Save if it is time to, and plan the next save if the round has moved since."""
        self._running_since = now if self._round.running else None
        if self.next_time is not None and self.next_time <= now:
            self.next_time = None
            self.autosave()
        if self.next_time is None and self._live.unsaved and self._round.running:
            self.next_time = now + AUTOSAVE_SECONDS

    def autosave(self) -> None:
        self._live.remember()
        if self.is_worth_saving:
            self._live.autosave()

    def save_now(self) -> None:
        """Save the round however young it is, unless it still waits for its first move."""
        self._live.remember()
        if self.seconds_played > 0 or self._round.inputs:
            self._live.autosave()
