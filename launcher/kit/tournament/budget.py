"""How long a bot may think in one round."""

from launcher.contract.translation import _, format_number

SECONDS_AT_THE_START = 10.0
SHARE_OF_GAME_TIME = 0.25  # of each tick
SECONDS_FOR_A_MOVE = 1.0  # in a turn-based game


class Budget:
    """The thinking time of one seat. It begins with a reserve, and earns more at each decision."""

    def __init__(self) -> None:
        self._decisions = 0
        self._earned = self._spent = self._longest = 0.0

    def spend(self, seconds: float, tick_seconds: float | None) -> None:
        """Count one decision. `tick_seconds` is None in a turn-based game."""
        self._decisions += 1
        self._earned += SHARE_OF_GAME_TIME * tick_seconds if tick_seconds else SECONDS_FOR_A_MOVE
        self._spent += seconds
        self._longest = max(self._longest, seconds)

    @property
    def is_spent(self) -> bool:
        return self._spent > SECONDS_AT_THE_START + self._earned

    def would_last(self, times_longer: float) -> bool:
        """Whether this pace could be kept in a longer round.

        The longest decision counts only once: a bot may prepare its tables in the first.
        """
        overspent = self._spent - self._longest - self._earned
        return self._longest + overspent * times_longer <= SECONDS_AT_THE_START

    def complaint(self) -> str:
        """Say that the bot is too slow, and what pace it should keep."""
        if self.is_spent:
            # Without the measured time, so that all the rounds of a slow bot have the same reason.
            message = _("It runs out of time: a decision may take {allowed} ms on average.")
        else:
            message = _(
                "It would run out of time in a long round: a decision takes {taken} ms on average,"
                " and may take {allowed} ms."
            )
        taken, allowed = (1000 * total / self._decisions for total in (self._spent, self._earned))
        return message.format(taken=format_number(taken, 0), allowed=format_number(allowed, 0))
