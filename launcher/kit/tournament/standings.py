"""Adds up the outcomes of a tournament, and ranks the bots."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from launcher.contract.model import Ranking
from launcher.contract.record import Result
from launcher.kit.tournament.matches import Entrant, Match, Outcome
from launcher.loading.catalog import Failure


class Standing(Struct):
    """One bot's row in the standings. `--json` prints these fields."""

    bot: str
    wins: int = 0
    draws: int = 0
    losses: int = 0
    mean_score: float | None = None
    faults: int = 0
    rank: int = 0  # equal bots have the same


class Standings:
    """The rows of all the bots. They are `alone` if the mode has a single seat."""

    def __init__(self, entrants: Sequence[Entrant], alone: bool) -> None:
        self.alone = alone
        self.ranking = Ranking()  # the game's own, once a round has been played
        self.faults: Counter[tuple[Entrant | None, Failure]] = Counter()  # None is the game
        self._rows = {entrant: Standing(entrant.label) for entrant in entrants}
        self._scores: dict[Entrant, list[float]] = {entrant: [] for entrant in entrants}
        self._forfeits: set[tuple[Entrant, Entrant]] = set()  # by loser and opponent
        self._forfeit_wins: Counter[tuple[Entrant, Entrant]] = Counter()  # by winner and loser
        self._has_finished_a_round: set[Entrant] = set()

    def add(self, match: Match, outcome: Outcome) -> None:
        """Count a round. One in which the game has failed counts for nobody."""
        self.ranking = outcome.ranking or self.ranking
        for culprit, failure in outcome.faults.items():
            self.faults[culprit, replace(failure, cause=failure.reason, stack=())] += 1
        if outcome.result:
            self._add_result(match, outcome.result)
        elif None not in outcome.faults:
            self._add_forfeit(match, outcome)

    def _add_forfeit(self, match: Match, outcome: Outcome) -> None:
        for entrant in set(match.seats):
            pairs = [(entrant, opponent) for opponent in set(match.seats) - {entrant}]
            if entrant in outcome.faults:
                self._rows[entrant].faults += 1
                self._rows[entrant].losses += 1
                self._forfeits.update(pairs)
            else:
                self._forfeit_wins.update(pairs)

    def _add_result(self, match: Match, result: Result) -> None:
        self._has_finished_a_round.update(match.seats)
        winners = {match.seats[seat] for seat in result.winners}
        for entrant in set(match.seats):
            row = self._rows[entrant]
            if winners == {entrant}:
                row.wins += 1
            elif len(winners) == 1 or (self.alone and result.over):
                row.losses += 1
            else:
                row.draws += 1
            if self._score_counts(result):
                seats = [seat for seat, taken_by in enumerate(match.seats) if taken_by == entrant]
                self._scores[entrant].append(fmean(result.scores[seat] for seat in seats))

    def _score_counts(self, result: Result) -> bool:
        """Whether a round's score enters the mean. To give up early is not to have a quick time."""
        if not self.alone:
            return True
        if self.ranking.wins_only:
            return bool(result.winners)
        return result.over or not self.ranking.lowest_wins

    def best_first(self) -> list[Standing]:
        """Give the rows in the order of the ranking."""
        rows = {entrant: self._final_row(entrant) for entrant in self._rows}
        merits = {entrant: self._merit(entrant, row) for entrant, row in rows.items()}
        for entrant, row in rows.items():
            row.rank = 1 + sum(merit < merits[entrant] for merit in merits.values())
        return sorted(rows.values(), key=lambda row: (row.rank, row.bot))

    def _final_row(self, entrant: Entrant) -> Standing:
        """Add the mean score, and the rounds that opponents have forfeited.

        Those are wins, unless this bot is faulty too: it has also forfeited against that opponent,
        or it has faults and has finished no round. Then both have lost.
        """
        mean = self._mean_score(entrant)
        row = replace(self._rows[entrant], mean_score=None if mean is None else round(mean, 2))
        always_fails = row.faults and entrant not in self._has_finished_a_round
        for opponent in self._rows:
            if always_fails or (entrant, opponent) in self._forfeits:
                row.losses += self._forfeit_wins[entrant, opponent]
            else:
                row.wins += self._forfeit_wins[entrant, opponent]
        return row

    @property
    def _forfeit_scores_zero(self) -> bool:
        """Whether 0 can stand for a failure. It cannot where it would be a good score."""
        return not (self.ranking.lowest_wins or self.ranking.wins_only)

    def _mean_score(self, entrant: Entrant) -> float | None:
        scores = self._scores[entrant]
        if not self._forfeit_scores_zero:
            return fmean(scores) if scores else None
        scores = scores + [0] * self._rows[entrant].faults
        return fmean(scores) if scores else 0.0

    def _merit(self, entrant: Entrant, row: Standing) -> tuple[int, bool, float, int]:
        """Give what ranks a bot, the best being lowest: points, then mean score, then faults."""
        mean = row.mean_score
        if not self.alone:
            points = 2 * row.wins + row.draws
        elif self._forfeit_scores_zero:
            points = 0  # the mean score decides
        else:
            points = len(self._scores[entrant])  # the rounds that count
        score = mean or 0
        best_is_lowest = score if self.ranking.lowest_wins else -score
        return -points, mean is None, best_is_lowest, row.faults
