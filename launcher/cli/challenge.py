from pathlib import Path
from typing import Any

import click

from launcher.cli.choice import Choice, round_options
from launcher.cli.output import command_line, refuse_to_overwrite, say, this_program
from launcher.contract.files import write_file
from launcher.contract.translation import _
from launcher.host.challenges import encoded, new_challenge
from launcher.host.session import Session
from launcher.host.terminal import report
from launcher.loading.blame import PLUGIN_ERRORS, blame_round
from launcher.loading.watchdog import watchdog
from launcher.rounds.faults import is_refusal


@click.command()
@click.argument("game")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@round_options
@click.option("--title", default="", metavar="TEXT", help="What the players see.")
@click.pass_obj
def challenge(
    session: Session, /, game: str, file: Path, seed: int | None, title: str, **options: Any
) -> None:
    """Write a file that gives everyone the same round."""
    refuse_to_overwrite(file)  # the results of the one that is there could no longer be marked
    lineup = Choice(session, game, **options).lineup()
    try:
        with watchdog(session.catalog.found):
            made = new_challenge(session.catalog, lineup, seed, title)
    except PLUGIN_ERRORS as error:
        if is_refusal(error) or not (failure := blame_round(error, lineup, session.catalog)):
            raise
        report(failure)
        raise click.exceptions.Exit(1) from None
    write_file(file, encoded(made))
    say(_("Written: {file}").format(file=file))
    say(_("Next, try it, make it a web page, and mark what is handed in:"))
    for words in [
        ("play", file),
        ("publish", file, "-o", file.with_suffix(".html")),
        ("results", file, _("FOLDER")),
    ]:
        say(f"  {this_program(session.plugin_folders)} {command_line(*words)}")
