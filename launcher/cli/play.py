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
from launcher.ui.watch import Watch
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
        app.routes.challenge(challenge)
    else:
        request = request_from(session, game, seed, **options)
        app = App(session)
        (_watch if watch else _start)(app, request)
    run_in_window(app)


def _watch(app: App, request: Request) -> None:
    if not app.session.catalog.failures:  # else the name may be in a file that is broken for now
        resolve(request, UserProfile(app.session))
    app.watch = Watch(app.stack, app.routes, app.session, request)


def _start(app: App, request: Request) -> None:
    spec = resolve(request, UserProfile(app.session))
    app.routes.menu.choose(spec.game.name, spec.mode)
    if spec.players[1] > 1 and not request.seats:
        app.routes.choose_seats(spec.game, request)
    else:
        app.routes.start(request)
