"""`borne delete`: takes one finished round out of the history."""

import click

from launcher.cli.output import confirm, say, yes_option
from launcher.contract.errors import UserError
from launcher.contract.translation import _
from launcher.host.match_list import MatchList
from launcher.host.progress import locking_warning
from launcher.host.session import Session


@click.command()
@click.argument("number", metavar="ID", type=click.IntRange(0, 2**63 - 1))
@yes_option
@click.pass_obj
def delete(session: Session, number: int, yes: bool) -> None:
    """Delete a score and its replay. `scores` lists the IDs."""
    entry, table = session.history.finished(number), session.history.table_of(number)
    if entry is None or table is None:
        raise UserError(_("There is no round {number}.").format(number=number))
    question = entry.deletion_question(table)
    if session.history.seats_of(number):
        result = MatchList(session.catalog, session.history, table.game).result(entry)
        question = f"{table.game}, {entry.when}, {result}. {_('Delete this score?')}"
    if warning := locking_warning(session, entry, table):
        say(warning)
    confirm(question, yes)
    session.history.delete_score(entry)
    say(_("Round {number} is deleted.").format(number=number))
