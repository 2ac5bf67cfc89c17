"""The half of `resolve` that reads a record: it finds the game, mode and settings that it names."""

from collections.abc import Iterable

from launcher.contract.errors import UserError, shortened
from launcher.contract.game import Game
from launcher.contract.mode import Level, Mode
from launcher.contract.record import Record, Rules
from launcher.contract.settings import field_named, fields_of, values_before
from launcher.contract.translation import _
from launcher.loading.catalog import PLAIN, Catalog
from launcher.loading.modes import check_seat_count, in_name_order
from launcher.loading.round_settings import make_all_settings, with_values
from launcher.rounds.spec import RoundSpec, SeatSpec


def spec_of_record(record: Record, catalog: Catalog) -> RoundSpec:
    """Build the spec of a recorded round. Raises UserError if it cannot be played here."""
    values: dict[str, object] = {}
    for rules in [record.game, *record.extensions]:
        _check_installed(rules, catalog)
        played = values_before(catalog.parts[rules.name].settings) | rules.settings
        values |= {f"{rules.name}.{name}": value for name, value in played.items()}
    extensions = in_name_order(catalog.extension(rules.name) for rules in record.extensions)
    game = catalog.game(record.game.name)
    mode = _recorded_mode(record, catalog, game)
    settings = make_all_settings(game, extensions, values)
    check_seat_count(game, mode, len(record.occupants))
    bots = catalog.bots_of(game.name)
    seats = []
    for number, occupant in enumerate(record.occupants):
        personal = record.seat_settings[number] if record.seat_settings else {}
        _check_personal(game, personal)
        bot = bots.get(occupant.name) if occupant.kind == "bot" else None
        seats.append(SeatSpec(occupant, with_values(settings[game.name], personal), bot))
    return RoundSpec(
        game=game,
        mode=mode,
        # A replay needs only the level's name: its settings and its setup are in the record.
        level=Level(record.level, record.level) if record.level else None,
        extensions=tuple(extensions),
        settings=settings,
        seats=tuple(seats),
        player=record.player,
        seed=record.seed,
        setup=record.setup,
        chosen_seed=record.chosen_seed,
    )


def _check_installed(rules: Rules, catalog: Catalog) -> None:
    part = catalog.parts.get(rules.name)
    if part is None:
        message = _("This round needs “{name}”, which is not installed.")
        raise UserError(message.format(name=shortened(rules.name)))
    if rules.version != part.version:
        message = _("This round was played with version {old} of {name}'s rules, not {new}.")
        raise UserError(message.format(name=part.name, old=rules.version, new=part.version))


def _recorded_mode(record: Record, catalog: Catalog, game: Game) -> Mode | None:
    """Give a record's mode, or None for the plain game.

    The plain game is only a mode for as long as another plugin adds modes to it.
    """
    names = [mode.name for mode in catalog.modes_of(game)]
    if record.mode in ("", PLAIN) and record.mode not in names:
        return None
    return catalog.mode(game, record.mode)


def _check_personal(game: Game, names: Iterable[str]) -> None:
    for name in names:
        if not field_named(fields_of(game.settings), name).personal:
            raise UserError(_("{name} is the same for all seats.").format(name=name))
