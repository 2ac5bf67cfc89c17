"""Makes a lineup of what was asked for: a mode, a level, extensions and settings."""

from collections.abc import Iterable, Mapping, Sequence

from launcher.contract.errors import UserError, unknown
from launcher.contract.game import Extension, Game
from launcher.contract.mode import Level, Mode
from launcher.contract.player import DEFAULT_NAME, Player
from launcher.contract.settings import fields_of
from launcher.contract.translation import Phrase, _
from launcher.loading.catalog import Catalog
from launcher.loading.seating import seated, usual_occupants
from launcher.rounds.faults import Fault
from launcher.rounds.lineup import Lineup, fixed_by, full_key, locate


def default_mode(catalog: Catalog, game: Game, values: Mapping[str, object]) -> Mode | None:
    """The first whose settings agree with these, so that `mode = "sprint"` can choose one."""
    defaults = {
        f"{game.name}.{name}": one.default for name, one in fields_of(game.settings).items()
    }
    given = defaults | {full_key(game, key): value for key, value in values.items()}

    def agreements(mode: Mode) -> dict[str, bool]:
        fixed = fixed_by(game, mode).items()
        return {key: str(given.get(key, one)).lower() == str(one).lower() for key, one in fixed}

    def has_what_was_chosen(mode: Mode) -> bool:
        return any(
            agrees and given.get(key) != defaults.get(key)
            for key, agrees in agreements(mode).items()
        )

    modes = catalog.modes_of(game)
    agreeing = [mode for mode in modes if all(agreements(mode).values())]
    return next(iter([*agreeing, *filter(has_what_was_chosen, modes), *modes]), None)


def extensions_in(catalog: Catalog, mode: Mode | None) -> list[Extension]:
    named = mode.extensions if mode else ()
    return [catalog.extension(one) if isinstance(one, str) else one for one in named]


def levels_of(mode: Mode | None, player: Player) -> Sequence[Level]:
    if mode is None:
        return ()
    function = mode.levels if callable(mode.levels) else None
    levels = list(mode.levels(player) if callable(mode.levels) else mode.levels)
    texts = [one for one in levels if isinstance(one, Level) and isinstance(one.title, str)]
    if len({one.name for one in texts if isinstance(one.name, str) and one.name}) != len(levels):
        message = Phrase(
            "The levels of {name} must be a list of Level, each with a name of its own."
        )
        raise Fault(message.format(name=mode.name), function)
    return levels


def level_named(levels: Sequence[Level], name: str | int | None) -> Level | None:
    """Or numbered, from 1, or titled. By default, the first."""
    if name is None:
        return levels[0] if levels else None
    by_name = {str(number): level for number, level in enumerate(levels, 1)}
    if isinstance(name, str):
        by_name = {level.title: level for level in levels} | by_name
        by_name |= {level.name: level for level in levels}
    if str(name) not in by_name:
        raise unknown(_("There is no level “{name}”."), str(name), [one.name for one in levels])
    return by_name[str(name)]


def lineup_with(
    catalog: Catalog,
    game: Game,
    mode: Mode | None,
    level: Level | None,
    extensions: Iterable[Extension] = (),
    asked: Mapping[str, object] | None = None,
    usual: Mapping[str, object] | None = None,
    player: str = DEFAULT_NAME,
) -> Lineup:
    """What the mode fixes overrules the `usual` settings, but not those `asked` for.

    It has as few seats as it can. `seated` gives it others.
    """
    if level and level.problem:
        raise UserError(level.problem)
    if mode and mode.levels and not level:
        raise UserError(_("{name} has no level yet.").format(name=mode.translate(mode.title)))
    extensions = [*extensions, *extensions_in(catalog, mode)]
    fixed = fixed_by(game, mode, level)
    asked = {full_key(game, key): value for key, value in (asked or {}).items()}
    for key in sorted(asked.keys() & fixed.keys()):
        _owner, field = locate([game, *extensions], key)
        if field.check(asked[key]) != field.check(fixed[key]):
            raise UserError(_("{name} cannot be changed in this mode.").format(name=field.name))
    lineup = Lineup.of(game, extensions, {**(usual or {}), **asked, **fixed}, mode, level)
    return seated(catalog, lineup, usual_occupants(game, mode, player))
