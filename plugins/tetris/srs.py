"""The modern pieces, and how they turn: the Super Rotation System.

States: 0 as it enters, 1 after a right turn, 2 upside down, 3 after a left turn.
"""

from .bloc import Bloc, Carre, Color
from .grille import Grille
from .vecteur import Vecteur

Shift = tuple[int, int]

PIECES: dict[str, tuple[Color, list[Shift]]] = {  # in state 0, around the cell that it turns on
    "I": ((64, 208, 224), [(0, 0), (-1, 0), (1, 0), (2, 0)]),
    "O": ((245, 208, 66), [(0, 0), (1, 0), (0, 1), (1, 1)]),
    "T": ((176, 112, 240), [(0, 0), (-1, 0), (1, 0), (0, 1)]),
    "L": ((245, 148, 56), [(0, 0), (-1, 0), (1, 0), (1, 1)]),
    "J": ((76, 124, 245), [(0, 0), (-1, 0), (1, 0), (-1, 1)]),
    "Z": ((240, 88, 96), [(0, 0), (1, 0), (-1, 1), (0, 1)]),
    "S": ((88, 204, 116), [(0, 0), (-1, 0), (0, 1), (1, 1)]),
}
# An I turns on a corner between cells: in each state, its centre cell is on another side of it.
I_CENTRES = [(0, 0), (1, 0), (1, -1), (0, -1)]

# The shifts to try, for a right turn from each state. A left turn tries the opposites of the
# shifts of the right turn that would undo it.
KICKS = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
]
I_KICKS = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
]
LAST_KICK = 4
_POSITIONS = {kind: [Vecteur(*cell) for cell in cells] for kind, (_color, cells) in PIECES.items()}


def new_bloc(kind: str, x: int, y: int) -> Bloc:
    return (Carre if kind == "O" else Bloc)(PIECES[kind][0], Vecteur(x, y), *_POSITIONS[kind])


def turn(
    grille: Grille, bloc: Bloc, kind: str, state: int, way: int, climb: bool = True
) -> int | None:
    """Turn right (`way` is 1) or left (-1). Gives the kick used, or None if nothing changed."""
    new_state = (state + way) % 4
    kicks = (I_KICKS if kind == "I" else KICKS)[state if way == 1 else new_state]
    x = y = 0
    if kind == "I":
        x, y = (new - old for new, old in zip(I_CENTRES[new_state], I_CENTRES[state], strict=True))
    _spin(bloc, way)
    cells = bloc.cases()
    for index, (dx, dy) in enumerate(kicks):
        if (climb or way * dy <= 0) and grille.accepte(cells, x + way * dx, y + way * dy):
            bloc.translate(x + way * dx, y + way * dy)
            return index
    _spin(bloc, -way)
    return None


def _spin(bloc: Bloc, way: int) -> None:
    if way == 1:
        bloc.tourneSensHoraire()
    else:
        bloc.tourneSensAntihoraire()


def t_spin(grille: Grille, bloc: Bloc, kick: int) -> str:
    """ "full", "mini" or "", for a T whose last movement was a turn with this kick."""
    (x, y), _left, _right, (nose_x, nose_y) = bloc.cases()
    corners = [(x + dx, y + dy) for dx in (-1, 1) for dy in (-1, 1)]
    filled = [corner for corner in corners if not grille.accepte([corner])]
    if len(filled) < 3:
        return ""
    beside_nose = [corner for corner in filled if corner[0] == nose_x or corner[1] == nose_y]
    return "full" if len(beside_nose) == 2 or kick == LAST_KICK else "mini"
