"""How the rounds of a game compare."""

from msgspec import Struct

from launcher.contract.translation import format_number


class Ranking(Struct, frozen=True):
    table: str = ""  # its title: rounds are only compared within one table
    lowest_wins: bool = False
    unit: str = "points"  # "ms" is shown as a time
    wins_only: bool = False

    def format(self, score: int) -> str:
        if self.unit != "ms":
            return str(score)
        minutes, milliseconds = divmod(score, 60_000)
        seconds = format_number(milliseconds // 10 / 100, 2)  # hundredths are not rounded up
        return f"{minutes}:{seconds.zfill(5)}"
