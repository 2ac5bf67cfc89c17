"""A bot that builds slots for its Ts, and spins them in."""

from collections.abc import Iterator

from plugins.tetris import Placement, Tetris, placements

from .skyline import Skyline, Slot
from .stack import Stack
from .stacker import Stacker

# What one of each costs. Below zero, it is a gain.
HEIGHT = 8.0  # a row under the piece
CLEAR = [0, 14, 16, 8, -23]  # by lines: a small clear wastes rows that could attack
SPIN = {1: -6, 2: -58}
PIECE = {"T": 10.5, "I": 4.9}  # they are worth holding for a spin or a Tetris
TURNS = {1: "rotate_cw", -1: "rotate_ccw"}  # that bring a T's nose down from this side


class Spinner(Stacker):
    """Where attacking does not pay, it stacks as the others do."""

    holds = attacks = True

    def weigh_places(self, field: Tetris) -> Iterator[tuple[float, Placement]]:
        if not self.keeps_well(field):
            yield from super().weigh_places(field)
            return
        skyline = Skyline.of(Stack(field))
        slot, waiting = skyline.slot(), rows_waiting(field)
        for place in placements(field, self.pace, hold=True):
            kind = (field.held or field.queue[0]) if "hold" in place.actions else field.kind
            cost = PIECE.get(kind, 0.0)
            if kind == "T" and slot and place.cells == slot.entrance():
                after = skyline.with_piece(slot.cells())
                if after.cleared:
                    cost = SPIN[after.cleared] + HEIGHT * (slot.y - 0.5)
                    yield cost + after.cost(waiting), spin_into(slot, place, field)
                    continue
            after, heights = skyline.with_piece(place.cells), [y for _x, y in place.cells]
            cost += CLEAR[after.cleared] + HEIGHT * (min(heights) + max(heights)) / 2
            yield cost + after.cost(waiting), place


def spin_into(slot: Slot, entrance: Placement, field: Tetris) -> Placement:
    """Go to a slot's entrance by a soft drop, which does not lock the T, and then turn."""
    down = ["soft_drop"] * (field.height - slot.y)
    return Placement(
        [*entrance.actions[:-1], *down, TURNS[slot.open_side], "hard_drop"], slot.cells()
    )


def rows_waiting(field: Tetris) -> int:
    """Count the rows in the field's meter. Only versus has one."""
    return sum(getattr(field, "waiting", []))
