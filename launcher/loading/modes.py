"""Looks up a game's modes, their seats and levels, and the extensions that they bring."""

from collections.abc import Iterable, Mapping, Sequence

from launcher.contract.errors import UserError, unknown_name
from launcher.contract.game import Extension, Game
from launcher.contract.mode import Level, Mode, players_in
from launcher.contract.player import Player
from launcher.contract.settings import fields_of
from launcher.contract.translation import Phrase, _
from launcher.loading.catalog import Catalog
from launcher.rounds.plugin_mistakes import PluginMistake
from launcher.rounds.spec import full_key


def default_mode(catalog: Catalog, game: Game, values: Mapping[str, object]) -> Mode | None:
    """Find the mode that these settings call for, so that `mode = "sprint"` can choose one.

    It is the first whose fixed settings all agree with them. Failing that, it is the first that
    fixes one of them as it was changed; and failing that, the first mode.
    """
    defaults = {
        full_key(game, name): field.default for name, field in fields_of(game.settings).items()
    }
    given = defaults | {full_key(game, key): value for key, value in values.items()}
    changed = {key for key in given if given[key] != defaults.get(key)}
    modes = catalog.modes_of(game)
    for mode in modes:
        if all(_agreements(game, mode, given).values()):
            return mode
    for mode in modes:
        agreements = _agreements(game, mode, given)
        if any(agreements.get(key) for key in changed):
            return mode
    return modes[0] if modes else None


def _agreements(game: Game, mode: Mode, given: Mapping[str, object]) -> dict[str, bool]:
    """Say for each of a mode's `settings` whether the given value, or its text, agrees.

    Its unused settings have no say: a player may set them for another mode.
    """
    fixed = {full_key(game, key): value for key, value in mode.settings.items()}
    return {
        key: str(given.get(key, value)).lower() == str(value).lower()
        for key, value in fixed.items()
    }


def mode_with_seats(catalog: Catalog, game: Game, count: int, usual: Mode | None) -> Mode | None:
    """Give the usual mode or, if it does not allow so many seats, the first that does."""
    for mode in [usual, *catalog.modes_of(game)]:
        fewest, most = players_in(game, mode)
        if fewest <= count <= most:
            return mode
    return usual


def check_seat_count(game: Game, mode: Mode | None, count: int) -> None:
    """Raise UserError unless the game, in this mode, can have so many seats."""
    fewest, most = players_in(game, mode)
    if not fewest <= count <= most:
        message = _("The number of players in {name} is {allowed}, not {count}.")
        allowed = fewest if fewest == most else _("{low} to {high}").format(low=fewest, high=most)
        name = f"{game.name} {mode.name}" if mode else game.name
        raise UserError(message.format(name=name, allowed=allowed, count=count))


def extensions_in(catalog: Catalog, mode: Mode | None) -> list[Extension]:
    """Give the extensions that a mode brings."""
    return [
        catalog.extension(extension) if isinstance(extension, str) else extension
        for extension in (mode.extensions if mode else ())
    ]


def in_name_order(extensions: Iterable[Extension]) -> list[Extension]:
    """Sort extensions, and keep the last of those that have the same name."""
    by_name = {extension.name: extension for extension in extensions}
    return [by_name[name] for name in sorted(by_name)]


def unfit_extensions(
    extensions: Iterable[Extension], mode: Mode | None, seat_count: int
) -> tuple[Extension, ...]:
    """Give the extensions that do not allow this number of seats. A mode's own always do."""
    brought = mode.extensions if mode else ()
    return tuple(
        extension
        for extension in extensions
        if not (extension in brought or extension.name in brought)
        and not extension.players[0] <= seat_count <= extension.players[1]
    )


def levels_of(mode: Mode | None, player: Player) -> Sequence[Level]:
    """Give a mode's levels for a player, once it is sure that they are levels."""
    if mode is None:
        return ()
    levels = list(mode.levels(player) if callable(mode.levels) else mode.levels)
    names = {level.name for level in levels if _is_a_level(level)}
    if len(names) != len(levels):
        message = Phrase(
            "The levels of {name} must be a list of Level, each with a name of its own."
        )
        raise PluginMistake(message.format(name=mode.name), mode.levels)
    if not all(_are_star_scores(level.stars) for level in levels):
        message = Phrase("In {name}, a level's stars must be two scores, such as [100, 250].")
        raise PluginMistake(message.format(name=mode.name), mode.levels)
    return levels


def _are_star_scores(stars: object) -> bool:
    match stars:
        case [] | [int(), int()]:
            return True
    return False


def _is_a_level(level: object) -> bool:
    if not isinstance(level, Level):
        return False
    return isinstance(level.name, str) and level.name != "" and isinstance(level.title, str)


def level_named(levels: Sequence[Level], name: str | int | None) -> Level | None:
    """Find a level by its name, its number from 1, or its title. With no name, give the first."""
    if name is None:
        return levels[0] if levels else None
    by_name = {str(number): level for number, level in enumerate(levels, 1)}
    if isinstance(name, str):
        by_name = {level.title: level for level in levels} | by_name
        by_name |= {level.name: level for level in levels}
    if str(name) not in by_name:
        names = [level.name for level in levels]
        raise unknown_name(_("There is no level “{name}”."), str(name), names)
    return by_name[str(name)]
