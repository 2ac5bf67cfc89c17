"""The rows that lists of rounds are made of, and those that say who played a round."""

import time
from sqlite3 import Connection
from typing import Annotated, Literal

import msgspec
from msgspec import Struct

from launcher.contract.player import name_key
from launcher.contract.record import Occupant, Record
from launcher.contract.translation import _
from launcher.storage.history.score_tables import ScoreTable

OccupantKind = Literal["player", "guest", "bot", "visitor"]
NAMED_SEATS = """SELECT seats.*,
    CASE kind WHEN 'player' THEN coalesce(players.name, who) ELSE who END AS name
    FROM seats LEFT JOIN players ON key = who"""


class RoundEntry(Struct, frozen=True, array_like=True):
    """One round in a list of scores, of saves or of matches."""

    id: int  # the round's number; 0 for a save that is not stored yet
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

    def result(self, table: ScoreTable) -> str:
        """Give the score as it is shown, or "Lost" for a lost round where only wins are ranked."""
        return table.format(self.score) if self.ranked else _("Lost")

    def deletion_question(self, table: ScoreTable) -> str:
        question = _("Delete the round of {game} that {player} played on {date} (score: {score})?")
        score = self.result(table)
        return question.format(game=table.game, player=self.player, date=self.when, score=score)


class Placing(Struct, frozen=True, array_like=True):
    """Where a finished round stands in its score table. Equalling a best score is not enough."""

    rank: int  # equal scores share one
    out_of: int
    personal_best: bool
    best_of_all: bool


class SeatRow(Struct, frozen=True, array_like=True):
    """Who had one seat of a stored match, and how they did."""

    kind: OccupantKind
    name: str
    score: int
    outcome: str  # "win", "draw" or "loss"; "" until the round is over

    @property
    def occupant(self) -> Occupant:
        return Occupant(self.kind, self.name)


class Tally(Struct, frozen=True, array_like=True):
    """How a player has fared against one opponent. All guests count as one."""

    player: str
    kind: OccupantKind  # the opponent's
    name: str  # the opponent's
    wins: int
    draws: int
    losses: int

    @property
    def opponent(self) -> Occupant:
        return Occupant(self.kind, self.name)


def with_ranks(
    entries: list[RoundEntry], skipped: int = 0, first_rank: int = 1
) -> list[RoundEntry]:
    """Give each entry of a sorted list its rank. Equal scores share one: 1, 1, 3.

    If the list leaves out its `skipped` best entries, `first_rank` is that of the first one left.
    """
    rank_of_score = {entries[0].score: first_rank} if entries else {}
    listed = []
    for position, entry in enumerate(entries, skipped + 1):
        rank = rank_of_score.setdefault(entry.score, position) if entry.ranked else None
        listed.append(msgspec.structs.replace(entry, rank=rank))
    return listed


def add_player(link: Connection, name: str) -> None:
    link.execute("INSERT OR IGNORE INTO players VALUES (?, ?)", (name_key(name), name))


def put_seats(link: Connection, round_number: int, record: Record) -> None:
    """Store who had each seat of a match, and how they did. Any other round has no such rows."""
    result = record.result
    for seat, (occupant, score) in enumerate(zip(record.seats, result.scores, strict=True)):
        who = occupant.name
        if occupant.kind == "player":
            add_player(link, occupant.name)
            who = name_key(occupant.name)
        values = round_number, seat, occupant.kind, who, score, _outcome(record, seat)
        link.execute("INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?)", values)


def _outcome(record: Record, seat: int) -> str:
    if not record.result.over:
        return ""
    if not record.result.winners:
        return "draw"
    return "win" if seat in record.result.winners else "loss"
