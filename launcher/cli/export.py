import os
from pathlib import Path

import click

from launcher.cli.output import say
from launcher.contract.errors import UserError
from launcher.contract.translation import _
from launcher.host.session import Session
from launcher.host.sharing import without_paths
from launcher.storage.history.record_file import write_record


@click.command()
@click.argument("number", metavar="ID", type=click.IntRange(min=0))
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.pass_obj
def export(session: Session, number: int, file: Path) -> None:
    """Write a round's record to a new file. `scores` lists the IDs."""
    record = session.history.record(number)
    if os.path.exists(file) and file.stat().st_size:
        raise UserError(_("{file} already exists. Choose another name.").format(file=file))
    write_record(file, without_paths(record, session.catalog))
    say(_("Written: {file}").format(file=file))
