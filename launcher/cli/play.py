"""The `play` command."""

from pathlib import Path
from typing import Any

import click

from launcher.cli.output import names_a_file
from launcher.cli.round_options import request_from, round_options
from launcher.contract.translation import _
from launcher.host.profile import UserProfile
from launcher.host.session import Session
from launcher.loading.resolve import Request, resolve
from launcher.storage.history.record_file import read_challenge
from launcher.ui.app import App
from launcher.ui.destinations import ToChallenge, ToFirstRound, ToSeats
from launcher.ui.watch_mode import WatchMode
from launcher.window.running import run_in_window


@click.command()
@click.argument("game", metavar="GAME|FILE")
@round_options
@click.option("--watch", is_flag=True, help="Start again whenever a plugin's file is saved.")
@click.pass_obj
def play(session: Session, /, game: str, seed: int | None, watch: bool, **options: Any) -> None:
    """Play one game straight away, or open a challenge."""
    if names_a_file(session.catalog, game):
        if seed is not None or watch or any(options.values()):
            raise click.UsageError(_("A challenge fixes everything: it takes no option."))
        challenge, app = read_challenge(Path(game)), App(session)
        app.router.go(ToChallenge(challenge))
    else:
        request = request_from(session, game, seed, **options)
        app = App(session)
        if watch:
            _start_watching(app, request)
        else:
            _start(app, request)
    run_in_window(app)


def _start_watching(app: App, request: Request) -> None:
    # A wrong request ends the command, unless its game may be in a file that is broken for now.
    if not app.session.catalog.failures:
        resolve(request, UserProfile(app.session))
    app.watch_mode = WatchMode(app.router, app.session, request)


def _start(app: App, request: Request) -> None:
    """Open the round, or first its seats if several can play and the request names nobody."""
    spec = resolve(request, UserProfile(app.session))
    app.router.menu.choose(spec.game.name, spec.mode)
    _fewest, most = spec.players
    if most > 1 and not request.seats:
        app.router.go(ToSeats(spec.game, request))
    else:
        app.router.go(ToFirstRound(spec.game, request))
