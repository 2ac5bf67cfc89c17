"""The `results` command."""

from pathlib import Path

import click
import msgspec

from launcher.cli.output import json_option, say, say_json, say_table
from launcher.cli.progress import progress
from launcher.contract.translation import _, labelled
from launcher.host.session import Session
from launcher.kit import spreadsheet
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
    if sheet:
        spreadsheet.check_replaceable(sheet)
    not_results = [path.resolve() for path in (file, sheet) if path]
    hand_ins = [path for path in files_under(folder) if path.resolve() not in not_results]
    with progress(_("Verifying"), len(hand_ins)) as show:
        for done, path in enumerate(hand_ins, 1):
            marked.add(path)
            show(done)
    if as_json:
        ranking = [result for result in marked.verified() if result.rank]
        others = [result for result in marked.verified() if not result.rank]
        lists = {"ranking": ranking, "others": others, "refused": marked.refused}
        say_json(msgspec.to_builtins(lists))
    else:
        say(challenge.title)
        _say_results(marked)
    if sheet:
        spreadsheet.save(sheet, spreadsheet.as_csv(marked.table()))


def _say_results(marked: Results) -> None:
    results = marked.verified()
    rows = [
        [result.rank or "–", result.player, marked.order.format(result.score), result.file]
        for result in results
    ]
    say_table([[_("Rank"), _("Player"), _("Score"), _("File")], *rows])
    for name in dict.fromkeys(result.player for result in results if not result.rank):
        say(_("Several files have the name {player}: the best has the rank.").format(player=name))
    for refused in marked.refused:
        is_named = refused.file in refused.reason
        reason = refused.reason if is_named else labelled(refused.file, refused.reason)
        say(labelled(_("Refused"), reason))
