"""One round of the way "Together": the visitors in its seats, and its result in words and CSV."""

from pathlib import Path

from launcher.contract.seat import Seat
from launcher.contract.translation import labelled
from launcher.host.live import LiveRound, ranking_of
from launcher.host.match_list import named_or_counted
from launcher.host.sharing import dated_stem, write_new_file
from launcher.kit.spreadsheet import Figure, as_csv
from launcher.room.table import Table, Visitor
from launcher.room.translation import _, ngettext
from launcher.ui.screens.round.outcome import Winners, rank_text, ranks_of


class Match:
    """One round, with the visitors in its seats and, once it is over, its result."""

    def __init__(self, live: LiveRound, table: Table, visitors: dict[Seat, Visitor]) -> None:
        self.live, self.table, self.round, self.visitors = live, table, live.round, visitors
        self.is_over = False
        self.winners: Winners | None = None  # none, if it has failed or was given up
        self.verdict = ""
        self.summary = ""  # the verdict and all the scores, on one line
        self.results: dict[Seat, list[str]] = {}  # each seat's score and rank, in words
        self._rows: list[list[object]] = []  # the same and the game's figures, for a spreadsheet

    def vacant_seats(self) -> list[Seat]:
        """List the seats whose visitor has left, and that no bot plays."""
        away = [seat for seat, visitor in self.visitors.items() if not visitor.is_present]
        return [seat for seat in away if not self.table.bots.plays(seat)]

    def seat_of(self, visitor: Visitor) -> Seat | None:
        return next((seat for seat, who in self.visitors.items() if who is visitor), None)

    def read_result(self) -> None:
        """Take the result from the finished round. This runs the game's code."""
        round, ranking, ranks = self.round, ranking_of(self.round), ranks_of(self.round)
        has_several = len(round.seats) > 1
        self.verdict = _("Draw") if has_several else _("Game over")
        if names := [seat.name for seat in round.winners]:
            words = ngettext("{names} wins!", "{names} win!", len(names))
            self.verdict = words.format(names=named_or_counted(names))
        self._rows, scores = [[_("Rank"), _("Player"), _("Score")]], []
        for seat, rank in ranks.items():
            score = seat.score if has_several else round.score
            shown = ranking.format(score)
            self.results[seat] = [labelled(_("Score"), shown), rank_text(rank, len(ranks))]
            self._rows.append([rank, seat.name, score])
            scores.append(f"{seat.name} {shown}")
        self.summary = f"{self.verdict} ({' – '.join(scores)})"
        if stats := round.stats():
            self._rows.append([])
            self._rows.extend(["", label, Figure(value)] for label, value in stats.items())

    def write_result(self, folder: Path, title: str) -> str:
        """Write the result to a new CSV file. Gives what to tell the host, or raises UserError."""
        return write_new_file(folder.absolute(), dated_stem(title), ".csv", as_csv(self._rows))
