"""The one door to finished and saved rounds, whether they are stored or still waiting to be."""

import zlib
from collections.abc import Callable

import msgspec

from launcher.contract.errors import UserError
from launcher.contract.player import name_key
from launcher.contract.record import Record
from launcher.contract.translation import _
from launcher.storage.history.boards import SEATS, Board, Variant, move_table
from launcher.storage.history.database import Database
from launcher.storage.history.matches import Sitting, Tally, sittings, tallies
from launcher.storage.history.outbox import Outbox
from launcher.storage.history.record_file import decode_record
from launcher.storage.history.renaming import HEIRS, ROUNDS_OF
from launcher.storage.history.rows import Entry, Placing, Snapshot, with_ranks

ENTRIES = """SELECT rounds.id, players.name, score, date, won, standing IS NOT NULL, token
    FROM rounds JOIN players ON players.key = rounds.player"""
Work = Callable[[], None]


class History:
    def __init__(self, database: Database) -> None:
        self._database, self._outbox = database, Outbox(database)
        # A front end that has threads may put its own here, so that no autosave holds up a frame.
        self.run_aside: Callable[[Work], object] = lambda work: work()

    # Writing

    def save(self, snapshot: Snapshot) -> int | None:
        """The round's number, or None if it could not be stored yet."""
        self._outbox.add(snapshot)
        self._outbox.write()
        if snapshot.token in self._outbox.waiting:
            return None
        if snapshot.record.result.over:
            self._database.back_up(if_cheap=True)
        return self._number_of(snapshot.token)

    def autosave(self, snapshot: Snapshot) -> None:
        self._outbox.add(snapshot)
        self.run_aside(self._outbox.write)

    def discard(self, *tokens: str) -> None:
        """Saved rounds."""
        self._outbox.discard(*tokens)

    def delete_score(self, entry: Entry) -> None:
        query = "DELETE FROM rounds WHERE id = :id AND over"
        if not self._database.write_for_good({"id": entry.id}, query):
            raise not_changed()

    def move_table(self, board: Board, variant: Variant) -> None:
        """Give a table other rules, such as those of a level that has been renamed."""
        self._database.write(lambda link: move_table(link, board, variant))

    def flush(self) -> int:
        """Try again whatever waits. Gives how many rounds still do."""
        self._outbox.write()
        return len(self._outbox.waiting)

    @property
    def failing(self) -> bool:
        return self._outbox.failing

    def why_failing(self) -> str:
        return "".join(self._database.notices.all()[-1:])

    # Saved rounds

    def saved(self, game: str, player: str) -> list[Entry]:
        """The unfinished rounds that a player has begun or has a seat in, the latest first."""
        waiting = list(self._outbox.waiting.values())
        outdated = self._outbox.discarded.union(*((one.token, one.replaces) for one in waiting))
        query = f"""{ENTRIES} WHERE rounds.id IN (
                SELECT id FROM rounds WHERE player = ?1 AND over = 0
                UNION SELECT round FROM seats WHERE (kind, who, outcome) = ('player', ?1, ''))
            AND (SELECT game FROM boards WHERE id = board) = ?2"""
        stored = self._database.read(Entry, query, name_key(player), game)
        entries = [entry for entry in stored if entry.token not in outdated]
        for one in waiting:
            record = one.record
            whose = record.game.name, name_key(record.player)
            if whose == (game, name_key(player)) and not record.result.over:
                score = record.result.score
                entries.append(Entry(0, record.player, score, one.date, False, False, one.token))
        return sorted(entries, key=lambda entry: entry.date, reverse=True)

    def saved_record(self, entry: Entry) -> Record:
        waiting = self._outbox.waiting.get(entry.token)
        return waiting.record if waiting else self.record(entry.id or self._number_of(entry.token))

    def saved_board(self, entry: Entry) -> Board | None:
        if waiting := self._outbox.waiting.get(entry.token):
            return Board.of(waiting.record.game, waiting.ranking, waiting.variant)
        return self.board_of(entry.id or self._number_of(entry.token))

    def _number_of(self, token: str) -> int:
        """0 if no round has this token."""
        rows = self._database.read(tuple[int], "SELECT id FROM rounds WHERE token = ?", token)
        return rows[0][0] if rows else 0

    # Stored rounds, by their number

    def record(self, number: int) -> Record:
        """Under its players' names of today."""
        query = "SELECT record, name FROM rounds JOIN players ON key = player WHERE id = ?"
        rows = self._database.read(tuple[bytes, str], query, number) if number < 2**63 else []
        if not rows:
            raise UserError(_("There is no round {number}.").format(number=number))
        try:
            text = zlib.decompress(rows[0][0])
        except zlib.error:
            if self._database.mend_records():
                return self.record(number)
            raise UserError(_("Round {number} is damaged.").format(number=number)) from None
        record = decode_record(text, _("Round {number}").format(number=number))
        seats = tuple(one.occupant for one in self.sittings(number)) if record.seats else ()
        seats = seats if len(seats) == len(record.seats) else record.seats
        return msgspec.structs.replace(record, player=rows[0][1], seats=seats)

    def finished(self, number: int) -> Entry | None:
        query = f"{ENTRIES} WHERE rounds.id = ? AND over = 1"
        return next(iter(self._database.read(Entry, query, number)), None)

    def count_rounds(self, player: str) -> int:
        """Those that a player has begun or has a seat in."""
        query = f"SELECT count(*) FROM ({ROUNDS_OF})"
        return sum(count for (count,) in self._database.read(tuple[int], query, name_key(player)))

    def count_own_rounds(self, player: str) -> int:
        """Those that no other player has a share in, and that go when this one is removed."""
        query = f"SELECT count(*) FROM rounds WHERE player = ?1 AND NOT EXISTS ({HEIRS})"
        return sum(count for (count,) in self._database.read(tuple[int], query, name_key(player)))

    def boards(self, game: str | None = None) -> list[Board]:
        """The tables that hold a finished round, the oldest first."""
        query = """SELECT * FROM boards WHERE game = coalesce(?, game)
            AND EXISTS (SELECT 1 FROM rounds WHERE board = boards.id AND over = 1)
            ORDER BY id"""
        boards = self._database.read(Board, query, game)
        return [board for board in boards if SEATS not in board.variant().rules]

    def board_of(self, number: int) -> Board | None:
        query = "SELECT boards.* FROM boards JOIN rounds ON boards.id = board WHERE rounds.id = ?"
        return next(iter(self._database.read(Board, query, number)), None)

    def count(self, board: int) -> int:
        query = "SELECT count(*) FROM rounds WHERE board = ? AND over = 1"
        return sum(count for (count,) in self._database.read(tuple[int], query, board))

    def top(self, board: int, count: int = 10, skip: int = 0) -> list[Entry]:
        """The best first, and of equals the earliest; then those that the ranking leaves out."""
        query = f"""{ENTRIES} WHERE board = ? AND over = 1
            ORDER BY standing IS NULL, standing, rounds.id LIMIT ? OFFSET ?"""
        entries = self._database.read(Entry, query, board, count, skip)
        first = self.placing(entries[0].id) if entries and skip else None
        return with_ranks(entries, skip, first.rank if first else 1)

    def best(self, board: int, player: str) -> Entry | None:
        query = f"""{ENTRIES} WHERE player = ? AND over = 1 AND board = ? AND standing IS NOT NULL
            ORDER BY standing, rounds.id LIMIT 1"""
        return next(iter(self._database.read(Entry, query, name_key(player), board)), None)

    def best_of_each(self, board: int) -> list[Entry]:
        """Each player's best round, the best first."""
        query = f"""{ENTRIES} WHERE rounds.id IN (SELECT (SELECT id FROM rounds
            WHERE player = key AND over = 1 AND board = ? AND standing IS NOT NULL
            ORDER BY standing, id LIMIT 1) FROM players) ORDER BY standing, rounds.id"""
        return with_ranks(self._database.read(Entry, query, board))

    def count_wins(self, board: int, player: str) -> int:
        query = "SELECT count(*) FROM rounds WHERE player = ? AND over = 1 AND board = ? AND won"
        rows = self._database.read(tuple[int], query, name_key(player), board)
        return sum(count for (count,) in rows)

    def placing(self, number: int) -> Placing | None:
        rivals = """SELECT count(*) FROM rounds AS rival
            WHERE rival.board = mine.board AND rival.over = 1 AND rival.standing IS NOT NULL"""
        better = f"{rivals} AND rival.standing < mine.standing"
        unbeaten = f"{rivals} AND (rival.standing, rival.id) < (mine.standing, mine.id)"
        query = f"""SELECT 1 + ({better}), ({rivals}),
            NOT ({unbeaten} AND rival.player = mine.player), NOT ({unbeaten})
            FROM rounds AS mine WHERE id = ? AND standing IS NOT NULL"""
        return next(iter(self._database.read(Placing, query, number)), None)

    # Rounds that have seats

    def matches(self, game: str) -> list[Entry]:
        """The finished ones, the latest first."""
        query = f"""{ENTRIES} WHERE rounds.id IN (SELECT round FROM seats WHERE outcome != '')
            AND (SELECT game FROM boards WHERE id = board) = ? ORDER BY date DESC"""
        return self._database.read(Entry, query, game)

    def games_with_matches(self) -> list[str]:
        query = """SELECT DISTINCT game FROM seats JOIN rounds ON rounds.id = round
            JOIN boards ON boards.id = board WHERE over ORDER BY game"""
        return [game for (game,) in self._database.read(tuple[str], query)]

    def sittings(self, number: int) -> list[Sitting]:
        return sittings(self._database, number)

    def tallies(self, game: str) -> list[Tally]:
        return tallies(self._database, game)

    # Repairs

    def unseen_repairs(self) -> list[str]:
        """What was done about damage, in words, until `forget_repairs`."""
        message = _(
            "The scores file was damaged. Rounds kept: {kept}, of which {restored} came from the "
            "backup. The damaged file is kept as {file}."
        )
        rows = self._database.read(tuple[str, int, int], "SELECT * FROM repairs")
        return [
            message.format(kept=kept, restored=restored, file=self._database.path.parent / file)
            for file, kept, restored in rows
        ]

    def forget_repairs(self) -> None:
        self._database.write(lambda link: link.execute("DELETE FROM repairs").rowcount)


def not_changed() -> UserError:
    return UserError(_("Nothing was changed, since the scores file cannot be written."))
