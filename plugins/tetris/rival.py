"""One of the two fields of versus: modern rules, with rows that are sent and received."""

from random import Random

from msgspec.structs import replace

from launcher import Context

from .grille import GRIS
from .modern import Modern
from .scoring import Clear
from .timing import TICKS_PER_SECOND

LEVEL_TICKS = 15 * TICKS_PER_SECOND


class Rival(Modern):
    def __init__(self, context: Context, seed: int) -> None:
        """Two with the same seed get the same pieces, and the same holes."""
        self.holes = Random(f"{seed}:holes")
        self.waiting: list[int] = []  # the rows of each attack, oldest first
        self.outgoing: list[int] = []  # the same, until the end of the tick
        self.sent = 0
        super().__init__(replace(context, random=Random(seed)))

    @property
    def level(self) -> int:
        """By the clock, so that it is the same for both."""
        return self.settings.level + self.ticks // LEVEL_TICKS

    def receive(self, rows: int) -> None:
        self.waiting.append(rows)

    def between_pieces(self, clear: Clear) -> None:
        if clear.lines:
            self._send(clear.rows_sent())
        elif self.waiting:
            self._rise()
        super().between_pieces(clear)

    def _send(self, rows: int) -> None:
        self.sent += rows
        while self.waiting and rows >= self.waiting[0]:
            rows -= self.waiting.pop(0)
        if self.waiting:
            self.waiting[0] -= rows
        elif rows:
            self.outgoing.append(rows)

    def _rise(self) -> None:
        for rows in self.waiting:
            hole = self.holes.randrange(self.width)
            for _row in range(rows):
                self.grille.insererLigne([None if x == hole else GRIS for x in range(self.width)])
        if landing := self.last_landing:  # its flash goes up with it
            cells = [(x, y + sum(self.waiting)) for x, y in landing.cells]
            self.last_landing = landing._replace(cells=cells)
        self.waiting = []
        self.context.sound("hit")
