"""What a bot remembers of the ground.

`step` and `is_blocked` ask the extensions, which is too slow to do for a whole field at each move.
So the bot looks at a few cells each time, and takes the others for plain ground until it has.
"""

from plugins.snake import STEPS, Cell, Snake

CELLS_A_LOOK = 16


class Chart:
    """The solid cells and the passages that a bot has seen so far."""

    def __init__(self) -> None:
        self.exits: dict[Cell, tuple[Cell, ...]] = {}  # where the steps from a cell lead
        self.solid: set[Cell] = set()
        self.looks = 0  # one for each cell, row after row, and then round again

    def survey(self, snake: Snake) -> None:
        """Look at the next few cells."""
        for _cell in range(CELLS_A_LOOK):
            y, x = divmod(self.looks % (snake.width * snake.height), snake.width)
            if not self.is_complete(snake):  # passages stay where they are; doors and walls do not
                ahead = [snake.step((x, y), direction) for direction in STEPS]
                self.exits[x, y] = tuple(filter(snake.on_field, ahead))
            if snake.is_blocked((x, y)):
                self.solid.add((x, y))
            else:
                self.solid.discard((x, y))
            self.looks += 1

    def is_complete(self, snake: Snake) -> bool:
        return self.looks >= snake.width * snake.height

    def guess_exits(self, cell: Cell, snake: Snake) -> tuple[Cell, ...]:
        """Give the exits of a cell that has not been looked at, as if it were plain ground."""
        ahead = [(cell[0] + dx, cell[1] + dy) for dx, dy in STEPS.values()]
        self.exits[cell] = tuple(filter(snake.on_field, ahead))
        return self.exits[cell]
