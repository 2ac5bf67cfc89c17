"""The rules. Each round gets a new Rules object.

To answer one of the game's hooks, add a method of that name under @hookimpl. It may
leave out arguments that it does not need. The hooks of snake:

    snake_blocked(self, game, cell)
        Return True if `cell` is solid. Also asked to place the snake and the items.
    snake_dying(self, game, cause)
        Return True and the snake survives. Snake's own causes are "edge", "self"
        and "blocked".
    snake_item_eaten(self, game, item)
        The head has met an item. Its points and growth are already counted.
    snake_next_cell(self, game, cell)
        Return where a step into `cell` really leads. Also asked to measure
        distances.
    snake_ticked(self, game)
        The snake has moved, and is alive.
"""

from launcher import Context, hookimpl


class Rules:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.count: int = context.settings.start

    def press(self, action: str) -> None:
        """One of this extension's own controls."""
        self.count = 0

    @hookimpl
    def snake_item_eaten(self) -> None:
        self.count += 1
