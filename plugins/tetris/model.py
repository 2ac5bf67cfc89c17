"""What both rule sets share: a Bloc falls in a Grille, locks, and clears lines."""

from collections import deque

from launcher import Context, Model

from .bloc import Bloc
from .modes import MODES
from .scoring import HARD_DROP, SOFT_DROP, Clear
from .settings import Settings
from .starting_grid import HIDDEN_ROWS, field_from
from .timing import FASTEST_ROWS, ROW, TICKS_PER_SECOND, AutoShift, gravity

KINDS = "IOTLJZS"
SIDES = {"left": -1, "right": 1}
LINES_PER_LEVEL = 10
INSTANT = 0  # as the value of the `soft_drop` or the `arr` setting


class Tetris(Model):
    ticks_per_second = TICKS_PER_SECOND
    previews: int  # how many pieces are shown ahead
    bloc: Bloc  # the falling piece
    kind: str  # its letter

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.settings: Settings = context.settings
        self.mode = MODES[self.settings.mode]
        self.ranking = self.mode.ranking(self.settings.rules == "classic")
        self.grille = field_from(context.setup)
        self.width, self.height = self.grille.getLargeur(), self.grille.getHauteur() - HIDDEN_ROWS
        self.ticks = self.lines = self.pieces = self.points = 0
        self.last_clear: tuple[Clear, list[int], int] | None = None  # what, which rows, which tick
        self.auto_shift = AutoShift(self.settings.das, self.settings.arr)
        self.soft_dropping = False
        self.queue: deque[str] = deque()
        self._part_of_row = 0  # fallen so far, out of ROW
        self.resting = 0  # ticks spent on the ground
        self.spawn(self.take_next())

    # Each rule set fills these in.

    def choose_kind(self) -> str:
        raise NotImplementedError

    def new_bloc(self, kind: str) -> Bloc:
        """A piece where it enters the field."""
        raise NotImplementedError

    def lock_ticks(self) -> int:
        """How long a piece may rest on the ground."""
        raise NotImplementedError

    def judge(self, lines: int) -> Clear:
        """Name what the piece has done. It is in the grid, and its lines are not yet removed."""
        raise NotImplementedError

    def tops_out(self, rows: list[int]) -> bool:
        """Whether locking on these rows ends the round."""
        raise NotImplementedError

    # The rest is the same for both.

    @property
    def level(self) -> int:
        return self.settings.level + self.lines // LINES_PER_LEVEL

    @property
    def milliseconds(self) -> int:
        return self.ticks * 1000 // TICKS_PER_SECOND

    def press(self, action: str) -> None:
        """A key acts at once, so that it shows in the next frame and no tap is too short."""
        if action in SIDES:
            self.auto_shift.press(SIDES[action])
            self.shift(SIDES[action])
        elif action == "soft_drop":
            self.soft_dropping, self._part_of_row = True, 0
            rows = self.height if self.settings.soft_drop == INSTANT else 1
            self.earn(SOFT_DROP * self.fall(rows))
        elif action == "hard_drop":
            self.earn(HARD_DROP * self.fall(self.grille.getHauteur()))
            self.lock()

    def release(self, action: str) -> None:
        if action in SIDES:
            self.auto_shift.release(SIDES[action])
        elif action == "soft_drop":
            self.soft_dropping = False

    def tick(self) -> None:
        self.ticks += 1
        if self.mode.timed:
            self.score = self.milliseconds
        if direction := self.auto_shift.tick():
            self.shift(direction, self.width if self.settings.arr == INSTANT else 1)
        if not self.over:
            self._apply_gravity()
        if self.ticks == self.mode.ticks and not self.over:
            self.end(won=True)
        if not self.over:
            self.context.hook.tetris_ticked(game=self)

    def _apply_gravity(self) -> None:
        if self.on_ground():
            self._part_of_row = 0
            self.resting += 1
            if self.resting >= self.lock_ticks():
                self.lock()
            return
        speed = gravity(self.level)
        if self.soft_dropping and self.settings.soft_drop == INSTANT:
            speed = ROW * self.grille.getHauteur()
        elif self.soft_dropping:
            speed *= self.settings.soft_drop
        rows, self._part_of_row = divmod(self._part_of_row + speed, ROW)
        if rows:
            fallen = self.fall(rows)
            if self.soft_dropping:
                self.earn(SOFT_DROP * fallen)

    def on_ground(self) -> bool:
        return not self.grille.accepte(self.bloc.cases(), 0, -1)

    def shift(self, direction: int, most: int = 1) -> bool:
        """Move sideways by up to `most` columns. Whether the piece moved."""
        cells, dx = self.bloc.cases(), 0
        while abs(dx) < most and self.grille.accepte(cells, dx + direction):
            dx += direction
            if gravity(self.level) >= FASTEST_ROWS * ROW and self.grille.accepte(cells, dx, -1):
                break  # at full speed a piece drops into the first hole
        if dx:
            self.bloc.translate(dx, 0)
            self.context.sound("move")
        return dx != 0

    def fall(self, most: int) -> int:
        """Move down by up to `most` rows. How many it was."""
        rows = min(most, self.grille.chute(self.bloc.cases()))
        self.bloc.translate(0, -rows)
        return rows

    def earn(self, points: int) -> None:
        self.points += points
        if not self.mode.timed:
            self.score += points

    def take_next(self) -> str:
        while len(self.queue) <= self.previews:
            self.queue.append(self.context.hook.tetris_next_piece(game=self) or self.choose_kind())
        return self.queue.popleft()

    def spawn(self, kind: str) -> None:
        self.kind, self.bloc = kind, self.new_bloc(kind)
        self._part_of_row = self.resting = 0
        if not self.grille.accepte(self.bloc.cases()):
            self.end()

    def lock(self) -> None:
        cells, color = self.bloc.cases(), self.bloc.getCouleur()
        for x, y in cells:
            self.grille.setContenu(x, y, color)
        self.pieces += 1
        rows = sorted({y for _x, y in cells})
        full = [y for y in rows if self.grille.ligneComplete(y)]
        self._score(self.judge(len(full)), full)
        if full:
            self.grille.verifierLignes()
        if self.mode.lines and self.lines >= self.mode.lines:
            self.end(won=True)
        elif self.tops_out(rows):
            self.end()
        else:
            self.context.hook.tetris_locked(game=self, lines=len(full))
        if not self.over:
            self.spawn(self.take_next())

    def _score(self, clear: Clear, rows: list[int]) -> None:
        level = self.level  # the one from before the clear
        if clear.lines or clear.spin:
            self.earn(clear.points() * level)
            self.lines += clear.lines
            self.last_clear = clear, rows, self.ticks
        if self.level > level:
            self.context.sound("level")
        else:
            self.context.sound("clear" if rows else "drop")
