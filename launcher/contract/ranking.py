"""How the rounds of a game compare."""

from msgspec import Struct


class Ranking(Struct, frozen=True):
    table: str = ""  # its title: rounds are only compared within one table
    lowest_wins: bool = False
    unit: str = "points"  # "ms" is shown as a time
    wins_only: bool = False

    def format(self, score: int) -> str:
        if self.unit != "ms":
            return str(score)
        minutes, milliseconds = divmod(score, 60_000)
        return f"{minutes}:{milliseconds // 1000:02}.{milliseconds % 1000 // 10:02}"
