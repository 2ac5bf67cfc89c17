from datetime import datetime

import click
from msgspec.structs import asdict

from launcher.cli.output import json_option, say, say_json, say_table
from launcher.contract.errors import unknown
from launcher.contract.translation import _
from launcher.host.board_titles import differences, titled
from launcher.host.match_list import MatchList
from launcher.host.session import Session
from launcher.storage.history.boards import Board
from launcher.storage.history.rows import Entry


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
    history, games = session.history, session.catalog.games
    titles = titled(session.catalog, history.boards(game))
    tables = [(board, history.top(board.id, top)) for board in titles]
    played = [name for name in history.games_with_matches() if game in (None, name)]
    if game and not (tables or played) and game not in games:
        known = [*games, *(board.game for board in history.boards())]
        raise unknown(_("There is no game “{name}”."), game, known)
    lists = [MatchList(session.catalog, history, name) for name in played]
    if as_json and matches:
        say_json([_matches_as_json(one, top) for one in lists])
        return
    tables = [] if matches else tables
    if as_json:
        say_json([_as_json(session, board, entries) for board, entries in tables])
        return
    if not (tables or lists):
        say(_("No round has been finished yet."))
    for board, entries in tables:
        say(f"{board.game} · {titles[board]}")
        rows = [
            [entry.rank or "-", entry.player, entry.result(board), entry.when, entry.id]
            for entry in entries
        ]
        say_table([[_("Rank"), _("Player"), _("Score"), _("Date"), "ID"], *rows])
        say()
    for listed in lists:
        _say_matches(listed, top)


def _say_matches(matches: MatchList, top: int) -> None:
    say(f"{matches.game} · {_('Matches')}")
    rounds = [[matches.result(x), matches.rules(x), x.when, x.id] for x in matches.entries[:top]]
    say_table([[_("Score"), "", _("Date"), "ID"], *rounds])
    say()
    if matches.tallies:
        heads = [_("Player"), _("Against"), _("Wins"), _("Draws"), _("Losses")]
        rows = [
            [x.player, matches.name(x.opponent), x.wins, x.draws, x.losses] for x in matches.tallies
        ]
        say_table([heads, *rows])
        say()


def _matches_as_json(matches: MatchList, top: int) -> dict[str, object]:
    rounds = [
        {
            "id": one.id,
            "date": _date(one),
            "seats": [*map(asdict, matches.history.sittings(one.id))],
        }
        for one in matches.entries[:top]
    ]
    return {"game": matches.game, "rounds": rounds, "tallies": [*map(asdict, matches.tallies)]}


def _date(entry: Entry) -> str:
    return datetime.fromtimestamp(entry.date).astimezone().isoformat(timespec="seconds")


def _as_json(session: Session, board: Board, entries: list[Entry]) -> dict[str, object]:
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
    rules = {
        "game": board.game,
        "version": board.version,
        "variant": differences(session.catalog, board),
    }
    return {**rules, "table": board.title, "unit": board.unit, "rounds": rounds}
