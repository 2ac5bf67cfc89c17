from pathlib import Path
from typing import Any

import click

from launcher.cli.choice import Choice, round_options
from launcher.cli.guarding import guarded
from launcher.cli.output import command_line, refuse_to_overwrite, say, this_program
from launcher.contract.files import write_file
from launcher.contract.translation import _
from launcher.host.challenges import encoded, new_challenge
from launcher.host.session import Session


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
    lineup = Choice(session, game, **options).lineup(session.preferences.for_anyone())
    with guarded(session.catalog, lineup):
        made = new_challenge(session.catalog, lineup, seed, title)
    write_file(file, encoded(made))
    say(_("Written: {file}").format(file=file))
    say(_("Next, try it, make it a web page, and mark what is handed in:"))
    for words in [
        ("play", file),
        ("publish", file, "-o", file.with_suffix(".html")),
        ("results", file, _("FOLDER")),
    ]:
        say(f"  {this_program(session.plugin_folders)} {command_line(*words)}")
