"""Adds outcomes up, and ranks the bots."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from msgspec import Struct
from msgspec.structs import replace

from launcher.contract.ranking import Ranking
from launcher.kit.tournament.matches import Entrant, Match, Outcome
from launcher.loading.catalog import Failure


class Standing(Struct):
    bot: str
    wins: int = 0
    draws: int = 0
    losses: int = 0
    mean_score: float | None = None
    faults: int = 0


class Standings:
    def __init__(self, entrants: Sequence[Entrant], alone: bool) -> None:
        self.alone, self.ranking = alone, Ranking()
        self.faults: Counter[tuple[Entrant | None, Failure]] = Counter()  # None: the game's
        self._rows = {one: Standing(one.label) for one in entrants}
        self._scores: dict[Entrant, list[float]] = {one: [] for one in entrants}

    def add(self, match: Match, outcome: Outcome) -> None:
        """A round in which the game has failed counts for nobody."""
        self.ranking = outcome.ranking or self.ranking
        self.faults.update((who, replace(one, stack=())) for who, one in outcome.faults.items())
        if None in outcome.faults:
            return
        sides = set(match.seats)
        winners = {match.seats[seat] for seat in outcome.winners}
        winners = sides.difference(outcome.faults) if outcome.faults else winners
        for one in sides:
            row = self._rows[one]
            row.faults += one in outcome.faults
            if winners == {one}:
                row.wins += 1
            elif outcome.faults or len(winners) == 1 or (self.alone and outcome.over):
                row.losses += 1
            else:
                row.draws += 1
            if self._has_score(outcome):
                own = [outcome.scores[n] for n, other in enumerate(match.seats) if other == one]
                self._scores[one].append(fmean(own))

    def _has_score(self, outcome: Outcome) -> bool:
        """Giving up early is no quick time."""
        if outcome.faults or not self.alone:
            return not outcome.faults
        if self.ranking.wins_only:
            return bool(outcome.winners)
        return outcome.over or not self.ranking.lowest_wins

    def best_first(self) -> list[Standing]:
        ranking, places = self.ranking, []
        is_strict = ranking.lowest_wins or ranking.wins_only  # 0 cannot stand for a failure
        for one, row in self._rows.items():
            scores = self._scores[one] + ([] if is_strict else [0] * row.faults)
            mean = fmean(scores) if scores else None if is_strict else 0.0
            merit = (mean or 0) * (-1 if ranking.lowest_wins else 1)
            points = (len(scores) * is_strict) if self.alone else 2 * row.wins + row.draws
            row.mean_score = None if mean is None else round(mean, 2)
            places.append(((-points, mean is None, -merit, row.faults, row.bot), row))
        return [row for _place, row in sorted(places, key=lambda place: place[0])]
