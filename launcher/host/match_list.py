"""A game's finished matches and its tallies, in words."""

from launcher.contract.player import short_name
from launcher.contract.record import Occupant
from launcher.contract.translation import _
from launcher.host.table_titles import table_title
from launcher.loading.catalog import Catalog
from launcher.rounds.spec import display_name
from launcher.storage.history.history import History
from launcher.storage.history.rows import RoundEntry

MOST_NAMED = 4  # of a match's seats, in one line


def named_or_counted(names: list[str]) -> str:
    """Give "Zoé, Léo" or, for more names than a line holds, "12 players"."""
    if len(names) > MOST_NAMED:
        return _("{count} players").format(count=len(names))
    return ", ".join(names)


class MatchList:
    """What the screen of matches and `borne scores` list for one game."""

    def __init__(self, catalog: Catalog, history: History, game: str) -> None:
        self._catalog, self.history, self.game = catalog, history, game
        self.refresh()

    def refresh(self) -> None:
        self.entries = self.history.matches(self.game)
        self.tallies = self.history.tallies(self.game)

    def name(self, occupant: Occupant) -> str:
        return display_name(occupant, self._catalog.bots_of(self.game).get(occupant.name))

    def rules(self, entry: RoundEntry) -> str:
        """Say under which rules a match was played."""
        table = self.history.table_of(entry.id)
        return table_title(self._catalog, table) if table else ""

    def result(self, entry: RoundEntry, letters: int | None = None) -> str:
        """Give a result such as "Zoé 3 – Léo 1". The names may have to share so many `letters`.

        Of a large match, it gives the three best seats, and counts the others.
        """
        table, seats = self.history.table_of(entry.id), self.history.seats_of(entry.id)
        rest = []
        if len(seats) > MOST_NAMED:
            sign = 1 if table and table.lowest_wins else -1
            ranked = sorted(seats, key=lambda seat: (seat.outcome != "win", sign * seat.score))
            seats = ranked[: MOST_NAMED - 1]
            rest = [_("and {count} more").format(count=len(ranked) - len(seats))]
        scores = [table.format(seat.score) if table else str(seat.score) for seat in seats]
        was_lost_alone = len(seats) == 1 and not entry.won
        if table and table.lowest_wins and was_lost_alone:
            scores = ["–"]  # a lost race is no quick time
        names = [self.name(seat.occupant) for seat in seats]
        if letters:
            names = [short_name(name, letters // len(names)) for name in names]
        named = [f"{name} {score}" for name, score in zip(names, scores, strict=True)]
        return " – ".join(named + rest)
