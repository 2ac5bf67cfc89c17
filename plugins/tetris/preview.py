"""A round in full swing, for the menu."""

from launcher import Context

from .modern import Modern
from .srs import PIECES

STACK = ["JJJIIIIOO.", "JZZSLLLOO.", "TTZZSSLJJ.", "T....S.J..", ".......J.."]  # from the bottom


def preview(context: Context) -> Modern:
    game = Modern(context)
    for y, row in enumerate(STACK):
        for x, kind in enumerate(row):
            game.grille.setContenu(x, y, PIECES[kind][0] if kind in PIECES else None)
    game.spawn("T")
    game.fall(6)
    game.held, game.points, game.lines, game.pieces, game.ticks = "I", 4200, 18, 54, 3000
    return game
