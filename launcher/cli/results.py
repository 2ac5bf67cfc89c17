"""The `results` command."""

import os
from collections import Counter
from pathlib import Path

import click
import msgspec

from launcher.cli.isolation import csv_option, new_verifier, runtime_option
from launcher.cli.output import json_option, say, say_json, say_table
from launcher.cli.progress import progress
from launcher.contract.player import name_key
from launcher.contract.translation import _, labelled
from launcher.host.session import Session
from launcher.kit import spreadsheet
from launcher.kit.hand_ins.collected import collected_at
from launcher.kit.results import TABLE_STEM, Results
from launcher.storage.history.record_file import read_challenge


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@json_option
@csv_option
@runtime_option
@click.pass_obj
def results(
    session: Session,
    file: Path,
    folder: Path,
    as_json: bool,
    sheet: Path | None,
    runtime_folder: Path | None,
) -> None:
    """Rank the results of a challenge that are under a folder.

    FOLDER may also be a zip, or a single result.
    """
    challenge = read_challenge(file)
    marked = Results(session.catalog, challenge)
    tables = file.parent.glob(f"{TABLE_STEM}*.csv")
    not_results = [os.path.realpath(path) for path in (file, sheet, *tables) if path]
    with (
        collected_at(folder) as files,
        new_verifier(session.catalog, runtime_folder) as verifier,
        progress(_("Verifying"), len(files)) as show,
    ):
        for done, collected in enumerate(files, 1):
            if os.path.realpath(collected.path) not in not_results:
                marked.add(collected, verifier)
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
        spreadsheet.save(sheet, marked.table())


def _say_results(marked: Results) -> None:
    results = marked.verified()
    rows = [
        [result.rank or "–", result.player, marked.order.format(result.score), result.file]
        for result in results
    ]
    say_table([[_("Rank"), _("Player"), _("Score"), _("File")], *rows])
    for name in dict.fromkeys(result.player for result in results if not result.rank):
        message = _(
            "Several files have the name {player} in one folder: the best has the rank. "
            "If they are from different pupils, give each pupil a folder."
        )
        say(message.format(player=name))
    ranked = [result.player for result in results if result.rank]
    spellings = {name_key(name): name for name in ranked}
    for key, count in Counter(map(name_key, ranked)).items():
        if count > 1:
            message = _("The name {player} is in several folders: each counts as another pupil.")
            say(message.format(player=spellings[key]))
    for refused in marked.refused:
        is_named = refused.file in refused.reason
        reason = refused.reason if is_named else labelled(refused.file, refused.reason)
        say(labelled(_("Refused"), reason))
