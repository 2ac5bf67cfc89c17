"""How the rounds of a game compare."""

from msgspec import Struct

from launcher.contract.translation import format_number


class Ranking(Struct, frozen=True):
    """How a game's scores compare. Set it as the `ranking` of a model.

    ranking = Ranking(lowest_wins=True, unit="moves", wins_only=True)
    """

    table: str = ""  # the score table's title: rounds are only compared within one table
    lowest_wins: bool = False
    unit: str = "points"  # shown under the score; with "ms", the score is shown as a time
    wins_only: bool = False  # whether a lost round has no rank

    def format(self, score: int) -> str:
        """Write a score as the screens show it: 83450 in "ms" gives "1:23.45"."""
        if self.unit != "ms":
            return str(score)
        minutes, milliseconds = divmod(score, 60_000)
        hundredths = milliseconds // 10  # rounded down, as on a stopwatch
        seconds = format_number(hundredths / 100, 2)
        return f"{minutes}:{seconds.zfill(5)}"
