"""Score tables, and which one a round belongs in."""

import json
from sqlite3 import Connection
from typing import Any

import msgspec
from msgspec import Struct

from launcher.contract.ranking import Ranking
from launcher.contract.record import Rules

# Keys that no extension can have for a name
SEED, MODE, LEVEL, CONTENT = "--seed", "--mode", "--level", "--content"
CHALLENGE = "--challenge"
SEATS = "--seats"  # marks the rules of rounds that have seats: they are in no score table


class Variant(Struct, frozen=True):
    """The rules that a round is played under, with keys such as "wind" and "catch.speed"."""

    rules: dict[str, Any] = {}  # each extension's version, and each setting that splits scores
    changed: dict[str, Any] = {}  # those that are not the standard game's, as they are shown
    defaults: dict[str, Any] = {}

    def fits(self, other: "Variant") -> bool:
        """Whether a stored table has these rules. A setting that is newer was at its default."""
        known = self.defaults | other.rules
        return other.changed.keys() <= self.rules.keys() and all(
            key in known and known[key] == value for key, value in self.rules.items()
        )


class Board(Struct, frozen=True, array_like=True):
    """One score table: rounds of one game, played under the same rules."""

    id: int
    game: str
    version: int
    title: str
    changed: str  # this and `rules` are a Variant's, as JSON
    unit: str
    lowest_wins: bool
    rules: str

    def __post_init__(self) -> None:
        self.variant()  # a garbled row is refused when it is read

    @classmethod
    def of(cls, game: Rules, ranking: Ranking, variant: Variant) -> "Board":
        """One that is not stored, and so has the id 0."""
        changed, rules = (
            json.dumps(one, sort_keys=True) for one in (variant.changed, variant.rules)
        )
        name, version = game.name, game.version
        return cls(
            0, name, version, ranking.table, changed, ranking.unit, ranking.lowest_wins, rules
        )

    def variant(self) -> Variant:
        rules = msgspec.json.decode(self.rules, type=dict[str, Any])
        return Variant(rules, msgspec.json.decode(self.changed, type=dict[str, Any]))

    def ranks_by(self, ranking: Ranking) -> bool:
        own = self.title, self.unit, self.lowest_wins
        return own == (ranking.table, ranking.unit, ranking.lowest_wins)

    def format(self, score: int) -> str:
        return Ranking(unit=self.unit).format(score)


def board_id(link: Connection, game: Rules, ranking: Ranking, variant: Variant) -> int:
    """The table for these rules, which is added if there is none."""
    rows = link.execute(
        """SELECT * FROM boards WHERE (game, version, title, unit, lowest_wins) = (?, ?, ?, ?, ?)
        ORDER BY id""",
        (game.name, game.version, ranking.table, ranking.unit, ranking.lowest_wins),
    )
    for row in rows.fetchall():
        try:
            stored = Board(*row).variant()
        except (ValueError, TypeError):  # garbled, and named whenever the tables are listed
            continue
        if variant.fits(stored):
            rules = json.dumps(variant.rules | stored.rules)  # with the settings that are newer
            link.execute("UPDATE boards SET rules = ? WHERE id = ?", (rules, row[0]))
            return int(row[0])
    values = msgspec.structs.astuple(Board.of(game, ranking, variant))[1:]
    cursor = link.execute("INSERT INTO boards VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", values)
    return int(cursor.lastrowid or 0)


def move_table(link: Connection, board: Board, variant: Variant) -> None:
    """Move a table's rounds to the table for these rules, and show that one as they say."""
    game = Rules(board.game, board.version, {})
    ranking = Ranking(table=board.title, unit=board.unit, lowest_wins=board.lowest_wins)
    target = board_id(link, game, ranking, variant)
    shown = json.dumps(variant.changed, sort_keys=True)
    link.execute("UPDATE boards SET variant = ? WHERE id = ?", (shown, target))
    link.execute("UPDATE rounds SET board = ? WHERE board = ?", (target, board.id))
