"""The four extensions that the Snake assignment suggests."""

from launcher import Extension, hookimpl

from . import deadly_malus, lives, score_bonus, shrink_bonus


@hookimpl
def borne_extensions() -> list[Extension]:
    return [lives.EXTENSION, shrink_bonus.EXTENSION, score_bonus.EXTENSION, deadly_malus.EXTENSION]
