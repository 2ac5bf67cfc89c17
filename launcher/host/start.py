"""Rounds for tests and bots: no display, none of the user's files, nothing stored."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from random import SystemRandom

from launcher.contract.bot import Bot
from launcher.contract.game import Extension, Game
from launcher.contract.mode import Mode
from launcher.contract.player import DEFAULT_NAME, Player, clean_name
from launcher.contract.record import Occupant, Record
from launcher.loading.catalog import Catalog
from launcher.loading.choosing import default_mode, level_named, levels_of, lineup_with
from launcher.loading.discovery import discover
from launcher.loading.seating import mode_for, occupant_named, seated
from launcher.rounds.bots import Bots
from launcher.rounds.calls import run_prepare
from launcher.rounds.round import Round
from launcher.storage.history.record_file import read_challenge, read_record


@cache
def installed() -> Catalog:
    """The bundled and installed plugins."""
    return discover({})


def new_seed() -> int:
    return SystemRandom().randrange(10**9)


def catalog_with(*parts: Game | Extension | Mode) -> Catalog:
    """These, besides the bundled and installed ones."""
    catalog, modes = Catalog(), [part for part in parts if isinstance(part, Mode)]
    own = [part for part in parts if not isinstance(part, Mode)]
    own += [extension for mode in modes for extension in mode.own_extensions]
    catalog.parts = installed().parts | {part.name: part for part in own}
    catalog.plugins, catalog.failures = installed().plugins, installed().failures
    catalog.modes = installed().modes + modes
    catalog.bots = installed().bots
    return catalog


def start(
    game: str | Game,
    *,
    seed: int | None = None,
    settings: Mapping[str, object] | None = None,
    extensions: Iterable[str | Extension] = (),
    setup: object = None,
    mode: str | Mode | None = None,
    level: str | int | None = None,
    players: Sequence[str | Bot] = (),
) -> Round:
    """Begin a round. An extension's settings have keys such as "wind.force".

    Without `setup`, the game's `prepare` runs for a player who is forgotten at once.
    """
    catalog = installed()
    game = catalog.game(game) if isinstance(game, str) else game
    if isinstance(mode, str):
        mode = catalog.mode(game, mode)
    elif mode is None and catalog.parts.get(game.name) is game:
        mode = default_mode(catalog, game, settings or {})
        mode = mode_for(catalog, game, len(players), mode) if players else mode
    added = [catalog.extension(one) if isinstance(one, str) else one for one in extensions]
    chosen = level_named(levels_of(mode, Player(DEFAULT_NAME)), level)
    lineup = lineup_with(catalog, game, mode, chosen, added, settings)
    occupants = [
        Occupant("bot", one.name) if isinstance(one, Bot) else occupant_named(one)
        for one in players
    ]
    if occupants:
        own = [one for one in players if isinstance(one, Bot)]
        lineup = seated(catalog, lineup, occupants, own)
    for one in lineup.left_out:
        warnings.warn(f"{one.name} is left out: it has players={one.players}.", stacklevel=2)
    name = next((one.name for one in occupants if one.kind == "player"), DEFAULT_NAME)
    seed = new_seed() if seed is None else seed
    if setup is None:
        setup = run_prepare(lineup, seed, Player(name))
    round = Round(lineup, seed, setup, name)
    Bots(round)
    return round


def attempt(file: str | Path, player: str = DEFAULT_NAME, *parts: Game | Extension | Mode) -> Round:
    """Begin a round of the challenge in this file. `parts` are as for `replay`."""
    challenge = read_challenge(Path(file))
    lineup = catalog_with(*parts).lineup_for(challenge)
    return Round(lineup, challenge.seed, challenge.setup, clean_name(player))


def replay(record: Record | str | Path, *parts: Game | Extension | Mode) -> Round:
    """Play a record or a record file to its end. Raises UserError if the result differs.

    `parts` are the games, extensions and modes that it needs beyond the bundled and installed ones.
    """
    if not isinstance(record, Record):
        record = read_record(Path(record))
    return catalog_with(*parts).playback(record).verify()
