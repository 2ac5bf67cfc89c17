"""The hooks that Pendu offers to its extensions, in the window."""

from launcher import hookspec

from .model import Hangman


@hookspec
def pendu_started(game: Hangman) -> None:
    """The word is chosen, and nothing is guessed yet."""


@hookspec
def pendu_duel_started(game: Hangman) -> None:
    """A duel opens, and has no word yet."""


@hookspec
def pendu_guessed(game: Hangman, letter: str, right: bool) -> None:
    """The player has tried a new letter."""


@hookspec(firstresult=True)
def pendu_forgives(game: Hangman, letter: str) -> bool | None:
    """Return True and this wrong letter costs no try."""
