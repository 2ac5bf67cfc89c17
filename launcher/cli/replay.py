from pathlib import Path

import click

from launcher.cli.output import say
from launcher.contract.errors import UserError
from launcher.contract.translation import _
from launcher.host.blame import PLUGIN_ERRORS
from launcher.host.playback import Playback, lineup_of
from launcher.host.session import Session
from launcher.storage.record_file import read_record
from launcher.window.app import App
from launcher.window.opening import open_window
from launcher.window.screens.replay import Replay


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
        playback = Playback(record, lineup)
        if verify:
            score = playback.verify().model.ranking.format(record.result.score)
            verdict = _("Verified: {player} scores {score} at {game}.")
            rules = lineup.game.name + f" {lineup.variant()}".removesuffix(" {}")
            say(verdict.format(player=record.player, score=score, game=rules))
            return
    except UserError:
        raise
    except PLUGIN_ERRORS as error:
        message = _("This record cannot be played: {reason}")
        raise UserError(message.format(reason=session.blame(error, lineup))) from None
    app = App(session)
    app.open(Replay(app, playback))
    open_window(app)
