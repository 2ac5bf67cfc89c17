"""A round in full swing, for the menu."""

from launcher import Context

from .goals import ENDLESS, MARATHON, SPRINT, ULTRA
from .grille import GRIS
from .model import Tetris
from .modern import Modern
from .versus import Versus

STACKS = {  # from the bottom; with the falling piece, and the points, lines and seconds so far
    MARATHON.title: ("JJJIIIIOO. JZZSLLLOO. TTZZSSLJJ. T....S.J.. .......J..", "T", 4200, 18, 50),
    SPRINT.title: ("LLOOIIIIJ. LZOOSSJJJ. LZZSSTTTL. OOZJJJTLL. OO...J....", "I", 0, 8, 14),
    ULTRA.title: ("IIII.JJJOO LLL...SJOO LZZZ..SSLL .OOZ...S.L .OO......L", "T", 9600, 21, 48),
    ENDLESS.title: (
        "IJJ.LLLSOO IJZZ.TSSOO IJ.ZZTTSLL IOOJJT.ZZL .OOJSSTZZL L..JISSTT. LLL.I..OO. ....I..OO.",
        "S",
        386500,
        164,
        420,
    ),
}
RIVALS = (
    "XXXXXXXXX. LLOOIIIIJ. LZOOSSJJJ. LZZSSTTTL. OOZJJJTLL. OO...J....",
    "XX.XXXXXXX XX.XXXXXXX XXXXXX.XXX XXXXXX.XXX IJJ.LLLSOO IJZZ.TSSOO IJ.ZZTTS.. I....T....",
)


def pile_up(game: Tetris, stack: str) -> None:
    """Fill the grid with rows of letters, each in the colour of its piece. X is grey."""
    for y, row in enumerate(stack.split()):
        for x, letter in enumerate(row):
            if letter != ".":
                color = GRIS if letter == "X" else game.new_bloc(letter).getCouleur()
                game.grille.setContenu(x, y, color)


def arrange_versus(context: Context) -> Versus:
    game = Versus(context)
    for field, stack, kind, sent in zip(game.fields, RIVALS, "IL", (12, 5), strict=True):
        pile_up(field, stack)
        field.spawn(kind)
        field.fall(4)
        field.held, field.sent, field.ticks = "T", sent, 25 * field.ticks_per_second
    game.fields[1].waiting.append(4)
    context.seats[0].score = 1
    return game


def arrange(game: Tetris) -> Tetris:
    """Put a new round in full swing. Dig and the puzzles are pictured as they start."""
    if game.goal.title in STACKS:
        stack, kind, game.points, game.lines, seconds = STACKS[game.goal.title]
        pile_up(game, stack)
        game.spawn(kind)
        game.pieces, game.ticks = game.lines * 5 // 2 + 9, seconds * game.ticks_per_second
        if isinstance(game, Modern):
            game.held = "L"
    game.fall(4)
    return game
