"""Which settings count in a mode, and in what order they are shown."""

from launcher.contract.game import Extension, Game
from launcher.contract.mode import Level, Mode
from launcher.contract.record import Challenge
from launcher.contract.settings import Field, fields_of
from launcher.loading.resolve import Request
from launcher.rounds.spec import RoundSpec, fixed_settings, full_key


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
    others = [name for name, field in fields_of(game.settings).items() if not field.for_bots]
    settings += [(game, name) for name in dict.fromkeys([*first, *others])]
    fixed = fixed_settings(game, mode, level)
    return [(part, name) for part, name in settings if f"{part.name}.{name}" not in fixed]


def bot_settings(spec: RoundSpec, request: Request | Challenge) -> list[tuple[Game, str]]:
    """Name the game's settings for bots, except those that this round does not leave open."""
    return [(spec.game, field.name) for field in _open_fields(spec, request) if field.for_bots]


def personal_settings(spec: RoundSpec, request: Request | Challenge) -> list[tuple[Game, str]]:
    """Name the game's settings that each person of this round may choose for themselves."""
    return [(spec.game, field.name) for field in _open_fields(spec, request) if field.personal]


def _open_fields(spec: RoundSpec, request: Request | Challenge) -> list[Field]:
    if isinstance(request, Challenge):
        return []
    game = spec.game
    imposed = {
        full_key(game, key) for key in [*spec.fixed, *request.settings, *request.typed_settings]
    }
    fields = fields_of(game.settings).values()
    return [field for field in fields if full_key(game, field.name) not in imposed]


def has_settings(game: Game, mode: Mode | None, level: Level | None) -> bool:
    """Whether there is anything to set. If not, no screen offers Settings."""
    return bool(open_settings(game, mode, level))
