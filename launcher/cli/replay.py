from pathlib import Path

import click

from launcher.cli.output import say
from launcher.cli.progress import progress
from launcher.contract.errors import UserError
from launcher.contract.settings import as_typed
from launcher.contract.translation import _
from launcher.host.blame import PLUGIN_ERRORS
from launcher.host.live import ranking_of
from launcher.host.playback import Playback, lineup_of
from launcher.host.session import Session
from launcher.host.terminal import complain
from launcher.host.watchdog import watchdog
from launcher.storage.boards import SEED
from launcher.storage.record_file import read_record
from launcher.window.app import App
from launcher.window.opening import open_window
from launcher.window.screens.replay import Replay

SLICE_SECONDS = 0.2  # of work between two looks at the progress


@click.command()
@click.argument("source", metavar="ID|FILE")
@click.option("--verify", is_flag=True, help="Only check the score, without a window.")
@click.pass_obj
def replay(session: Session, source: str, verify: bool) -> None:
    """Watch a stored round or a record file."""
    is_number = source.isdecimal() and len(source) < 19
    record = session.store.record(int(source)) if is_number else read_record(Path(source))
    lineup = lineup_of(record, session.catalog)
    try:
        with watchdog(session.catalog.found):
            playback = Playback(record, lineup)
            if verify:
                say(_verdict(playback))
                return
    except PLUGIN_ERRORS as error:
        failure = session.blame(error, lineup)
        if failure is None or isinstance(error, UserError):
            raise
        complain(_("This record cannot be played: {reason}").format(reason=failure))
        for line in failure.stack_lines():
            complain(line)
        raise click.exceptions.Exit(1) from None
    app = App(session)
    app.open(Replay(app, playback))
    open_window(app)


def _verdict(playback: Playback) -> str:
    record, lineup = playback.record, playback.lineup
    with progress(_("Verifying"), playback.length) as show:
        while not playback.done:
            playback.advance_for(SLICE_SECONDS, playback.length)
            show(playback.position)
    ranking = ranking_of(playback.verify())
    changes = lineup.changes() | ({SEED: record.seed} if record.chosen_seed else {})
    rules = f"{lineup.game.name} {as_typed(changes)}" if changes else lineup.game.name
    if ranking.wins_only and record.result.over and not record.result.won:
        return _("Verified: {player} loses at {game}.").format(player=record.player, game=rules)
    verdict = _("Verified: {player} scores {score} at {game}.")
    return verdict.format(
        player=record.player, score=ranking.format(record.result.score), game=rules
    )
