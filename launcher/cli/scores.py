from datetime import datetime

import click

from launcher.cli.output import json_option, say, say_json, say_table
from launcher.contract.errors import unknown
from launcher.contract.translation import _
from launcher.host.board_titles import differences, titled
from launcher.host.session import Session
from launcher.storage.history.boards import Board
from launcher.storage.history.rows import Entry


@click.command()
@click.argument("game", required=False)
@click.option(
    "--top", type=click.IntRange(1, 10**9), default=10, metavar="N", help="Rounds per table (10)."
)
@json_option
@click.pass_obj
def scores(session: Session, game: str | None, top: int, as_json: bool) -> None:
    """List the best rounds of each score table."""
    history, games = session.history, session.catalog.games
    titles = titled(session.catalog, history.boards(game))
    tables = [(board, history.top(board.id, top)) for board in titles]
    if game and not tables and game not in games:
        known = [*games, *(board.game for board in history.boards())]
        raise unknown(_("There is no game “{name}”."), game, known)
    if as_json:
        say_json([_as_json(session, board, entries) for board, entries in tables])
        return
    if not tables:
        say(_("No round has been finished yet."))
    for board, entries in tables:
        say(f"{board.game} · {titles[board]}")
        rows = [
            [rank if one.ranked else "-", one.player, one.result(board), one.when, one.id]
            for rank, one in enumerate(entries, 1)
        ]
        say_table([[_("Rank"), _("Player"), _("Score"), _("Date"), "ID"], *rows])
        say()


def _as_json(session: Session, board: Board, entries: list[Entry]) -> dict[str, object]:
    rounds = [
        {
            "id": entry.id,
            "rank": rank if entry.ranked else None,
            "player": entry.player,
            "score": entry.score,
            "won": bool(entry.won),
            "date": datetime.fromtimestamp(entry.date).astimezone().isoformat(timespec="seconds"),
        }
        for rank, entry in enumerate(entries, 1)
    ]
    rules = {
        "game": board.game,
        "version": board.version,
        "variant": differences(session.catalog, board),
    }
    return {**rules, "table": board.title, "unit": board.unit, "rounds": rounds}
