"""The `room` command. All that it runs is in room/, which is only imported here."""

import json
import os
import sys
from collections.abc import Callable
from contextlib import closing, redirect_stdout
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import click

from launcher.cli.output import say
from launcher.cli.round_options import challenge_named, opened_request, round_options
from launcher.cli.window import has_rooms, new_app
from launcher.contract.errors import UserError
from launcher.contract.translation import _
from launcher.host.session import Session
from launcher.host.terminal import exit_on_failure

if TYPE_CHECKING:
    from launcher.room.room import Room

COUNT = click.IntRange(min=1)


@click.command()
@click.argument("game", metavar="[GAME|PATH]", required=False)
@round_options
@click.option(
    "--way",
    type=click.Choice(["together", "everyone"]),
    help="In one round, or each in their own. By default, together if there are several seats.",
)
@click.option("--no-window", is_flag=True, help="Open no window: rounds start by themselves.")
@click.option("--players", type=COUNT, metavar="N", help="Start whenever N visitors wait.")
@click.option("--attempts", type=COUNT, metavar="N", help="Give everyone N attempts.")
@click.option(
    "--time", "seconds", type=COUNT, metavar="SECONDS", help="Give everyone so much time in all."
)
@click.option(
    "--results",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write everyone's results under this folder.",
)
@click.option("--listen", metavar="ADDRESS", help="Listen on this address only.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="0 takes any free port.")
@click.option("--url", metavar="URL", help="The address of a reverse proxy that leads here.")
@click.option("--json", "as_json", is_flag=True, help="Print the link to join as one line of JSON.")
@click.pass_obj
def room(
    session: Session,
    /,
    game: str | None,
    seed: int | None,
    way: str | None,
    no_window: bool,
    players: int | None,
    attempts: int | None,
    seconds: int | None,
    folder: Path | None,
    listen: str | None,
    port: int | None,
    url: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Open a room, which others join from their browsers.

    PATH is a game's Python file, folder or zip, or a challenge.
    """
    if not has_rooms():
        raise UserError(_("This copy of Borne has no rooms."))
    from launcher.room.opening import open_room
    from launcher.room.plan import Plan
    from launcher.room.windowless import run_without_window

    if players and not no_window:
        raise click.UsageError(_("--players goes with --no-window."))
    announce: Callable[[Room], None] = _announce
    if as_json:  # all but that one line goes to the error stream, even what a game prints
        announce = partial(_announce_as_json, sys.stdout)
        click.get_current_context().with_resource(redirect_stdout(sys.stderr))
    has_options = seed is not None or any(options.values())
    if game is None:
        if has_options or no_window or any([way, players, attempts, seconds, folder]):
            raise click.UsageError(_("These options need a game or a challenge."))
        plan = None
    else:
        wanted = challenge_named(session, game, has_options)
        request = wanted or opened_request(session, game, seed, **options)
        with exit_on_failure():
            plan = Plan.of(session, request, way, players, attempts, seconds, folder)
    opener = partial(open_room, session, address=listen, port=port, url=url)
    if plan and no_window:
        with exit_on_failure():
            run_without_window(opener, plan, announce)
    else:
        from launcher.room.screens.room import RoomScreen
        from launcher.window.running import run_in_window

        app = new_app(session, listen, port, url)
        with closing(opener(lambda: app.stack.wake())) as opened:  # the window sets `wake` later
            announce(opened)
            app.stack.open(RoomScreen(app.router, opened, plan))
            run_in_window(app)


def _announce_as_json(output: TextIO, room: "Room") -> None:
    click.echo(json.dumps({"join": room.server.join_url}), output)
    room.log = say


def _announce(room: "Room") -> None:
    from launcher.room.invitation import invitation_in_text, qr_code_in_text

    if sys.stdout.isatty() and "NO_COLOR" not in os.environ:
        click.echo(qr_code_in_text(room.server))
    for line in invitation_in_text(room.server):
        say(line)
    room.log = say
