"""A bot that weighs each place for its piece, then goes to the best one, key by key."""

from collections.abc import Iterator
from itertools import pairwise

from launcher import Context, Round, Seat
from plugins.tetris import Placement, Tetris, placements

from .stack import Stack

PLACES_A_TICK = 12  # so that no frame waits for the search
CALM_ROWS_A_KEY = 2  # a piece that falls faster cannot be carried over a high stack
TRIES = 3  # to bring a piece to its place


class Stacker:
    """What the bots share. Each gives its own values to the names below."""

    usual_pace: int  # ticks between two keys, give or take one
    doubt: float  # how far it may misjudge the cost of a place
    slips: float  # the share of pieces that it drops one column off
    holds = False
    attacks = False

    def __init__(self, context: Context) -> None:
        self.random = context.random
        self.pace = self.usual_pace
        self.steps: Iterator[list[str]] | None = None

    def play(self, round: Round, seat: Seat) -> list[str]:
        if self.steps is None:
            self.pace = scaled(self.usual_pace, seat.settings.bot_pace)
            self.steps = self.place_pieces(round, seat)
        return next(self.steps)

    def place_pieces(self, round: Round, seat: Seat) -> Iterator[list[str]]:
        """Place piece after piece. Each `yield` is one tick, with its keys.

        `round.model` is a new copy at each tick in which it is read. That takes time, so the bot
        only looks when a piece comes, and before a key.
        """
        while True:
            field = round.model.field_of(seat)
            if field.over:  # between two bouts
                yield from self.wait()
                continue
            for actions in self.place_piece(round, seat):
                if actions and has_locked(field, round.model.field_of(seat)):
                    break
                yield actions

    def place_piece(self, round: Round, seat: Seat) -> Iterator[list[str]]:
        """Choose a place for the falling piece, and go there."""
        for _try in range(TRIES):
            field = round.model.field_of(seat)
            costs = []
            for cost, place in self.weigh_places(field):
                costs.append((cost + self.random.uniform(0, self.doubt), place))
                if len(costs) % PLACES_A_TICK == 0:
                    yield []
            _cost, best = min(costs)
            ticks_thought = len(costs) // PLACES_A_TICK
            for previous, action in pairwise(["", *best.actions[:-1]]):
                if not previous == action == "soft_drop":  # that key is held: a row at each tick
                    yield from self.wait(ticks_thought)
                yield [action]
                ticks_thought = 0
            yield from self.wait(ticks_thought)
            if is_above(round.model.field_of(seat), best):
                break
        if self.random.random() < self.slips:
            yield [self.random.choice(["left", "right"])]
            yield from self.wait()
        yield ["hard_drop"]

    def weigh_places(self, field: Tetris) -> Iterator[tuple[float, Placement]]:
        """Yield each place that the piece can reach, after its cost."""
        stack, keeps_well = Stack(field), self.keeps_well(field)
        for place in placements(field, self.pace, self.holds):
            yield stack.cost(place.cells, keeps_well), place

    def keeps_well(self, field: Tetris) -> bool:
        """Whether to keep a column open for four lines at once.

        That does not pay against the clock, nor under classic rules, where an I may never come.
        """
        pays = not field.goal.timed and field.settings.rules == "modern"
        return self.attacks and pays and field.rows_fallen_in(self.pace) <= CALM_ROWS_A_KEY

    def wait(self, spent: int = 0) -> Iterator[list[str]]:
        """Let the ticks before the next key pass, less those already `spent`."""
        for _tick in range(self.pace - 1 - spent + self.random.randint(-1, 1)):
            yield []


def scaled(usual_pace: int, percent: int) -> int:
    """Give the ticks between two keys, for a bot that plays at this share of its usual speed."""
    return round(usual_pace * 100 / percent)


def has_locked(before: Tetris, now: Tetris) -> bool:
    """Whether the piece that was falling is gone."""
    return now.over or now.pieces != before.pieces


def is_above(field: Tetris, place: Placement) -> bool:
    """Whether a hard drop would now reach the place: the piece may have caught on the stack."""
    return next(placements(field)).cells == place.cells
