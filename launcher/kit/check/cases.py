"""What a part is tried with: settings, modes, levels and numbers of seats."""

from collections.abc import Iterator
from typing import NamedTuple

from launcher.contract.game import Extension, Game
from launcher.contract.mode import Level, Mode, players_in
from launcher.contract.player import DEFAULT_NAME, Player
from launcher.contract.settings import fields_of
from launcher.loading.catalog import Catalog
from launcher.loading.modes import default_mode, levels_of


class Case(NamedTuple):
    values: dict[str, object]
    level: Level | None  # None: the first
    mode: Mode | None
    seats: int


def cases_of(catalog: Catalog, game: Game, part: Game | Extension | Mode) -> Iterator[Case]:
    """The defaults first; then each other level, and each bound of each setting."""
    levels = levels_of(part, Player(DEFAULT_NAME)) if isinstance(part, Mode) else ()
    own: list[Game | Extension] = [*part.own_extensions] if isinstance(part, Mode) else [part]
    variants: list[tuple[dict[str, object], Level | None]] = [({}, None)]
    variants += [({}, level) for level in levels[1:]]
    variants += [(values, None) for values in _settings_to_try(own)]
    for values, level in variants:
        modes = _modes_by_seats(catalog, game, part, values)
        for seats in sorted({min(modes), max(modes)}) if modes else ():
            yield Case(values, level, modes[seats], seats)


def _modes_by_seats(
    catalog: Catalog, game: Game, part: Game | Extension | Mode, values: dict[str, object]
) -> dict[int, Mode | None]:
    """For each number of seats that the part can be played with, the first mode that has it."""
    own = part if isinstance(part, Mode) else catalog.owner_of(part)
    usual = own or default_mode(catalog, game, values)
    if own or not isinstance(part, Extension):
        return dict.fromkeys(players_in(game, usual), usual)
    modes: dict[int, Mode | None] = {}
    for mode in [usual, *catalog.modes_of(game)]:
        low, high = players_in(game, mode)
        for seats in range(max(low, part.players[0]), min(high, part.players[1]) + 1):
            modes.setdefault(seats, mode)
    return modes


def _settings_to_try(parts: list[Game | Extension]) -> Iterator[dict[str, object]]:
    for part in parts:
        for field in fields_of(part.settings).values():
            bounds = field.low, field.high, *field.choices
            for value in (True, False) if field.kind == "bool" else bounds:
                if value is not None and value != field.default:
                    yield {f"{part.name}.{field.name}": value}
