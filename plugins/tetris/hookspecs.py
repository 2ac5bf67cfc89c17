"""The hooks that Tetris offers to its extensions."""

from launcher import hookspec

from .model import Tetris


@hookspec
def tetris_ticked(game: Tetris) -> None:
    """A sixtieth of a second has passed."""


@hookspec
def tetris_locked(game: Tetris, lines: int) -> None:
    """A piece has locked and cleared `lines`. The next is not out yet: `game.grille` may change."""


@hookspec(firstresult=True)
def tetris_next_piece(game: Tetris) -> str | None:
    """Return one of "IOTLJZS" to add it to the queue in place of the usual choice."""
