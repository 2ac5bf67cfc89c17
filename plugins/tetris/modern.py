"""Today's rules: a bag of seven, hold, kicks, lock delay, T-spins and streaks."""

from launcher import Context, _

from . import srs
from .bloc import Bloc
from .model import KINDS, Tetris
from .scoring import Clear, Streaks

LOCK_TICKS = 30
MOVES_PER_ROW = 15  # shifts and turns that may put off the lock


class Modern(Tetris):
    """A field under today's rules."""

    previews = 5
    quarter_turns = (1, -1)

    def __init__(self, context: Context) -> None:
        self.bag: list[str] = []
        self.can_hold = "hold" not in self.unused_actions
        self.streaks = Streaks()
        super().__init__(context)

    def choose_kind(self) -> str:
        if not self.bag:
            self.bag = list(KINDS)
            self.context.random.shuffle(self.bag)
        return self.bag.pop()

    @staticmethod
    def entering_bloc(kind: str, width: int, height: int) -> Bloc:
        """Make a piece just above the visible rows."""
        x = width // 2 - 1 if kind == "I" else (width - 1) // 2
        return srs.new_bloc(kind, x, height)

    def spawn(self, kind: str) -> None:
        super().spawn(kind)
        self.state = 0
        self.kick: int | None = None  # of the last movement, if that was a turn
        self.lowest, self.moves_left = self.height, MOVES_PER_ROW
        if not self.over and not self.on_ground():
            self.bloc.translate(0, -1)
            self.lowest -= 1

    @staticmethod
    def spin(bloc: Bloc, kind: str, state: int) -> None:
        srs.spin(bloc, kind, state, (state + 1) % 4)

    def try_turn(self, bloc: Bloc, kind: str, state: int, way: int) -> bool:
        return srs.turn(self.grille, bloc, kind, state, way) is not None

    def stats(self) -> dict[str, object]:
        return super().stats() | {_("T-spins"): self.tally.spins}

    def turn(self, way: int) -> None:
        # With no moves left it may not be kicked upwards, or it could stay in the air for ever.
        kick = srs.turn(self.grille, self.bloc, self.kind, self.state, way, self.moves_left > 0)
        if kick is not None:
            self.state, self.kick = (self.state + way) % 4, kick
            self.context.sound("turn")
            self.moves_left -= 1
            self._give_moves_back_if_lower()
            self._put_off_lock()

    def after_shift(self) -> None:
        self.kick = None
        self.moves_left -= 1
        self._put_off_lock()

    def after_fall(self) -> None:
        self.kick = None
        self._give_moves_back_if_lower()

    def _give_moves_back_if_lower(self) -> None:
        bottom = self.bloc.bas()
        if bottom < self.lowest:
            self.lowest, self.moves_left, self.resting = bottom, MOVES_PER_ROW, 0

    def _put_off_lock(self) -> None:
        """Start the lock delay again after a move or, if no move is left, lock at once."""
        self.resting = 0
        if self.moves_left <= 0 and self.on_ground():
            self.lock()

    def lock_ticks(self) -> int:
        return LOCK_TICKS if self.moves_left > 0 else 0

    def lock(self) -> None:
        self.can_hold = "hold" not in self.unused_actions
        super().lock()

    def judge(self, lines: int) -> Clear:
        spin = ""
        if self.kind == "T" and self.kick is not None:
            spin = srs.t_spin(self.grille, self.bloc, self.kick)
        perfect = lines > 0 and len(self.grille.remplies()) == lines * self.width
        return self.streaks.count(lines, spin, perfect)

    def tops_out(self, rows: list[int]) -> bool:
        """Whether the whole piece is above the visible rows."""
        return rows[0] >= self.height
