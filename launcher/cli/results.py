from pathlib import Path

import click
import msgspec

from launcher.cli.output import json_option, say, say_json, say_table
from launcher.cli.progress import progress
from launcher.contract.errors import UserError
from launcher.contract.files import write_file
from launcher.contract.translation import _, labelled
from launcher.host.session import Session
from launcher.kit.results import Results, files_under
from launcher.storage.history.record_file import read_challenge


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@json_option
@click.option(
    "--csv",
    "sheet",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="OUT",
    help="Also write it for a spreadsheet.",
)
@click.pass_obj
def results(session: Session, file: Path, folder: Path, as_json: bool, sheet: Path | None) -> None:
    """Rank the results of a challenge that are under a folder."""
    challenge = read_challenge(file)
    marked = Results(session.catalog, challenge)
    if sheet and sheet.exists() and (sheet.suffix.lower() != ".csv" or sheet.samefile(file)):
        raise UserError(_("{file} already exists. Choose another name.").format(file=sheet))
    own = [one.resolve() for one in (file, sheet) if one]
    files = [one for one in files_under(folder) if one.resolve() not in own]
    with progress(_("Verifying"), len(files)) as show:
        for done, one in enumerate(files, 1):
            marked.add(one)
            show(done)
    ranking = marked.ranking()
    if as_json:
        say_json(msgspec.to_builtins({"ranking": ranking, "refused": marked.refused}))
    else:
        say(challenge.title)
        rows = [[one.rank, one.player, marked.order.format(one.score), one.file] for one in ranking]
        say_table([[_("Rank"), _("Player"), _("Score"), _("File")], *rows])
        for refused in marked.refused:
            is_named = refused.file in refused.reason
            reason = refused.reason if is_named else labelled(refused.file, refused.reason)
            say(labelled(_("Refused"), reason))
        for other in marked.outdone():
            message = _("Not ranked, since another file has the name {player}: {file} ({score})")
            score = marked.order.format(other.score)
            say(message.format(player=other.player, file=other.file, score=score))
    if sheet:
        write_file(sheet, marked.as_csv())
