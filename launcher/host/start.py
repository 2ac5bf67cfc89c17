"""Rounds for tests and bots: no display, none of the user's files, nothing stored."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

from launcher.contract.game import Bot, Extension, Game
from launcher.contract.mode import Mode
from launcher.contract.player import DEFAULT_NAME, clean_name
from launcher.contract.record import Occupant, Record
from launcher.host.plugin_paths import path_named, request_for, source_at
from launcher.loading.catalog import Catalog
from launcher.loading.discovery import discover
from launcher.loading.importing import GIVEN
from launcher.loading.resolve import Profile, Request, playback_of, resolve
from launcher.rounds.bots import RoundWithBots
from launcher.rounds.plugin_calls import prepare
from launcher.rounds.round import Round
from launcher.storage.history.record_file import read_challenge, read_record


@cache
def installed() -> Catalog:
    """Find the bundled and installed plugins, once."""
    return discover({})


def catalog_with(*parts: Game | Extension | Mode | Path) -> Catalog:
    """Make a catalog with these parts, modes and paths, besides the bundled and installed ones."""
    sources = [source_at(part) for part in parts if isinstance(part, Path)]
    base = discover(dict.fromkeys(sources, GIVEN)) if sources else installed()
    for source in sources:
        base.plugin_at(source)  # raises its failure, if it has one
    catalog, modes = Catalog(), [part for part in parts if isinstance(part, Mode)]
    own = [part for part in parts if isinstance(part, Game | Extension)]
    own += [extension for mode in modes for extension in mode.own_extensions]
    catalog.parts = base.parts | {part.name: part for part in own}
    catalog.plugins, catalog.failures = base.plugins, base.failures
    catalog.modes = base.modes + modes
    catalog.bots = base.bots
    return catalog


def start(
    game: str | Game | Path,
    *,
    seed: int | None = None,
    settings: Mapping[str, object] | None = None,
    extensions: Iterable[str | Extension] = (),
    setup: object = None,
    mode: str | Mode | None = None,
    level: str | int | None = None,
    players: Sequence[str | Bot] = (),
) -> Round:
    """Begin a round of a game, or of the plugin at a path, as in `start(Path("jeu.py"))`.

    An extension's settings have keys such as "wind.force".
    Without `setup`, the game's `prepare` runs for a player who is forgotten at once.
    """
    request = Request(
        "" if isinstance(game, Path) else game,
        mode,
        level,
        extensions=list(extensions),
        settings=settings or {},
        seats=[who if isinstance(who, Bot) else Occupant.parse(who) for who in players],
        seed=seed,
        setup=setup,
    )
    path = path_named(game, installed()) if isinstance(game, str) else game
    if not isinstance(path, Path):
        return start_in(installed(), request)
    source = source_at(path)
    catalog = discover({source: GIVEN})
    return start_in(catalog, request_for(source, catalog, request))


def start_in(catalog: Catalog, request: Request) -> Round:
    """Begin a round with these plugins. It is that of the first player who has a seat."""
    occupants = [who for who in request.seats if isinstance(who, Occupant)]
    player = next((who.name for who in occupants if who.kind == "player"), DEFAULT_NAME)
    spec = prepare(resolve(request, Profile(catalog, player)))
    for extension in spec.left_out:
        message = f"{extension.name} is left out: it has players={extension.players}."
        warnings.warn(message, stacklevel=3)
    return RoundWithBots(spec) if any(seat.is_bot for seat in spec.seats) else Round(spec)


def attempt(
    file: str | Path, player: str = DEFAULT_NAME, *parts: Game | Extension | Mode | Path
) -> Round:
    """Begin a round of the challenge in this file. `parts` are as for `replay`."""
    profile = Profile(catalog_with(*parts), clean_name(player))
    return Round(resolve(read_challenge(Path(file)), profile))


def replay(record: Record | str | Path, *parts: Game | Extension | Mode | Path) -> Round:
    """Play a record or a record file to its end. Raises UserError if the result differs.

    `parts` are the games, extensions, modes and plugins' paths that it needs beyond the bundled
    and installed ones.
    """
    if not isinstance(record, Record):
        record = read_record(Path(record))
    return playback_of(record, catalog_with(*parts)).verify()
