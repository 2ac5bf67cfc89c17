"""The options that choose a round, which `play` and `challenge` share."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from launcher.contract.record import Occupant
from launcher.contract.translation import _
from launcher.host.session import Session
from launcher.loading.resolve import Request

F = TypeVar("F", bound=Callable[..., Any])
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


def round_options(command: F) -> F:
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
    occupants = [
        Occupant("player", session.players.spelling(who.name)) if who.kind == "player" else who
        for who in map(Occupant.parse, seats)
    ]
    if names := [who.name for who in occupants if who.kind == "player"]:
        session.players.chosen = names[0]
    session.try_again(game)
    return Request(
        game,
        mode or None,
        Path(level) if level and os.path.isfile(level) else level or None,
        extensions=extensions,
        typed_settings={key.strip(): value for key, value in pairs},
        seats=occupants,
        seed=seed,
        chosen_seed=seed is not None,
    )
