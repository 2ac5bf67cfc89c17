"""The one door to finished and saved rounds, whether they are stored or still waiting to be."""

import zlib
from collections.abc import Callable
from sqlite3 import Connection

from msgspec.structs import replace

from launcher.contract.errors import UserError
from launcher.contract.game import Game
from launcher.contract.model import Ranking
from launcher.contract.player import name_key
from launcher.contract.record import Record
from launcher.contract.translation import _
from launcher.storage.history.autosaves import (
    LATEST_DATE,
    LATEST_SCORE,
    read_autosaves,
    with_autosaves,
)
from launcher.storage.history.database import Database
from launcher.storage.history.record_file import decode_record
from launcher.storage.history.renaming import HEIRS, ROUNDS_OF
from launcher.storage.history.rows import (
    NAMED_SEATS,
    Placing,
    RoundEntry,
    SeatRow,
    Tally,
    with_ranks,
)
from launcher.storage.history.salvage import is_garbled
from launcher.storage.history.saving import Outbox, Snapshot
from launcher.storage.history.score_tables import ScoreTable, TableKey, move_table

ENTRIES = f"""SELECT rounds.id, players.name, {LATEST_SCORE}, {LATEST_DATE},
    won, standing IS NOT NULL, token
    FROM rounds JOIN players ON players.key = rounds.player"""
LARGEST_NUMBER = 2**63 - 1  # that SQLite can hold
Work = Callable[[], None]


class History:
    """Stores rounds, and answers questions about them. A round's number is its id."""

    def __init__(self, database: Database) -> None:
        self._database, self._outbox = database, Outbox(database)
        # A front end that has threads may put its own here, so that no autosave holds up a frame.
        self.run_aside: Callable[[Work], object] = lambda work: work()

    # Writing

    def save(self, snapshot: Snapshot) -> int | None:
        """Store a round now. Gives its number, or None if it could not be stored yet."""
        self._outbox.add(snapshot)
        self._outbox.write()
        if snapshot.token in self._outbox.waiting:
            return None
        if snapshot.record.result.over:
            self._database.back_up(if_cheap=True)
        return self._number_of(snapshot.token)

    def autosave(self, snapshot: Snapshot) -> None:
        """Store a round without waiting for the disk, if the front end has threads."""
        self._outbox.add(snapshot)
        self.run_aside(self._outbox.write)

    def discard(self, *tokens: str) -> None:
        """Delete the saved rounds that have these tokens."""
        self._outbox.discard(*tokens)

    def delete_score(self, entry: RoundEntry) -> None:
        query = "DELETE FROM rounds WHERE id = ? AND over"
        if self._database.write(lambda link: link.execute(query, (entry.id,))) is None:
            raise not_changed()
        self._database.back_up()  # at once, or a repair would bring the score back

    def move_table(self, table: ScoreTable, key: TableKey) -> None:
        """Give a table other rules, such as those of a level that has been renamed."""
        self._database.write(lambda link: move_table(link, table, key))

    def flush(self) -> int:
        """Try again to write whatever waits. Gives how many rounds still do."""
        self._outbox.write()
        return len(self._outbox.waiting)

    @property
    def failing(self) -> bool:
        return self._outbox.failing

    def why_failing(self) -> str:
        notices = self._database.notices.all()
        return notices[-1] if notices else ""

    # Saved rounds

    def saved(self, game: str, player: str) -> list[RoundEntry]:
        """List the unfinished rounds that a player has begun or has a seat in, the latest first."""
        waiting = list(self._outbox.waiting.values())
        outdated = self._outbox.discarded.copy()
        for snapshot in waiting:
            outdated |= {snapshot.token, snapshot.replaces}
        query = f"""{ENTRIES} WHERE rounds.id IN (
                SELECT id FROM rounds WHERE player = ?1 AND over = 0
                UNION SELECT round FROM seats WHERE (kind, who, outcome) = ('player', ?1, ''))
            AND (SELECT game FROM boards WHERE id = board) = ?2"""
        stored = self._database.read(RoundEntry, query, name_key(player), game)
        entries = [entry for entry in stored if entry.token not in outdated]
        for snapshot in waiting:
            record = snapshot.record
            is_theirs = record.game.name == game and name_key(record.player) == name_key(player)
            if is_theirs and not record.result.over:
                entries.append(_waiting_entry(snapshot))
        return sorted(entries, key=lambda entry: entry.date, reverse=True)

    def saved_record(self, entry: RoundEntry) -> Record:
        if waiting := self._outbox.waiting.get(entry.token):
            return waiting.whole_record()
        return self.record(entry.id or self._number_of(entry.token))

    def saved_table(self, entry: RoundEntry) -> ScoreTable | None:
        """Give the score table that a saved round will end in."""
        if waiting := self._outbox.waiting.get(entry.token):
            return ScoreTable.of(waiting.record.game, waiting.ranking, waiting.table_key)
        return self.table_of(entry.id or self._number_of(entry.token))

    def _number_of(self, token: str) -> int:
        """Give the number of the round that has this token, or 0 if none has."""
        return self._read_integer("SELECT id FROM rounds WHERE token = ?", token)

    # Stored rounds, by their number

    def record(self, number: int) -> Record:
        """Read a round's record, with its autosaves and under its players' names of today."""
        player, data, autosaves = self._read_round(number)
        if is_garbled(data):
            if self._database.mend_records():
                return self.record(number)
            raise UserError(_("Round {number} is damaged.").format(number=number))
        record = decode_record(zlib.decompress(data), _("Round {number}").format(number=number))
        record, is_whole = with_autosaves(record, autosaves)
        if not is_whole:
            if self._database.mend_records():
                return self.record(number)
            message = _("Saved round {number} is damaged: it goes on from an earlier moment.")
            self._database.notices.add(message.format(number=number))
        if record.is_match:
            occupants = tuple(seat.occupant for seat in self.seats_of(number))
            if len(occupants) == len(record.seats):  # else a repair has lost some of the rows
                record = replace(record, seats=occupants)
        return replace(record, player=player)

    def _read_round(self, number: int) -> tuple[str, bytes, list[bytes]]:
        """Read a round's player, record and autosaves at once: another launcher may be writing."""

        def read(link: Connection) -> tuple[str, bytes, list[bytes]] | None:
            query = "SELECT name, record FROM rounds JOIN players ON key = player WHERE id = ?"
            row = link.execute(query, (number,)).fetchone()
            return (str(row[0]), row[1], read_autosaves(link, number)) if row else None

        found = self._database.look_up(read) if number <= LARGEST_NUMBER else None
        if found is None:
            raise UserError(_("There is no round {number}.").format(number=number))
        return found

    def finished(self, number: int) -> RoundEntry | None:
        query = f"{ENTRIES} WHERE rounds.id = ? AND over = 1"
        return self._database.read_first(RoundEntry, query, number)

    def count_rounds(self, player: str) -> int:
        """Count the rounds that a player has begun or has a seat in."""
        return self._read_integer(f"SELECT count(*) FROM ({ROUNDS_OF})", name_key(player))

    def count_own_rounds(self, player: str) -> int:
        """Count the rounds that no other player has a share in, and that a removal deletes."""
        query = f"SELECT count(*) FROM rounds WHERE player = ?1 AND NOT EXISTS ({HEIRS})"
        return self._read_integer(query, name_key(player))

    def _read_integer(self, query: str, *values: object) -> int:
        """Give the answer to a query for one number, or 0 if it has none."""
        row = self._database.read_first(tuple[int], query, *values)
        return row[0] if row else 0

    # Score tables

    def tables(self, game: str | None = None) -> list[ScoreTable]:
        """List the score tables that hold a finished round, the oldest first."""
        query = """SELECT * FROM boards WHERE game = coalesce(?, game)
            AND EXISTS (SELECT 1 FROM rounds WHERE board = boards.id AND over = 1)
            ORDER BY id"""
        tables = self._database.read(ScoreTable, query, game)
        return [table for table in tables if not table.key.is_match]

    def tables_ranked_by(self, game: Game, ranking: Ranking) -> list[ScoreTable]:
        """List the tables of a game's present rules whose scores can be compared with these."""
        tables = self.tables(game.name)
        return [
            table for table in tables if table.version == game.version and table.ranks_by(ranking)
        ]

    def table_of(self, number: int) -> ScoreTable | None:
        query = "SELECT boards.* FROM boards JOIN rounds ON boards.id = board WHERE rounds.id = ?"
        return self._database.read_first(ScoreTable, query, number)

    def count(self, table_id: int) -> int:
        """Count the finished rounds of a table."""
        query = "SELECT count(*) FROM rounds WHERE board = ? AND over = 1"
        return self._read_integer(query, table_id)

    def top(self, table_id: int, count: int = 10, skip: int = 0) -> list[RoundEntry]:
        """List a table's rounds, the best first and of equals the earliest; then the unranked."""
        query = f"""{ENTRIES} WHERE board = ? AND over = 1
            ORDER BY standing IS NULL, standing, rounds.id LIMIT ? OFFSET ?"""
        entries = self._database.read(RoundEntry, query, table_id, count, skip)
        first = self.placing(entries[0].id) if entries and skip else None
        return with_ranks(entries, skip, first.rank if first else 1)

    def best(self, table_id: int, player: str) -> RoundEntry | None:
        query = f"""{ENTRIES} WHERE player = ? AND over = 1 AND board = ? AND standing IS NOT NULL
            ORDER BY standing, rounds.id LIMIT 1"""
        return self._database.read_first(RoundEntry, query, name_key(player), table_id)

    def best_of_each(self, table_id: int) -> list[RoundEntry]:
        """List each player's best round, the best first."""
        query = f"""{ENTRIES} WHERE rounds.id IN (SELECT (SELECT id FROM rounds
            WHERE player = key AND over = 1 AND board = ? AND standing IS NOT NULL
            ORDER BY standing, id LIMIT 1) FROM players) ORDER BY standing, rounds.id"""
        return with_ranks(self._database.read(RoundEntry, query, table_id))

    def winning_scores(self, table_id: int, player: str) -> list[int]:
        query = "SELECT score FROM rounds WHERE player = ? AND over = 1 AND board = ? AND won"
        rows = self._database.read(tuple[int], query, name_key(player), table_id)
        return [score for (score,) in rows]

    def has_played(self, game: str, player: str) -> bool:
        """Whether a player has any round of a game, finished or not."""
        query = """SELECT EXISTS (SELECT 1 FROM rounds JOIN boards ON boards.id = board
            WHERE player = ? AND game = ?)"""
        return bool(self._read_integer(query, name_key(player), game))

    def placing(self, number: int) -> Placing | None:
        """Say where a round stands in its table. Gives None if it has no rank."""
        rivals = """SELECT count(*) FROM rounds AS rival
            WHERE rival.board = mine.board AND rival.over = 1 AND rival.standing IS NOT NULL"""
        better = f"{rivals} AND rival.standing < mine.standing"
        unbeaten = f"{rivals} AND (rival.standing, rival.id) < (mine.standing, mine.id)"
        query = f"""SELECT 1 + ({better}), ({rivals}),
            NOT ({unbeaten} AND rival.player = mine.player), NOT ({unbeaten})
            FROM rounds AS mine WHERE id = ? AND standing IS NOT NULL"""
        return self._database.read_first(Placing, query, number)

    # Matches

    def matches(self, game: str) -> list[RoundEntry]:
        """List a game's finished matches, the latest first."""
        query = f"""{ENTRIES} WHERE rounds.id IN (SELECT round FROM seats WHERE outcome != '')
            AND (SELECT game FROM boards WHERE id = board) = ? ORDER BY rounds.date DESC"""
        return self._database.read(RoundEntry, query, game)

    def games_with_matches(self) -> list[str]:
        query = """SELECT DISTINCT game FROM seats JOIN rounds ON rounds.id = round
            JOIN boards ON boards.id = board WHERE over ORDER BY game"""
        return [game for (game,) in self._database.read(tuple[str], query)]

    def seats_of(self, number: int) -> list[SeatRow]:
        """List the seats of a match. Any other round has none stored."""
        query = f"""SELECT kind, name, score, outcome FROM ({NAMED_SEATS})
            WHERE round = ? ORDER BY number"""
        return self._database.read(SeatRow, query, number)

    def tallies(self, game: str) -> list[Tally]:
        """Count each player's wins, draws and losses against each opponent.

        A match counts once for each opponent, however many seats that opponent has. Several
        guests, or copies of one bot, have won if any of them has. Two who both lose to a third
        have nothing to count between them.
        """
        meetings = f"""SELECT me.who, me.name, other.kind,
                CASE other.kind WHEN 'guest' THEN '' ELSE other.name END AS opponent,
                me.outcome = 'win' AS i_won, max(other.outcome = 'win') AS they_won,
                me.outcome = 'draw' AS nobody_won
            FROM ({NAMED_SEATS}) AS me JOIN ({NAMED_SEATS}) AS other USING (round)
            JOIN rounds ON rounds.id = round JOIN boards ON boards.id = board
            WHERE game = ? AND over AND me.kind = 'player' AND me.number != other.number
            GROUP BY round, me.who, other.kind, opponent"""
        query = f"""SELECT name, kind, opponent,
                sum(i_won AND NOT they_won), sum(i_won = they_won), sum(they_won AND NOT i_won)
            FROM ({meetings}) WHERE i_won OR they_won OR nobody_won
            GROUP BY who, kind, opponent ORDER BY who, kind DESC, opponent"""
        return self._database.read(Tally, query, game)

    # Repairs

    def unseen_repairs(self) -> list[str]:
        """Say in words what was done about damage, until `forget_repairs` is called."""
        message = _(
            "The scores file was damaged. Rounds kept: {kept}, of which {restored} came from the "
            "backup. The damaged file is kept as {file}."
        )
        rows = self._database.read(tuple[str, int, int], "SELECT * FROM repairs")
        if not rows:
            return []
        saves = self._database.read(tuple[int], "SELECT id FROM rounds WHERE NOT over")
        if saves:
            # Nothing shows whether a round's last autosaves are lost.
            message += " " + _("A saved round may go on from an earlier moment.")
        return [
            message.format(kept=kept, restored=restored, file=self._database.path.parent / file)
            for file, kept, restored in rows
        ]

    def forget_repairs(self) -> None:
        self._database.write(lambda link: link.execute("DELETE FROM repairs").rowcount)


def _waiting_entry(snapshot: Snapshot) -> RoundEntry:
    """Make the entry of a save that is not stored yet, and so has no number."""
    player, score = snapshot.record.player, snapshot.record.result.score
    return RoundEntry(
        0, player, score, snapshot.date, won=False, ranked=False, token=snapshot.token
    )


def not_changed() -> UserError:
    return UserError(_("Nothing was changed, since the scores file cannot be written."))
