"""The `play` command."""

from pathlib import Path
from typing import Any

import click

from launcher.cli.round_options import challenge_named, opened_request, request_from, round_options
from launcher.cli.window import new_app
from launcher.contract.errors import UserError
from launcher.contract.translation import _
from launcher.host.plugin_paths import path_named, request_for
from launcher.host.profile import UserProfile
from launcher.host.session import Session
from launcher.loading.resolve import Request, resolve
from launcher.ui.app import App
from launcher.ui.destinations import ToChallenge
from launcher.ui.watch_mode import WatchMode
from launcher.window.running import run_in_window


@click.command()
@click.argument("game", metavar="GAME|PATH")
@round_options
@click.option("--watch", is_flag=True, help="Start again whenever a plugin's file is saved.")
@click.pass_obj
def play(session: Session, /, game: str, seed: int | None, watch: bool, **options: Any) -> None:
    """Play one game straight away, or open a challenge.

    PATH is a game's Python file, folder or zip, or a challenge.
    """
    has_options = seed is not None or watch or any(options.values())
    if challenge := challenge_named(session, game, has_options):
        app = new_app(session)
        app.router.go(ToChallenge(challenge))
    elif watch:
        path = path_named(game, session.catalog)
        app = _watching(session, request_from(session, game, seed, **options), path)
    else:
        request = opened_request(session, game, seed, **options)
        app = new_app(session)
        app.router.open_request(request)
    run_in_window(app)


def _watching(session: Session, request: Request, path: Path | None) -> App:
    if path and path.suffix.lower() == ".zip":
        raise UserError(_("A zip cannot be watched: unpack it first."))
    source = session.open_path(path) if path else None
    # A wrong request ends the command, unless its game may be in a file that is broken for now.
    if not session.catalog.failures:
        wanted = request_for(source, session.catalog, request) if source else request
        resolve(wanted, UserProfile(session))
    app = new_app(session)
    app.watch_mode = WatchMode(app.router, session, request, source)
    return app
