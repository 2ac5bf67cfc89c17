"""The database's tables: one step for each format, from an empty file to today's.

A new database goes through every step, so that it is the same as an upgraded one.
"""

import json
import zlib
from contextlib import suppress
from sqlite3 import Connection
from typing import Any

import msgspec

from launcher.contract.record import Rules


def _format_1(link: Connection) -> None:
    """Create the tables of release 1.0."""
    for statement in (
        "CREATE TABLE players (key TEXT PRIMARY KEY, name TEXT NOT NULL)",
        """CREATE TABLE memory (
            game TEXT NOT NULL, player TEXT NOT NULL, json BLOB NOT NULL,
            PRIMARY KEY (game, player))""",
        """CREATE TABLE boards (
            id INTEGER PRIMARY KEY, game TEXT NOT NULL, version INTEGER NOT NULL,
            title TEXT NOT NULL, variant TEXT NOT NULL, unit TEXT NOT NULL,
            lowest_wins INTEGER NOT NULL,
            UNIQUE (game, version, title, variant, unit, lowest_wins))""",
        """CREATE TABLE rounds (
            id INTEGER PRIMARY KEY AUTOINCREMENT, token TEXT NOT NULL UNIQUE,
            board INTEGER NOT NULL REFERENCES boards, player TEXT NOT NULL REFERENCES players,
            date REAL NOT NULL, over INTEGER NOT NULL, won INTEGER NOT NULL,
            score INTEGER NOT NULL, standing INTEGER, record BLOB NOT NULL)""",
        "CREATE INDEX by_standing ON rounds (board, over, standing IS NULL, standing)",
        "CREATE INDEX by_player ON rounds (player, over, board, standing)",
    ):
        link.execute(statement)


def _format_2(link: Connection) -> None:
    """Give each score table its rules, and add the tables of repairs and seats."""
    for statement in (
        """CREATE TABLE new_boards (
            id INTEGER PRIMARY KEY, game TEXT NOT NULL, version INTEGER NOT NULL,
            title TEXT NOT NULL, variant TEXT NOT NULL, unit TEXT NOT NULL,
            lowest_wins INTEGER NOT NULL, rules TEXT NOT NULL)""",
        "INSERT INTO new_boards SELECT *, variant FROM boards",
        "DROP TABLE boards",
        "ALTER TABLE new_boards RENAME TO boards",
        """CREATE TABLE repairs (
            file TEXT NOT NULL, kept INTEGER NOT NULL, restored INTEGER NOT NULL)""",
        """CREATE TABLE seats (
            round INTEGER NOT NULL REFERENCES rounds, number INTEGER NOT NULL, kind TEXT NOT NULL,
            who TEXT NOT NULL, score INTEGER NOT NULL, outcome TEXT NOT NULL,
            PRIMARY KEY (round, number))""",
        """CREATE TRIGGER seats_go_with_their_round AFTER DELETE ON rounds
            BEGIN DELETE FROM seats WHERE round = old.id; END""",
    ):
        link.execute(statement)
    _fill_in_rules(link)


def _fill_in_rules(link: Connection) -> None:
    """Work out each score table's rules from the records of its rounds."""
    shared: dict[int, dict[str, Any]] = {}
    for table_id, record in link.execute("SELECT board, record FROM rounds"):
        with suppress(zlib.error, ValueError, TypeError):  # the damage is told when it is replayed
            rules = _rules_in(record)
            before = shared.get(table_id, rules)
            # None where the rounds disagree: no later round can then be said to share their rules.
            shared[table_id] = before | {
                key: value if before.get(key, value) == value else None
                for key, value in rules.items()
            }
    for table_id, rules in shared.items():
        link.execute("UPDATE boards SET rules = ? WHERE id = ?", (json.dumps(rules), table_id))


class _RecordParts(msgspec.Struct):
    """The two fields of a record that say its rules."""

    game: Rules
    extensions: list[Rules]


def _rules_in(record: bytes) -> dict[str, Any]:
    parts = msgspec.json.decode(zlib.decompress(record), type=_RecordParts)
    rules: dict[str, Any] = {extension.name: extension.version for extension in parts.extensions}
    for part in (parts.game, *parts.extensions):
        rules |= {f"{part.name}.{name}": value for name, value in part.settings.items()}
    return rules


def _format_3(link: Connection) -> None:
    """Add the table of autosaves. The earlier saves need no change: they only have none yet."""
    for statement in (
        """CREATE TABLE autosaves (
            token TEXT NOT NULL, steps INTEGER NOT NULL, first_input INTEGER NOT NULL,
            input_count INTEGER, date REAL NOT NULL, score INTEGER NOT NULL, data BLOB NOT NULL,
            UNIQUE (token, steps, first_input))""",
        """CREATE TRIGGER autosaves_go_with_their_round AFTER DELETE ON rounds
            BEGIN DELETE FROM autosaves WHERE token = old.token; END""",
        """CREATE TRIGGER autosaves_go_with_their_token AFTER UPDATE OF token ON rounds
            BEGIN DELETE FROM autosaves WHERE token = old.token; END""",
    ):
        link.execute(statement)


STEPS = [_format_1, _format_2, _format_3]
FORMAT = len(STEPS)


def format_of(link: Connection) -> int:
    return int(link.execute("PRAGMA user_version").fetchone()[0])


def migrate(link: Connection, target: int = FORMAT) -> None:
    """Take the steps that are missing. The caller's transaction makes it all or nothing."""
    for number in range(format_of(link), target):
        STEPS[number](link)
        link.execute(f"PRAGMA user_version = {number + 1}")
