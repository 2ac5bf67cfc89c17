"""A bot that weighs each place for its piece, then goes to the best one, key by key."""

from collections.abc import Iterator

from launcher import Context, Round, Seat
from plugins.tetris import Placement, Tetris, placements

from .stack import Stack

PLACES_A_TICK = 12  # so that no frame waits for the search
MODES_TO_ATTACK_IN = ("versus", "marathon", "ultra", "endless")  # where four lines at once pay
CALM_ROWS_A_KEY = 2  # a piece that falls faster cannot be carried over a high stack
TRIES = 3  # to bring a piece to its place


class Stacker:
    pace: int  # ticks between two keys, give or take one
    doubt: float  # how far it may misjudge the cost of a place
    slips: float  # the share of pieces that it drops one column off
    holds = False
    attacks = False

    def __init__(self, context: Context) -> None:
        self.random = context.random
        self.piece: tuple[Tetris, int] | None = None
        self.steps: Iterator[list[str]] = iter(())

    def play(self, round: Round, seat: Seat) -> list[str]:
        field = round.model.field_of(seat)
        if field.over:
            return []
        if self.piece != (field, field.pieces):
            self.piece, self.steps = (field, field.pieces), self.place_piece(field)
        return next(self.steps, [])

    def place_piece(self, field: Tetris) -> Iterator[list[str]]:
        """Each `yield` is one tick, with its keys."""
        for _try in range(TRIES):
            stack, costs = Stack(field), []
            keeps_well = self.keeps_well(field)
            for place in placements(field, self.pace, self.holds):
                cost = stack.cost(place.cells, keeps_well) + self.random.uniform(0, self.doubt)
                costs.append((cost, place))
                if len(costs) % PLACES_A_TICK == 0:
                    yield []
            _cost, best = min(costs)
            thought = len(costs) // PLACES_A_TICK
            for action in best.actions[:-1]:
                yield from self.wait(thought)
                yield [action]
                thought = 0
            yield from self.wait(thought)
            if is_above(field, best):
                break
        if self.random.random() < self.slips:
            yield [self.random.choice(["left", "right"])]
            yield from self.wait()
        yield ["hard_drop"]

    def keeps_well(self, field: Tetris) -> bool:
        """Not under classic rules, where the I that it waits for may never come."""
        pays = field.settings.mode in MODES_TO_ATTACK_IN and field.settings.rules == "modern"
        return self.attacks and pays and field.rows_fallen_in(self.pace) <= CALM_ROWS_A_KEY

    def wait(self, spent: int = 0) -> Iterator[list[str]]:
        """Until the tick of the next key."""
        for _tick in range(self.pace - 1 - spent + self.random.randint(-1, 1)):
            yield []


def is_above(field: Tetris, place: Placement) -> bool:
    """It may not be, if it has caught on the stack on its way."""
    return next(placements(field)).cells == place.cells
