"""What both rule sets share: pieces come, lock and clear lines, until the round ends."""

from collections import deque

from msgspec.structs import replace

from launcher import Context, Seat, format_number

from .falling import CHARGE, Falling
from .goals import goal_of
from .grille import GRIS, Grille
from .scoring import Clear, Landing
from .starting_grid import HIDDEN_ROWS, choose_holes, field_from, push_in, read_setup
from .tally import SPLITS, Tally
from .timing import TICKS_PER_SECOND

KINDS = "IOTLJZS"
LINES_PER_LEVEL = 10
NEVER = 10**9  # as the lines of a level
MOST_GREY_ROWS = 10  # in the field at once, in dig


class Tetris(Falling):
    """One field. `Classic` and `Modern` are its two rule sets."""

    ticks_per_second = TICKS_PER_SECOND
    previews: int  # how many pieces are shown ahead
    held: str | None = None
    can_hold = False
    state = 0  # quarter turns to the right, which only kicks depend on
    unused_actions: frozenset[str] = frozenset()

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.goal = goal_of(context)
        self.ranking = self.goal.ranking(self.settings.rules == "classic")
        self.first_grid, best_splits = read_setup(context.setup)
        split_lines = (self.goal.lines or 0) // SPLITS
        self.tally = Tally(best_splits if self.races_its_best() else [], split_lines)
        speeds_up = self.settings.speeds_up or not self.goal.timed
        self.lines_per_level = LINES_PER_LEVEL if speeds_up else NEVER
        self.holes_to_come: list[int] = []  # of the grey rows that are still under the field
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
        return self.settings.level + self.lines // self.lines_per_level

    @property
    def milliseconds(self) -> int:
        return self.ticks * 1000 // TICKS_PER_SECOND

    @property
    def pace(self) -> str:
        """Pieces a second. It changes ten times a second: a steadier figure is easier to read."""
        return format_number(10 * self.pieces / max(10, self.milliseconds // 100), 2)

    def field_of(self, seat: Seat | int) -> "Tetris":
        """Give a seat's field. Versus has this method too, so that a bot can play every mode."""
        return self

    def new_field(self) -> Grille:
        field = field_from(self.first_grid)
        if rows := self.goal.garbage:
            width, random, shown = field.getLargeur(), self.context.random, MOST_GREY_ROWS
            holes = choose_holes(min(rows, shown), width, random)  # from the bottom
            push_in(field, holes[::-1])
            self.holes_to_come = choose_holes(rows - len(holes), width, random, holes[0])
        return field

    def raise_rows(self, holes: list[int]) -> None:
        """Push grey rows in under the stack, one for each of these holes."""
        push_in(self.grille, holes)
        if landing := self.last_landing:  # its flash goes up with it
            cells = [(x, y + len(holes)) for x, y in landing.cells]
            self.last_landing = replace(landing, cells=cells)

    def garbage_left(self) -> int:
        """Count the rows that still hold a grey block, with those that are to come."""
        in_field = {y for _x, y, color in self.grille.remplies() if color == GRIS}
        return len(in_field) + len(self.holes_to_come)

    def has_won(self, clear: Clear) -> bool:
        if self.goal.garbage:
            return not self.garbage_left()
        return self.goal.lines is not None and self.lines >= self.goal.lines

    def races_its_best(self) -> bool:
        """Whether the best splits count here: not with an extension, which has its own table."""
        return self.goal.has_splits and not self.context.extensions

    def stats(self) -> dict[str, object]:
        return self.tally.stats(self.pieces, self.pace)

    def press(self, action: str) -> None:
        """Act on a key at once, so that it shows in the next frame and no tap is too short."""
        if action.startswith(CHARGE):
            if self.ticks == 0:
                self.charge(action)
        elif action not in self.unused_actions:
            self.tally.keys += 1
            self.keys_used.append(action)
            self.act(action)

    def tick(self) -> None:
        self.ticks += 1
        if self.goal.timed:
            self.score = self.milliseconds
        self.drift()
        if self.ticks == self.goal.ticks and not self.over:
            self.end(won=True)
        if not self.over:
            self.context.hook.tetris_ticked(game=self)

    def earn(self, points: int) -> None:
        self.points += points
        if not self.goal.timed:
            self.score += points

    def take_next(self) -> str:
        """Fill the queue, and take its first piece."""
        while len(self.queue) <= self.previews:
            self.queue.append(self.context.hook.tetris_next_piece(game=self) or self.choose_kind())
        return self.queue.popleft()

    def hold(self) -> None:
        """Put the piece aside, and take the one that was there or else the next."""
        if self.can_hold:
            coming = self.held or self.take_next()
            self.held = self.kind
            self.can_hold = False
            self.spawn(coming)
            self.context.sound("click")

    def lock(self) -> None:
        """Fix the piece in the grid, clear the full lines, and bring the next piece."""
        cells, color = self.bloc.cases(), self.bloc.getCouleur()
        self.grille.remplir(cells, color)
        self.pieces += 1
        if self.has_wasted_keys(cells):
            self.tally.faults += 1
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
        if self.holes_to_come and not clear.lines:
            self._replace_dug_rows()
        self.context.hook.tetris_locked(game=self, lines=clear.lines)

    def _replace_dug_rows(self) -> None:
        in_field = self.garbage_left() - len(self.holes_to_come)
        count = max(0, MOST_GREY_ROWS - in_field)
        self.raise_rows(self.holes_to_come[:count])
        del self.holes_to_come[:count]

    def _score(self, landing: Landing) -> None:
        """Count what a lock is worth, and play its sounds."""
        self.last_landing = landing
        self.context.sound("slam" if landing.dropped else "drop")
        clear = landing.clear
        if not (clear.lines or clear.spin):
            return
        level_before = self.level
        self.earn(clear.points() * level_before)
        self.lines += clear.lines
        self.last_clear = landing
        self.tally.count(clear)
        if self.goal.has_splits and self.lines // self.tally.split_lines > len(self.tally.splits):
            self.tally.splits.append(self.milliseconds)
        if self.level > level_before:
            self.context.sound("level")
        elif clear.lines:
            self.context.sound("bonus" if clear.spin or clear.lines == 4 else "clear")
