"""A round as it goes into the database, and as it is listed."""

import time
import zlib
from sqlite3 import Connection
from typing import Annotated

import msgspec
from msgspec import Struct

from launcher.contract.player import name_key
from launcher.contract.ranking import Ranking
from launcher.contract.record import Record
from launcher.contract.translation import _
from launcher.storage.history.boards import Board, Variant, board_id
from launcher.storage.history.identities import Identity, renamed_record, store_identity
from launcher.storage.history.seats import add_player, put_seats


class Entry(Struct, frozen=True, array_like=True):
    id: int
    player: str
    score: int
    date: Annotated[float, msgspec.Meta(ge=0, le=2**34)]
    won: bool
    ranked: bool
    token: str
    rank: int | None = None  # in the list that it comes from. Equal scores share one.

    @property
    def when(self) -> str:
        return time.strftime(_("%Y-%m-%d %H:%M"), time.localtime(self.date))

    def result(self, board: Board) -> str:
        """Where only wins are ranked, a lost round has no score: a lost race is no quick time."""
        return board.format(self.score) if self.ranked else _("Lost")

    def deletion_question(self, board: Board) -> str:
        question = _("Delete the round of {game} that {player} played on {date} (score: {score})?")
        score = self.result(board)
        return question.format(game=board.game, player=self.player, date=self.when, score=score)


class Snapshot(Struct, frozen=True):
    """A round to store. Storing the same token again replaces it."""

    token: str
    record: Record
    ranking: Ranking
    variant: Variant
    date: float
    replaces: str = ""  # the token of the saved round that it goes on from
    identities: tuple[Identity, ...] = ()  # of the players that the record names


class Placing(Struct, frozen=True, array_like=True):
    rank: int  # equal scores share one
    out_of: int
    personal_best: bool  # this and the next: it beats those before it, and does not just equal them
    best_of_all: bool


def with_ranks(entries: list[Entry], skipped: int = 0, first_rank: int = 1) -> list[Entry]:
    """Give each entry of a sorted list its rank. Equal scores share one: 1, 1, 3.

    If the list leaves out its `skipped` best entries, `first_rank` is that of the first one left.
    """
    rank_of_score = {entries[0].score: first_rank} if entries else {}
    listed = []
    for place, entry in enumerate(entries, skipped + 1):
        rank = rank_of_score.setdefault(entry.score, place) if entry.ranked else None
        listed.append(msgspec.structs.replace(entry, rank=rank))
    return listed


def put_round(link: Connection, snapshot: Snapshot) -> int:
    """Store a round under its players' names of today. Gives its number; 0 if all are removed."""
    names = {identity.name: store_identity(link, identity) for identity in snapshot.identities}
    record = renamed_record(snapshot.record, names)
    if record is None:
        return 0
    ranking, result = snapshot.ranking, record.result
    add_player(link, record.player)
    board = board_id(link, record.game, ranking, snapshot.variant)
    standing = None  # the lowest standing is the best, whichever way the game counts
    if result.over and not record.is_match and (result.won or not ranking.wins_only):
        standing = result.score if ranking.lowest_wins else -result.score
    whose = snapshot.token, board, name_key(record.player), snapshot.date
    data = zlib.compress(msgspec.json.encode(record))
    # Taken over: a launcher that is still playing that round will save its own copy.
    query = "UPDATE OR IGNORE rounds SET token = ? WHERE token = ? AND NOT over"
    link.execute(query, (snapshot.token, snapshot.replaces))
    cursor = link.execute(
        """INSERT OR REPLACE INTO rounds
        VALUES ((SELECT id FROM rounds WHERE token = ?), ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        (snapshot.token, *whose, result.over, result.won, result.score, standing, data),
    )
    number = int(cursor.lastrowid or 0)
    put_seats(link, number, record)
    return number
