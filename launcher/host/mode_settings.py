"""Which settings count in a mode, and in what order they are shown."""

from launcher.contract.game import Extension, Game
from launcher.contract.mode import Level, Mode
from launcher.contract.settings import fields_of
from launcher.rounds.spec import fixed_settings


def open_settings(
    game: Game, mode: Mode | None, level: Level | None
) -> list[tuple[Game | Extension, str]]:
    """Name the settings that a mode and a level leave to the player, each with its owner.

    The mode's own come first, then its `first_settings`, then the rest of the game's.
    """
    own_extensions, first = (mode.own_extensions, mode.first_settings) if mode else ([], ())
    settings: list[tuple[Game | Extension, str]] = [
        (extension, name) for extension in own_extensions for name in fields_of(extension.settings)
    ]
    settings += [(game, name) for name in dict.fromkeys([*first, *fields_of(game.settings)])]
    fixed = fixed_settings(game, mode, level)
    return [(part, name) for part, name in settings if f"{part.name}.{name}" not in fixed]


def has_settings(game: Game, mode: Mode | None, level: Level | None) -> bool:
    """Whether there is anything to set. If not, no screen offers Settings."""
    return bool(open_settings(game, mode, level))
