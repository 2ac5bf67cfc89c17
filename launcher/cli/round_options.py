"""The options that choose a round, which `play`, `room` and `challenge` share."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from launcher.contract.record import Challenge, Occupant
from launcher.contract.translation import _
from launcher.host.plugin_paths import holds_code, path_named, request_for
from launcher.host.session import Session
from launcher.loading.resolve import Request
from launcher.storage.history.record_file import is_meant_as_json, read_challenge

Command = TypeVar("Command", bound=Callable[..., Any])
SEEDS = click.IntRange(0, 2**63 - 1)
OPTIONS = [
    click.option("--seed", type=SEEDS, metavar="N", help="The same seed gives the same round."),
    click.option(
        "--set", "changes", multiple=True, metavar="KEY=VALUE", help="A setting, this once."
    ),
    click.option(
        "--with", "extensions", multiple=True, metavar="EXTENSION", help="Add it, this once."
    ),
    click.option("--mode", metavar="NAME", help="One of the game's modes."),
    click.option("--level", metavar="NAME", help="Or its number, from 1, or a file."),
    click.option(
        "--seat", "seats", multiple=True, metavar="WHO", help="A name, guest or bot:NAME."
    ),
]


def round_options(command: Command) -> Command:
    """Decorate a command with all of OPTIONS."""
    for option in reversed(OPTIONS):
        command = option(command)
    return command


def request_from(
    session: Session,
    game: str,
    seed: int | None,
    changes: tuple[str, ...],
    extensions: tuple[str, ...],
    mode: str | None,
    level: str | None,
    seats: tuple[str, ...],
) -> Request:
    """Turn the options into a request. The first player who is seated becomes the current one."""
    if not all("=" in change for change in changes):
        raise click.UsageError(_("--set takes KEY=VALUE, as in --set speed=12."))
    pairs = (change.split("=", 1) for change in changes)
    occupants = [_occupant_from(session, seat) for seat in seats]
    names = [occupant.name for occupant in occupants if occupant.kind == "player"]
    if names:
        session.players.chosen = names[0]
    session.try_again(game)
    level_file = Path(level) if level and os.path.isfile(level) else None
    return Request(
        game,
        mode or None,
        level_file or level or None,
        extensions=extensions,
        typed_settings={key.strip(): value for key, value in pairs},
        seats=occupants,
        seed=seed,
        chosen_seed=seed is not None,
    )


def opened_request(session: Session, game: str, seed: int | None, **options: Any) -> Request:
    """Turn the options into a request, and load the game if it is given by its path."""
    path = path_named(game, session.catalog)
    request = request_from(session, game, seed, **options)
    return request_for(session.open_path(path), session.catalog, request) if path else request


def challenge_named(session: Session, word: str, has_options: bool) -> Challenge | None:
    """Read the challenge that was typed in place of a game, if it is one."""
    path = path_named(word, session.catalog)
    if not path or holds_code(path) or not is_meant_as_json(path):
        return None
    if has_options:
        raise click.UsageError(_("A challenge fixes everything: it takes no option."))
    return read_challenge(path)


def _occupant_from(session: Session, text: str) -> Occupant:
    """Read one --seat. A known player's name is spelt as it is stored."""
    occupant = Occupant.parse(text)
    if occupant.kind == "player":
        return Occupant("player", session.players.spelling(occupant.name))
    return occupant
