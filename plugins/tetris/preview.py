"""A round in full swing, for the menu."""

from .model import Tetris
from .modern import Modern

STACKS = {  # from the bottom; with the falling piece, and the points, lines and seconds so far
    "marathon": ("JJJIIIIOO. JZZSLLLOO. TTZZSSLJJ. T....S.J.. .......J..", "T", 4200, 18, 50),
    "sprint": ("LLOOIIIIJ. LZOOSSJJJ. LZZSSTTTL. OOZJJJTLL. OO...J....", "I", 0, 8, 14),
    "ultra": ("IIII.JJJOO LLL...SJOO LZZZ..SSLL .OOZ...S.L .OO......L", "T", 9600, 21, 48),
    "endless": (
        "IJJ.LLLSOO IJZZ.TSSOO IJ.ZZTTSLL IOOJJT.ZZL .OOJSSTZZL L..JISSTT. LLL.I..OO. ....I..OO.",
        "S",
        386500,
        164,
        420,
    ),
}


def arrange(game: Tetris) -> Tetris:
    """Dig is pictured as it starts."""
    if game.settings.mode in STACKS:
        stack, kind, game.points, game.lines, seconds = STACKS[game.settings.mode]
        for y, row in enumerate(stack.split()):
            for x, letter in enumerate(row):
                if letter != ".":
                    game.grille.setContenu(x, y, game.new_bloc(letter).getCouleur())
        game.spawn(kind)
        game.pieces, game.ticks = game.lines * 5 // 2 + 9, seconds * game.ticks_per_second
        if isinstance(game, Modern):
            game.held = "L"
    game.fall(4)
    return game
