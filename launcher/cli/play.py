import click

from launcher.contract.game import Extension
from launcher.contract.record import Occupant
from launcher.contract.translation import _
from launcher.host.progress import Progress
from launcher.host.session import Session
from launcher.loading.choosing import level_named
from launcher.loading.seating import mode_for, occupant_named, seated
from launcher.rounds.lineup import Lineup
from launcher.ui.app import App
from launcher.ui.watch import Watch
from launcher.window.running import run_in_window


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
@click.option("--mode", "mode_name", metavar="NAME", help="One of the game's modes.")
@click.option("--level", "level_name", metavar="NAME", help="Or its number, from 1.")
@click.option(
    "--seat",
    "seats",
    multiple=True,
    metavar="WHO",
    help="A name, guest or bot:NAME, for each seat.",
)
@click.option("--watch", is_flag=True, help="Start again whenever a plugin's file is saved.")
@click.pass_obj
def play(
    session: Session,
    game: str,
    seed: int | None,
    changes: tuple[str, ...],
    extensions: tuple[str, ...],
    mode_name: str | None,
    level_name: str | None,
    seats: tuple[str, ...],
    watch: bool,
) -> None:
    """Play one game, straight away."""
    if not all("=" in change for change in changes):
        raise click.UsageError(_("--set takes KEY=VALUE, as in --set speed=12."))
    typed = {key.strip(): value for key, value in (change.split("=", 1) for change in changes)}

    occupants = [occupant_named(one) for one in seats]
    for index, one in reversed(list(enumerate(occupants))):
        if one.kind == "player":  # the first of them is the current one
            session.players.chosen = session.players.spelling(one.name)
            occupants[index] = Occupant("player", session.players.chosen)
    session.try_again(game)

    def lineup() -> Lineup:
        nonlocal level_name
        catalog, preferences = session.catalog, session.preferences
        part = catalog.parts.get(game)
        chosen = catalog.game(part.game if isinstance(part, Extension) else game)
        also = [game, *extensions] if isinstance(part, Extension) else extensions
        mode = catalog.mode(chosen, mode_name) if mode_name else part and catalog.owner_of(part)
        usual = preferences.default_mode(chosen, typed)
        mode = mode or (mode_for(catalog, chosen, len(seats), usual) if seats else usual)
        progress = Progress(session, chosen, mode)
        level = level_named(progress.levels, level_name) if level_name else progress.to_play()
        level_name = level.name if level else None  # Play again stays on it
        lineup = preferences.lineup(chosen, also, typed, mode, level)
        return seated(catalog, lineup, occupants) if occupants else lineup

    app = App(session)
    if watch:
        if not session.catalog.failures:  # else the name may be in a file that is broken for now
            lineup()
        app.watch = Watch(app.stack, app.routes, session, lineup, seed)
    else:
        first = lineup()
        app.routes.menu.choose(first.game.name)
        if first.players[1] > 1 and not seats:
            app.routes.choose_seats(first.game, lineup, seed)
        else:
            app.routes.start(lineup, seed)
    run_in_window(app)
