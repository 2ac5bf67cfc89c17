import click

from launcher.contract.game import Extension
from launcher.contract.translation import _
from launcher.host.lineup import Lineup
from launcher.host.session import Session
from launcher.host.terminal import complain
from launcher.window.app import App
from launcher.window.opening import open_window
from launcher.window.screens.message import Message
from launcher.window.screens.play import start_round
from launcher.window.screens.watch import Watch


@click.command()
@click.argument("game")
@click.option(
    "--seed",
    type=click.IntRange(0, 2**63 - 1),
    metavar="N",
    help="The same seed gives the same round, in a table of its own.",
)
@click.option("--set", "changes", multiple=True, metavar="KEY=VALUE", help="A setting, this once.")
@click.option("--with", "extensions", multiple=True, metavar="EXTENSION", help="Add it, this once.")
@click.option("--watch", is_flag=True, help="Start again whenever a plugin's file is saved.")
@click.pass_obj
def play(
    session: Session,
    game: str,
    seed: int | None,
    changes: tuple[str, ...],
    extensions: tuple[str, ...],
    watch: bool,
) -> None:
    """Play one game, straight away."""
    if not all("=" in change for change in changes):
        raise click.UsageError(_("--set takes KEY=VALUE, as in --set speed=12."))
    typed = {key.strip(): value for key, value in (change.split("=", 1) for change in changes)}

    session.try_again(game)

    def lineup() -> Lineup:
        if isinstance(part := session.catalog.parts.get(game), Extension):
            return session.lineup(session.catalog.game(part.game), [game, *extensions], typed)
        return session.lineup(session.catalog.game(game), extensions, typed)

    app = App(session)
    if watch:
        if not session.catalog.failures:  # else the name may be in a file that is broken for now
            lineup()
        app.watch = Watch(app, lineup, seed)
        app.watch.restart()
    else:
        app.menu.choose(lineup().game.name)
        start_round(app, lineup, seed)
    if isinstance(app.screen, Message) and not app.screen.reported:  # say why here too
        complain(" ".join(app.screen.body.split()))
    open_window(app)
