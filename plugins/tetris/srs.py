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
    "T": ((208, 152, 255), [(0, 0), (-1, 0), (1, 0), (0, 1)]),
    "L": ((245, 148, 56), [(0, 0), (-1, 0), (1, 0), (1, 1)]),
    "J": ((56, 96, 228), [(0, 0), (-1, 0), (1, 0), (-1, 1)]),
    "Z": ((224, 56, 72), [(0, 0), (1, 0), (-1, 1), (0, 1)]),
    "S": ((124, 232, 132), [(0, 0), (-1, 0), (0, 1), (1, 1)]),
}
# An I turns on a corner between cells: in each state, its centre cell is on another side of it.
I_CENTRES = [(0, 0), (1, 0), (1, -1), (0, -1)]

# A kick is a shift that lets a turn fit. These are tried in order, for a right turn from each
# state. A left turn tries the opposites of the kicks of the right turn that would undo it.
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
HALF_TURN_KICKS = [(0, 0), (0, 1), (1, 0), (-1, 0)]
LAST_KICK = 4
HALF_TURN = 2
# A Bloc copies the vectors that it is given, so all the pieces of a kind can be made from these.
POSITIONS = {kind: [Vecteur(*cell) for cell in cells] for kind, (_color, cells) in PIECES.items()}


def new_bloc(kind: str, x: int, y: int) -> Bloc:
    """Make a piece in state 0, with its centre at (x, y)."""
    color, _cells = PIECES[kind]
    bloc_class = Carre if kind == "O" else Bloc
    return bloc_class(color, Vecteur(x, y), *POSITIONS[kind])


def turn(
    grille: Grille, bloc: Bloc, kind: str, state: int, way: int, climb: bool = True
) -> int | None:
    """Turn a piece. Give the number of the kick that made it fit, or None if none did.

    `way` is 1 for right, -1 for left, or HALF_TURN. Without `climb`, no kick may go upwards.
    """
    new_state = (state + way) % 4
    spin(bloc, kind, state, new_state)
    if grille.accepteBloc(bloc):  # most turns fit as they are, which is kick 0
        return 0
    for index, (dx, dy) in enumerate(kicks_for(kind, state, way)):
        if (climb or dy <= 0) and grille.accepteBloc(bloc, dx, dy):
            bloc.translate(dx, dy)
            return index
    spin(bloc, kind, new_state, state)
    return None


def kicks_for(kind: str, state: int, way: int) -> list[Shift]:
    """List the kicks to try, in order, for a turn from this state."""
    if way == HALF_TURN:
        return HALF_TURN_KICKS
    right_turns = I_KICKS if kind == "I" else KICKS
    if way == 1:
        return right_turns[state]
    return [(-dx, -dy) for dx, dy in right_turns[state - 1]]


def spin(bloc: Bloc, kind: str, state: int, new_state: int) -> None:
    """Turn with no kick, whatever is in the way."""
    for _quarter in range((new_state - state) % 4):
        bloc.tourneSensHoraire()
    if kind == "I":
        (old_x, old_y), (new_x, new_y) = I_CENTRES[state], I_CENTRES[new_state]
        bloc.translate(new_x - old_x, new_y - old_y)


def t_spin(grille: Grille, bloc: Bloc, kick: int) -> str:
    """Judge a T whose last movement was a turn with this kick. Give "full", "mini" or ""."""
    (x, y), _left, _right, (nose_x, nose_y) = bloc.cases()
    corners = [(x + dx, y + dy) for dx in (-1, 1) for dy in (-1, 1)]
    filled = [corner for corner in corners if not grille.accepte([corner])]
    if len(filled) < 3:
        return ""
    beside_nose = [corner for corner in filled if corner[0] == nose_x or corner[1] == nose_y]
    return "full" if len(beside_nose) == 2 or kick == LAST_KICK else "mini"
