"""A contest's results on disk: its challenge, a record of each round, and a table of them all."""

import itertools
import threading
import time
from codecs import BOM_UTF8
from collections import deque
from collections.abc import Callable
from pathlib import Path

from msgspec import Struct

from launcher.contract.files import replace_file
from launcher.contract.model import Ranking
from launcher.contract.record import Challenge, Record
from launcher.host.challenges import encoded
from launcher.host.sharing import dated_stem, file_stem
from launcher.host.terminal import complain
from launcher.kit.results import TABLE_STEM, has_rank, shared_ranks
from launcher.kit.spreadsheet import Figure, as_csv
from launcher.room.translation import _

CHALLENGE_FILE, ROUNDS_FOLDER = "challenge.json", "rounds"
RETRY_SECONDS = 1.0


class Attempt(Struct, frozen=True):
    """A round that has ended."""

    record: Record
    number: int  # among its player's attempts, from 1
    ranking: Ranking
    stats: dict[str, str]


class Row(Struct, frozen=True, gc=False):
    """All that is kept in memory of a round that is on disk."""

    player: str
    score: int | None  # None if it has no rank
    line: bytes  # of the table, less its first cell, which is the rank


class ResultsTable:
    """A row for each round, with its figures. Each player's best comes first, with its rank."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self._labels: dict[str, None] = {}  # of the figures, in the order in which they came
        self._ranking = Ranking()

    def add(self, attempt: Attempt, file: str) -> None:
        record, self._ranking = attempt.record, attempt.ranking
        self._labels |= dict.fromkeys(attempt.stats)
        result = record.result
        score = result.score if has_rank(result, attempt.ranking) else None
        outcome = _("Won") if result.won else _("Ended") if result.over else _("Stopped")
        # The time of a lost race would look like a good score.
        shown = score if attempt.ranking.lowest_wins else result.score
        figures = [Figure(attempt.stats.get(label, "")) for label in self._labels]
        line = as_csv([["", record.player, shown, file, attempt.number, outcome, *figures]])
        self.rows.append(Row(record.player, score, line.removeprefix(BOM_UTF8)))

    def encoded(self) -> bytes:
        sign = 1 if self._ranking.lowest_wins else -1
        bests: dict[str, Row] = {}
        for row in sorted(self.rows, key=lambda row: sign * (row.score or 0)):
            if row.score is not None:
                bests.setdefault(row.player, row)
        ranks = shared_ranks([row.score for row in bests.values()])
        header = [_("Rank"), _("Player"), _("Score"), _("File"), _("Attempt"), _("Outcome")]
        lines = [as_csv([[*header, *self._labels]])]
        lines += [b"%d" % rank + row.line for rank, row in zip(ranks, bests.values(), strict=True)]
        lines += [row.line for row in self.rows if bests.get(row.player) is not row]
        return b"".join(lines)


class ResultsFolder:
    """A new folder, which a thread fills so that no round waits for the disk.

    What the disk refuses stays in memory, and is tried again until the program ends.
    """

    def __init__(
        self, parent: Path, challenge: Challenge, tell: Callable[[list[str]], object]
    ) -> None:
        """`tell` gets the problems whenever they change. The thread calls it."""
        self._challenge, self._tell = challenge, tell
        self._name = dated_stem(challenge.title)
        self.path = parent.absolute() / self._name
        self.problem = ""
        self._is_made = False
        self._unsaved: deque[Attempt] = deque()
        self._table, self._table_on_disk = ResultsTable(), b""
        self._lock = threading.Lock()  # of the next two
        self._has_news = False
        self._thread: threading.Thread | None = None
        if not self._try_writing():  # at once, so that the host learns its name, or the trouble
            self._write_soon()

    def add(self, attempt: Attempt) -> None:
        self._unsaved.append(attempt)
        self._write_soon()

    def wait(self, seconds: float) -> None:
        """Wait until all is written, but no longer than this."""
        if thread := self._thread:
            thread.join(seconds)

    def _write_soon(self) -> None:
        with self._lock:
            self._has_news = True
            if self._thread is None:
                self._thread = threading.Thread(target=self._keep_writing, daemon=False)
                self._thread.start()

    def _keep_writing(self) -> None:
        """Write until there is no news. Python waits for this before it exits."""
        while self._take_news():
            while not self._try_writing():
                if not threading.main_thread().is_alive():
                    self._say_what_is_lost()
                    return
                time.sleep(RETRY_SECONDS)

    def _say_what_is_lost(self) -> None:
        complain(self.problem)
        if count := len(self._unsaved):
            complain(_("Results that could not be saved: {count}.").format(count=count))

    def _take_news(self) -> bool:
        with self._lock:
            has_news, self._has_news = self._has_news, False
            if not has_news:
                self._thread = None
            return has_news

    def _try_writing(self) -> bool:
        problem, message = "", _("The results cannot be written in {folder}: {reason}.")
        try:
            self._make_folder()
            self._write_rounds()
            message = _("The table cannot be written in {folder}: {reason}. Is it open elsewhere?")
            self._write_table()
        except OSError as error:
            problem = message.format(folder=self.path, reason=error.strerror)
        if problem != self.problem:
            self.problem = problem
            advice = _("Borne tries again for as long as it runs.")
            self._tell([f"{problem} {advice}"] if problem else [])
        return not problem

    def _make_folder(self) -> None:
        """Make a folder that nobody has had before, or make it again if it has been deleted."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        numbers = itertools.count(2)
        while not self._is_made:
            try:
                self.path.mkdir()
                self._is_made = True
            except FileExistsError:
                self.path = self.path.with_name(f"{self._name} ({next(numbers)})")
        (self.path / ROUNDS_FOLDER).mkdir(parents=True, exist_ok=True)
        if not (self.path / CHALLENGE_FILE).exists():
            replace_file(self.path / CHALLENGE_FILE, encoded(self._challenge))

    def _write_rounds(self) -> None:
        while self._unsaved:
            attempt, number = self._unsaved[0], len(self._table.rows) + 1
            file = f"{ROUNDS_FOLDER}/{number:03} {file_stem(attempt.record.player)}.json"
            replace_file(self.path / file, attempt.record.encoded())
            self._table.add(self._unsaved.popleft(), file)

    def _write_table(self) -> None:
        """Write the table. If the teacher has changed it, leave theirs and take another name."""
        if not self._table.rows:
            return
        for number in itertools.count(1):
            file = self.path / (f"{TABLE_STEM}-{number}.csv" if number > 1 else f"{TABLE_STEM}.csv")
            if not file.exists() or file.read_bytes() == self._table_on_disk:
                break
        data = self._table.encoded()
        replace_file(file, data)
        self._table_on_disk = data
