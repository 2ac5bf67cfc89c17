"""When a round is won, and how rounds compare."""

from typing import NamedTuple

from launcher import Ranking

from .timing import TICKS_PER_SECOND


class Goal(NamedTuple):
    title: str
    lines: int | None = None  # to clear
    ticks: int | None = None  # to last
    garbage: int = 0  # grey rows to start on, and to clear
    timed: bool = False  # the score is the time, and the lowest wins

    def ranking(self, classic: bool) -> Ranking:
        table = f"{self.title}, classic" if classic else self.title
        if self.timed:
            return Ranking(table, lowest_wins=True, unit="ms", wins_only=True)
        return Ranking(table)


GOALS = {
    "marathon": Goal("Marathon", lines=150),
    "sprint": Goal("Sprint", lines=40, timed=True),
    "ultra": Goal("Ultra", ticks=120 * TICKS_PER_SECOND),
    "endless": Goal("Endless"),
    "dig": Goal("Dig", garbage=10, timed=True),
    "puzzles": Goal("Puzzles", timed=True),
    "versus": Goal("Versus"),
}
