"""What a bot may not know of Tetris: the pieces beyond the preview.

The launcher gives the copy other lots, so the next bags and the holes of the grey rows differ too.
"""

from launcher import Model, Seat

from .model import KINDS, Tetris
from .modern import Modern
from .puzzle import Puzzle
from .starting_grid import choose_holes
from .versus import Versus


def hide(game: Model, seat: Seat) -> None:
    """Overwrite the secrets of each field. Another plugin's mode may have a model with none."""
    for field in game.fields if isinstance(game, Versus) else [game]:
        if isinstance(field, Tetris):
            hide_pieces(field)


def hide_pieces(field: Tetris) -> None:
    random = field.context.random
    for index in range(field.previews, len(field.queue)):
        field.queue[index] = random.choice(KINDS)
    field.holes_to_come = choose_holes(len(field.holes_to_come), field.width, random)
    if isinstance(field, Modern):
        field.bag.sort()  # a player can count what is left in it, but cannot know the order
        random.shuffle(field.bag)
    if isinstance(field, Puzzle):
        played = len(field.plan.pieces) - len(field.queue)
        pieces = field.plan.pieces[:played] + "".join(field.queue)
        field.plan = field.plan._replace(pieces=pieces)
