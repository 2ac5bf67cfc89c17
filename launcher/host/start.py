"""Rounds for tests and bots: no display, none of the user's files, nothing stored."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from random import SystemRandom

from launcher.contract.game import Extension, Game
from launcher.contract.player import DEFAULT_NAME, Player
from launcher.contract.record import Record
from launcher.loading.catalog import Catalog
from launcher.loading.discovery import discover
from launcher.rounds.lineup import Lineup
from launcher.rounds.round import Round, run_prepare
from launcher.storage.history.record_file import read_record


@cache
def installed() -> Catalog:
    """The bundled and installed plugins."""
    return discover({})


def new_seed() -> int:
    return SystemRandom().randrange(10**9)


def start(
    game: str | Game,
    *,
    seed: int | None = None,
    settings: Mapping[str, object] | None = None,
    extensions: Iterable[str | Extension] = (),
    setup: object = None,
) -> Round:
    """Begin a round. An extension's settings have keys such as "wind.force".

    Without `setup`, the game's `prepare` runs for a player who is forgotten at once.
    """
    lineup = Lineup.of(
        installed().game(game) if isinstance(game, str) else game,
        [installed().extension(one) if isinstance(one, str) else one for one in extensions],
        settings,
    )
    seed = new_seed() if seed is None else seed
    if setup is None:
        setup = run_prepare(lineup, seed, Player(DEFAULT_NAME))
    return Round(lineup, seed, setup, DEFAULT_NAME)


def replay(record: Record | str | Path, *parts: Game | Extension) -> Round:
    """Play a record or a record file to its end. Raises UserError if the result differs.

    `parts` are the games and extensions that it needs beyond the bundled and installed ones.
    """
    if not isinstance(record, Record):
        record = read_record(Path(record))
    catalog = Catalog()
    catalog.parts = installed().parts | {part.name: part for part in parts}
    return catalog.playback(record).verify()
