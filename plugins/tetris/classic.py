"""The exam's rules: its seven pieces, turned clockwise about their centre, with no kicks."""

from .bloc import Bloc
from .model import KINDS, Tetris
from .scoring import Clear
from .timing import ROW, gravity
from .vecteur import Vecteur

SHORTEST_REST = 10  # ticks: even at full speed, a piece can be slid into place


class Classic(Tetris):
    previews = 1
    quarter_turns = (1,)
    unused_actions = frozenset({"rotate_ccw", "rotate_half", "hold"})

    def choose_kind(self) -> str:
        return self.context.random.choice(KINDS)

    def new_bloc(self, kind: str) -> Bloc:
        """In the middle of the top row. The rows above are free, so that it can turn."""
        bloc = Bloc.getTetrimino(Bloc.Tetrimino[kind], Vecteur(0, self.height - 1))
        columns = {position.getX() for position in bloc.getPositionOccupee()}
        bloc.translate((self.width - len(columns)) // 2 - min(columns), 0)
        return bloc

    def spin(self, bloc: Bloc, state: int) -> None:
        bloc.tourneSensHoraire()

    def try_turn(self, bloc: Bloc, kind: str, state: int, way: int) -> bool:
        bloc.tourneSensHoraire()
        fits = self.grille.accepte(bloc.cases())
        if not fits:
            bloc.tourneSensAntihoraire()
        return fits

    def act(self, action: str) -> None:
        if action != "rotate_cw":
            super().act(action)
        elif self.try_turn(self.bloc, self.kind, 0, 1):
            self.context.sound("turn")

    def fall(self, most: int) -> int:
        rows = super().fall(most)
        if rows:
            self.resting = 0
        return rows

    def lock_ticks(self) -> int:
        """As long as falling one more row would have taken."""
        return max(SHORTEST_REST, ROW // gravity(self.level))

    def judge(self, lines: int) -> Clear:
        return Clear(lines)

    def tops_out(self, rows: list[int]) -> bool:
        """Something is left sticking out above the grid."""
        above = [(x, y) for x in range(self.width) for y in range(self.height, rows[-1] + 1)]
        return not self.grille.accepte(above)
