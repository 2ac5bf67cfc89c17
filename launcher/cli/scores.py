"""`borne scores`: the score tables and the matches, as text or as JSON."""

from datetime import datetime

import click
from msgspec.structs import asdict

from launcher.cli.output import json_option, say, say_json, say_table
from launcher.contract.errors import unknown
from launcher.contract.translation import _
from launcher.host.match_list import MatchList
from launcher.host.score_tables import key_shown_today, table_titles
from launcher.host.session import Session
from launcher.storage.history.rows import Entry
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
        raise unknown(_("There is no game “{name}”."), game, known)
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


def _say_scores(table: ScoreTable, title: str, entries: list[Entry]) -> None:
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


def _date(entry: Entry) -> str:
    return datetime.fromtimestamp(entry.date).astimezone().isoformat(timespec="seconds")


def _table_as_json(session: Session, table: ScoreTable, entries: list[Entry]) -> dict[str, object]:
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
