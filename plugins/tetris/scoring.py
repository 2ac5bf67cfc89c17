"""What a locked piece is worth: in points before the level multiplies them, and in rows sent."""

from msgspec import Struct

POINTS = {  # by spin, then by lines cleared
    "": (0, 100, 300, 500, 800),
    "mini": (100, 200, 400, 1600),  # with three lines, a spin is never scored as a mini
    "full": (400, 800, 1200, 1600),
}
PERFECT_CLEAR = (0, 800, 1200, 1800, 2000)
BACK_TO_BACK_PERFECT_TETRIS = 3200
COMBO = 50
SOFT_DROP, HARD_DROP = 1, 2  # a row, whatever the level

ROWS_SENT = {"": (0, 0, 1, 2, 4), "mini": (0, 0, 1, 6), "full": (0, 2, 4, 6)}  # in versus
COMBO_ROWS = (0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5)
BACK_TO_BACK_ROWS, PERFECT_CLEAR_ROWS = 1, 10


class Clear(Struct, frozen=True):
    """What a piece has done by locking."""

    lines: int
    spin: str = ""
    back_to_back: bool = False
    combo: int = 0
    perfect: bool = False

    def points(self) -> int:
        points = POINTS[self.spin][self.lines]
        if self.back_to_back:
            points = points * 3 // 2
        if self.perfect and self.back_to_back and self.lines == 4:
            points += BACK_TO_BACK_PERFECT_TETRIS
        elif self.perfect:
            points += PERFECT_CLEAR[self.lines]
        return points + COMBO * self.combo

    def rows_sent(self) -> int:
        if self.perfect:
            return PERFECT_CLEAR_ROWS
        rows = ROWS_SENT[self.spin][self.lines] + COMBO_ROWS[min(self.combo, len(COMBO_ROWS) - 1)]
        return rows + (BACK_TO_BACK_ROWS if self.back_to_back else 0)


class Landing(Struct, frozen=True):
    """A piece that has locked, for the view to set things moving."""

    tick: int
    cells: list[tuple[int, int]]
    color: tuple[int, int, int]
    dropped: int  # rows of hard drop
    full_rows: list[int]
    clear: Clear


class Streaks:
    """Combos and back-to-back: what one lock owes to those before it."""

    def __init__(self) -> None:
        self.clears_in_a_row = 0
        self.last_was_difficult = False
        self.back_to_backs = 0  # in a row

    def count(self, lines: int, spin: str, perfect: bool) -> Clear:
        """Add a lock to the streaks, and give its Clear."""
        if not lines:
            self.clears_in_a_row = 0
            return Clear(0, spin)
        difficult = lines == 4 or bool(spin)
        clear = Clear(
            lines, spin, difficult and self.last_was_difficult, self.clears_in_a_row, perfect
        )
        self.clears_in_a_row += 1
        self.last_was_difficult = difficult
        self.back_to_backs = self.back_to_backs + 1 if clear.back_to_back else 0
        return clear
