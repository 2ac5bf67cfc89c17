from pathlib import Path
from typing import Any

import click

from launcher.cli.choice import Choice, round_options
from launcher.cli.output import names_a_file
from launcher.contract.translation import _
from launcher.host.session import Session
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
        choice = Choice(session, game, **options)
        app = App(session)
        (_watch if watch else _start)(app, choice, seed)
    run_in_window(app)


def _watch(app: App, choice: Choice, seed: int | None) -> None:
    if not app.session.catalog.failures:  # else the name may be in a file that is broken for now
        choice.lineup()
    app.watch = Watch(app.stack, app.routes, app.session, choice.lineup, seed)


def _start(app: App, choice: Choice, seed: int | None) -> None:
    lineup = choice.lineup()
    app.routes.menu.choose(lineup.game.name, lineup.mode)
    if lineup.players[1] > 1 and not choice.occupants:
        app.routes.choose_seats(lineup.game, choice.lineup, seed)
    else:
        app.routes.start(choice.lineup, seed)
