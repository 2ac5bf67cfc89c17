"""Rounds that have seats: who sat where, and how each has fared against the others."""

from typing import Literal

from msgspec import Struct

from launcher.contract.record import Occupant
from launcher.storage.history.database import Database

Kind = Literal["player", "guest", "bot"]
NAMED = """SELECT seats.*, CASE kind WHEN 'player' THEN coalesce(players.name, who) ELSE who END
    AS name FROM seats LEFT JOIN players ON key = who"""


class Sitting(Struct, frozen=True, array_like=True):
    kind: Kind
    name: str
    score: int
    outcome: str  # "win", "draw" or "loss"; "" until the round is over

    @property
    def occupant(self) -> Occupant:
        return Occupant(self.kind, self.name)


class Tally(Struct, frozen=True, array_like=True):
    player: str
    kind: Kind  # this and the next: the opponent's. All guests count as one.
    name: str
    wins: int
    draws: int
    losses: int

    @property
    def opponent(self) -> Occupant:
        return Occupant(self.kind, self.name)


def sittings(database: Database, round: int) -> list[Sitting]:
    query = f"SELECT kind, name, score, outcome FROM ({NAMED}) WHERE round = ? ORDER BY number"
    return database.read(Sitting, query, round)


def tallies(database: Database, game: str) -> list[Tally]:
    """Each match counts once for each opponent, however many seats that opponent has.

    Several guests, or copies of one bot, have won if any of them has. Two who both lose to a third
    have nothing to count between them.
    """
    meetings = f"""SELECT me.who, me.name, other.kind,
            CASE other.kind WHEN 'guest' THEN '' ELSE other.name END AS opponent,
            me.outcome = 'win' AS i_won, max(other.outcome = 'win') AS they_won,
            me.outcome = 'draw' AS nobody_won
        FROM ({NAMED}) AS me JOIN ({NAMED}) AS other USING (round)
        JOIN rounds ON rounds.id = round JOIN boards ON boards.id = board
        WHERE game = ? AND over AND me.kind = 'player' AND me.number != other.number
        GROUP BY round, me.who, other.kind, opponent"""
    query = f"""SELECT name, kind, opponent,
            sum(i_won AND NOT they_won), sum(i_won = they_won), sum(they_won AND NOT i_won)
        FROM ({meetings}) WHERE i_won OR they_won OR nobody_won
        GROUP BY who, kind, opponent ORDER BY who, kind DESC, opponent"""
    return database.read(Tally, query, game)
