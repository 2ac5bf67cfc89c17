"""The commands about stored rounds: `scores`, `delete` and `export`."""

from datetime import datetime
from pathlib import Path

import click
from msgspec.structs import asdict

from launcher.cli.output import (
    confirm,
    json_option,
    refuse_to_overwrite,
    say,
    say_json,
    say_table,
    yes_option,
)
from launcher.contract.errors import UserError, unknown_name
from launcher.contract.translation import _
from launcher.host.match_list import MatchList
from launcher.host.progress import locking_warning
from launcher.host.session import Session
from launcher.host.sharing import without_paths
from launcher.host.table_titles import key_shown_today, table_titles
from launcher.storage.history.rows import RoundEntry
from launcher.storage.history.score_tables import ScoreTable


@click.command()
@click.argument("game", required=False)
@click.option(
    "--top", type=click.IntRange(1, 10**9), default=10, metavar="N", help="Rounds per table (10)."
)
@click.option("--matches", is_flag=True, help="List the rounds with friends and bots instead.")
@json_option
@click.pass_obj
def scores(session: Session, game: str | None, top: int, matches: bool, as_json: bool) -> None:
    """List the best rounds of each score table, and the latest matches."""
    history, catalog = session.history, session.catalog
    titles = table_titles(catalog, history.tables(game))
    match_lists = [
        MatchList(catalog, history, name)
        for name in history.games_with_matches()
        if game in (None, name)
    ]
    if game and game not in catalog.games and not (titles or match_lists):
        known = [*catalog.games, *(table.game for table in history.tables())]
        raise unknown_name(_("There is no game “{name}”."), game, known)
    tables = [] if matches else list(titles)
    if as_json and matches:
        say_json([_matches_as_json(match_list, top) for match_list in match_lists])
    elif as_json:
        say_json([_table_as_json(session, table, history.top(table.id, top)) for table in tables])
    elif not (tables or match_lists):
        say(_("No round has been finished yet."))
    else:
        for table in tables:
            _say_scores(table, titles[table], history.top(table.id, top))
        for match_list in match_lists:
            _say_matches(match_list, top)


def _say_scores(table: ScoreTable, title: str, entries: list[RoundEntry]) -> None:
    say(f"{table.game} · {title}")
    rows = [
        [entry.rank or "-", entry.player, entry.result(table), entry.when, entry.id]
        for entry in entries
    ]
    say_table([[_("Rank"), _("Player"), _("Score"), _("Date"), "ID"], *rows])
    say()


def _say_matches(matches: MatchList, top: int) -> None:
    say(f"{matches.game} · {_('Matches')}")
    rounds = [
        [matches.result(entry), matches.rules(entry), entry.when, entry.id]
        for entry in matches.entries[:top]
    ]
    say_table([[_("Score"), "", _("Date"), "ID"], *rounds])
    say()
    if matches.tallies:
        headings = [_("Player"), _("Against"), _("Wins"), _("Draws"), _("Losses")]
        rows = [
            [tally.player, matches.name(tally.opponent), tally.wins, tally.draws, tally.losses]
            for tally in matches.tallies
        ]
        say_table([headings, *rows])
        say()


def _matches_as_json(matches: MatchList, top: int) -> dict[str, object]:
    rounds = [
        {
            "id": entry.id,
            "date": _date(entry),
            "seats": [asdict(seat) for seat in matches.history.seats_of(entry.id)],
        }
        for entry in matches.entries[:top]
    ]
    tallies = [asdict(tally) for tally in matches.tallies]
    return {"game": matches.game, "rounds": rounds, "tallies": tallies}


def _date(entry: RoundEntry) -> str:
    return datetime.fromtimestamp(entry.date).astimezone().isoformat(timespec="seconds")


def _table_as_json(
    session: Session, table: ScoreTable, entries: list[RoundEntry]
) -> dict[str, object]:
    rounds = [
        {
            "id": entry.id,
            "rank": entry.rank,
            "player": entry.player,
            "score": entry.score,
            "won": bool(entry.won),
            "date": _date(entry),
        }
        for entry in entries
    ]
    return {
        "game": table.game,
        "version": table.version,
        "variant": key_shown_today(session.catalog, table).stored_variant(),
        "table": table.title,
        "unit": table.unit,
        "rounds": rounds,
    }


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
