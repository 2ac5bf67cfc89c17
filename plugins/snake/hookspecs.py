"""The hooks that Snake offers to its extensions. One that asks is declined with None or False.

With several snakes, `game` is the one that the call is about. The last two hooks are about the
ground, and may get the whole field.
"""

from launcher import hookspec

from .ground import Cell, Item
from .model import Playfield, Snake


@hookspec
def snake_started(game: Snake) -> None:
    """A snake begins a round or a bout, or comes back to a melee. It has not moved yet."""


@hookspec
def snake_ticked(game: Snake) -> None:
    """The snake has moved, and is alive."""


@hookspec
def snake_item_eaten(game: Snake, item: Item) -> None:
    """The head has met an item. Its points and growth are already counted."""


@hookspec(firstresult=True)
def snake_dying(game: Snake, cause: str) -> bool | None:
    """Return True and the snake survives. Causes include "edge", "self", "blocked", "rival"."""


@hookspec(firstresult=True)
def snake_next_cell(game: Playfield, cell: Cell) -> Cell | None:
    """Return where a step into `cell` really leads. Also asked to measure distances."""


@hookspec(firstresult=True)
def snake_blocked(game: Playfield, cell: Cell) -> bool | None:
    """Return True if `cell` is solid. Also asked to place the snake and the items."""
