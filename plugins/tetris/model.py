"""What both rule sets share: pieces come, lock and clear lines, until the round ends."""

from collections import deque

from launcher import Context, Seat, UserError, _, format_number

from .falling import CHARGE, Falling
from .goals import GOALS
from .grille import GRIS, Grille
from .scoring import Clear, Landing
from .starting_grid import HIDDEN_ROWS, add_garbage, field_from, read_setup
from .tally import SPLIT_LINES, Tally
from .timing import TICKS_PER_SECOND

KINDS = "IOTLJZS"
LINES_PER_LEVEL = 10


class Tetris(Falling):
    ticks_per_second = TICKS_PER_SECOND
    previews: int  # how many pieces are shown ahead
    held: str | None = None
    can_hold = False
    state = 0  # quarter turns to the right, which only kicks depend on
    unused_actions: frozenset[str] = frozenset()

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        if self.settings.mode == "versus" and context.mode != "versus":  # in an altered file
            raise UserError(_("The setting mode = “versus” is only for the mode Versus."))
        self.mode = GOALS[self.settings.mode]
        self.ranking = self.mode.ranking(self.settings.rules == "classic")
        self.first_grid, best_splits = read_setup(context.setup)
        self.tally = Tally(best_splits if self.races_its_best() else [])
        self.grille = self.new_field()
        self.width, self.height = self.grille.getLargeur(), self.grille.getHauteur() - HIDDEN_ROWS
        self.ticks = self.lines = self.pieces = self.points = 0
        self.last_landing: Landing | None = None
        self.last_clear: Landing | None = None
        self.queue: deque[str] = deque()
        self.spawn(self.take_next())
        context.hidden_actions |= self.unused_actions
        context.music("tune")

    # Each rule set fills these in.

    def choose_kind(self) -> str:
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

    @property
    def pace(self) -> str:
        """Pieces a second. It changes ten times a second: a steadier figure is easier to read."""
        return format_number(10 * self.pieces / max(10, self.milliseconds // 100), 2)

    def field_of(self, seat: Seat | int) -> "Tetris":
        """Versus has this method too, so that a bot finds its field in one way in every mode."""
        return self

    def new_field(self) -> Grille:
        field = field_from(self.first_grid)
        add_garbage(field, self.mode.garbage, self.context.random)
        return field

    def garbage_left(self) -> int:
        return len({y for _x, y, color in self.grille.remplies() if color == GRIS})

    def has_won(self, clear: Clear) -> bool:
        if self.mode.garbage:
            return not self.garbage_left()
        return self.mode.lines is not None and self.lines >= self.mode.lines

    def races_its_best(self) -> bool:
        """With an extension, a sprint is in another table than the splits that are kept."""
        return self.settings.mode == "sprint" and not self.context.extensions

    def stats(self) -> dict[str, object]:
        return self.tally.stats(self.pieces, self.pace)

    def press(self, action: str) -> None:
        """A key acts at once, so that it shows in the next frame and no tap is too short."""
        if action.startswith(CHARGE):
            if self.ticks == 0:
                self.charge(action)
        elif action not in self.unused_actions:
            self.tally.keys += 1
            self.keys_used.append(action)
            self.act(action)

    def tick(self) -> None:
        self.ticks += 1
        if self.mode.timed:
            self.score = self.milliseconds
        self.drift()
        if self.ticks == self.mode.ticks and not self.over:
            self.end(won=True)
        if not self.over:
            self.context.hook.tetris_ticked(game=self)

    def earn(self, points: int) -> None:
        self.points += points
        if not self.mode.timed:
            self.score += points

    def take_next(self) -> str:
        while len(self.queue) <= self.previews:
            self.queue.append(self.context.hook.tetris_next_piece(game=self) or self.choose_kind())
        return self.queue.popleft()

    def lock(self) -> None:
        cells, color = self.bloc.cases(), self.bloc.getCouleur()
        for x, y in cells:
            self.grille.setContenu(x, y, color)
        self.pieces += 1
        self.tally.faults += self.wasted_keys()
        rows = sorted({y for _x, y in cells})
        full = [y for y in rows if self.grille.ligneComplete(y)]
        clear = self.judge(len(full))
        self._score(Landing(self.ticks, cells, color, self.dropped, full, clear))
        if full:
            self.grille.verifierLignes()
        if self.has_won(clear):
            self.end(won=True)
        elif self.tops_out(rows):
            self.end()
        else:
            self.between_pieces(clear)
        if not self.over:
            self.spawn(self.take_next())

    def between_pieces(self, clear: Clear) -> None:
        self.context.hook.tetris_locked(game=self, lines=clear.lines)

    def _score(self, landing: Landing) -> None:
        clear, level = landing.clear, self.level  # the one from before the clear
        self.last_landing = landing
        if clear.lines or clear.spin:
            self.earn(clear.points() * level)
            self.lines += clear.lines
            self.last_clear = landing
            self.tally.count(clear)
        if self.settings.mode == "sprint" and self.lines // SPLIT_LINES > len(self.tally.splits):
            self.tally.splits.append(self.milliseconds)
        self.context.sound("slam" if landing.dropped else "drop")
        if self.level > level:
            self.context.sound("level")
        elif clear.lines:
            self.context.sound("bonus" if clear.spin or clear.lines == 4 else "clear")
