"""For bots: where the falling piece can go, and with which keys."""

from collections.abc import Iterator
from typing import NamedTuple

from .bloc import Bloc
from .falling import SIDES, TURNS
from .finesse import Cells, footprint
from .model import Tetris

MODERN_TURNS = [[], ["rotate_cw"], ["rotate_ccw"], ["rotate_half"]]
CLASSIC_TURNS = [["rotate_cw"] * count for count in range(4)]


class Placement(NamedTuple):
    """A place for the falling piece, and the keys that lead there."""

    actions: list[str]  # the last is "hard_drop"
    cells: Cells  # where the piece then locks, in order


def placements(field: Tetris, pace: int = 0, hold: bool = False) -> Iterator[Placement]:
    """Yield each place that turning, shifting and then dropping leads to. There is at least one.

    `pace` is the ticks before each key, in which the piece falls. With `hold`, the places of the
    piece that holding would bring come too.
    """
    starts: list[tuple[list[str], Bloc, str, int]] = [
        ([], field.bloc.copie(), field.kind, field.state)
    ]
    if hold and field.can_hold:
        kind = field.held or field.queue[0]
        bloc = field.new_bloc(kind)
        if field.grille.accepte(bloc.cases(), 0, -1):
            bloc.translate(0, -1)
            starts.append((["hold"], bloc, kind, 0))
    shapes = set()
    for first, bloc, kind, state in starts:
        for turns in MODERN_TURNS if -1 in field.quarter_turns else CLASSIC_TURNS:
            turned = bloc.copie()
            if not all(_turn(field, turned, kind, state, action, pace) for action in turns):
                continue
            start = turned.cases()
            shape = footprint(start, dx=-min(start)[0])
            if shape not in shapes:  # an O has only one, and an I two
                shapes.add(shape)
                for shifts, cells in _shifts(field, start, pace):
                    landing = sorted(_lowered(cells, field.grille.chute(cells)))
                    yield Placement([*first, *turns, *shifts, "hard_drop"], landing)


def _turn(field: Tetris, bloc: Bloc, kind: str, state: int, action: str, pace: int) -> bool:
    """Let a piece fall until the next key, then turn it. Say whether it had room."""
    bloc.translate(0, -min(field.rows_fallen_in(pace), field.grille.chute(bloc.cases())))
    return field.try_turn(bloc, kind, state, TURNS[action])


def _shifts(field: Tetris, start: Cells, pace: int) -> Iterator[tuple[list[str], Cells]]:
    """Yield each run of side keys that has room, with the cells where it leaves the piece."""
    yield [], start
    for action, dx in SIDES.items():
        cells = start
        for count in range(1, field.width):
            rows = field.rows_fallen_in(pace * count) - field.rows_fallen_in(pace * (count - 1))
            if rows:
                cells = _lowered(cells, min(rows, field.grille.chute(cells)))
            if not field.grille.accepte(cells, dx):
                break
            cells = [(x + dx, y) for x, y in cells]
            yield [action] * count, cells


def _lowered(cells: Cells, rows: int) -> Cells:
    return [(x, y - rows) for x, y in cells]
