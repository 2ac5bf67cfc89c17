"""`borne export`: writes a stored round to a file that can be shared."""

from pathlib import Path

import click

from launcher.cli.output import refuse_to_overwrite, say
from launcher.contract.translation import _
from launcher.host.session import Session
from launcher.host.sharing import without_paths


@click.command()
@click.argument("number", metavar="ID", type=click.IntRange(min=0))
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.pass_obj
def export(session: Session, number: int, file: Path) -> None:
    """Write a round's record to a new file. `scores` lists the IDs."""
    record = session.history.record(number)
    refuse_to_overwrite(file)
    without_paths(record, session.catalog).save(file)
    say(_("Written: {file}").format(file=file))
