"""The exam's rules: its seven pieces, turned clockwise about their centre, with no kicks."""

from .bloc import Bloc
from .model import KINDS, Tetris
from .scoring import Clear
from .timing import ROW, gravity
from .vecteur import Vecteur

SHORTEST_REST = 10  # ticks: even at full speed, a piece can be slid into place


class Classic(Tetris):
    """A field under the exam's rules."""

    previews = 1
    quarter_turns = (1,)
    unused_actions = frozenset({"rotate_ccw", "rotate_half", "hold"})

    def choose_kind(self) -> str:
        return self.context.random.choice(KINDS)

    @staticmethod
    def entering_bloc(kind: str, width: int, height: int) -> Bloc:
        """Make a piece in the middle of the top row. The rows above are free, for it to turn."""
        bloc = Bloc.getTetrimino(Bloc.Tetrimino[kind], Vecteur(0, height - 1))
        columns = {position.getX() for position in bloc.getPositionOccupee()}
        bloc.translate((width - len(columns)) // 2 - min(columns), 0)
        return bloc

    @staticmethod
    def spin(bloc: Bloc, kind: str, state: int) -> None:
        bloc.tourneSensHoraire()

    def try_turn(self, bloc: Bloc, kind: str, state: int, way: int) -> bool:
        bloc.tourneSensHoraire()
        fits = self.grille.accepteBloc(bloc)
        if not fits:
            bloc.tourneSensAntihoraire()
        return fits

    def turn(self, way: int) -> None:
        if self.try_turn(self.bloc, self.kind, self.state, way):
            self.context.sound("turn")

    def after_fall(self) -> None:
        self.resting = 0

    def lock_ticks(self) -> int:
        """A piece rests for as long as falling one more row would have taken."""
        return max(SHORTEST_REST, ROW // gravity(self.level))

    def judge(self, lines: int) -> Clear:
        return Clear(lines)

    def tops_out(self, rows: list[int]) -> bool:
        """Whether something is left sticking out above the grid."""
        above = [(x, y) for x in range(self.width) for y in range(self.height, rows[-1] + 1)]
        return not self.grille.accepte(above)
