"""What a part is tried with: settings, modes, levels and numbers of seats."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from launcher.contract.game import Extension, Game
from launcher.contract.mode import Level, Mode, players_in
from launcher.contract.player import DEFAULT_NAME, Player
from launcher.contract.seat import MOST_PEOPLE_AT_A_WINDOW
from launcher.contract.settings import fields_of
from launcher.loading.catalog import Catalog
from launcher.loading.modes import default_mode, levels_of


class Case(NamedTuple):
    """One way to start a round."""

    settings: dict[str, object]  # those that differ from the defaults
    level: Level | None  # None stands for the first
    mode: Mode | None
    seats: int
    is_brief: bool  # it gets a tenth of the moves


def cases_of(catalog: Catalog, game: Game, part: Game | Extension | Mode) -> Iterator[Case]:
    """List the defaults first; then each other level, and each bound of each setting.

    A crowd is only tried briefly, at the defaults.
    """
    levels = levels_of(part, Player(DEFAULT_NAME)) if isinstance(part, Mode) else ()
    own_parts: list[Game | Extension] = [*part.own_extensions] if isinstance(part, Mode) else [part]
    starts: list[tuple[dict[str, object], Level | None]] = [({}, None)]
    starts += [({}, level) for level in levels[1:]]
    starts += [(settings, None) for settings in _settings_to_try(own_parts)]
    for settings, level in starts:
        modes = _modes_by_seats(catalog, game, part, settings)
        if not modes:
            continue
        is_at_defaults = not (settings or level)
        for seats, is_crowd in seats_to_try(modes):
            if is_at_defaults or not is_crowd:
                yield Case(settings, level, modes[seats], seats, is_crowd or not is_at_defaults)


def seats_to_try(possible: Collection[int]) -> Iterator[tuple[int, bool]]:
    """Yield the fewest seats, the most that fit at a window, and the most of all if that is more.

    Each number comes with whether it is that last crowd, which is slow to play.
    """
    usual = [seats for seats in possible if seats <= MOST_PEOPLE_AT_A_WINDOW] or [min(possible)]
    for seats in sorted({min(usual), max(usual), max(possible)}):
        yield seats, seats not in usual


def _modes_by_seats(
    catalog: Catalog, game: Game, part: Game | Extension | Mode, settings: dict[str, object]
) -> dict[int, Mode | None]:
    """For each number of seats that the part can be played with, give the first mode with it."""
    own_mode = part if isinstance(part, Mode) else catalog.owner_of(part)
    usual = own_mode or default_mode(catalog, game, settings)
    if own_mode or not isinstance(part, Extension):
        low, high = players_in(game, usual)
        return dict.fromkeys(range(low, high + 1), usual)
    modes: dict[int, Mode | None] = {}
    for mode in [usual, *catalog.modes_of(game)]:
        low, high = players_in(game, mode)
        for seats in range(max(low, part.players[0]), min(high, part.players[1]) + 1):
            modes.setdefault(seats, mode)
    return modes


def _settings_to_try(parts: list[Game | Extension]) -> Iterator[dict[str, object]]:
    """Change one setting at a time, to each of its bounds or choices."""
    for part in parts:
        for field in fields_of(part.settings).values():
            bounds = field.low, field.high, *field.choices
            for value in (True, False) if field.kind == "bool" else bounds:
                if value is not None and value != field.default:
                    yield {f"{part.name}.{field.name}": value}
