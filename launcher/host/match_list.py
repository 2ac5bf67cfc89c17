"""A game's finished rounds that had seats, and its tallies, in words."""

from launcher.contract.record import Occupant
from launcher.host.board_titles import board_title
from launcher.host.short_names import shortened
from launcher.loading.catalog import Catalog
from launcher.rounds.spec import display_name
from launcher.storage.history.history import History
from launcher.storage.history.rows import Entry


class MatchList:
    def __init__(self, catalog: Catalog, history: History, game: str) -> None:
        self._catalog, self.history, self.game = catalog, history, game
        self.refresh()

    def refresh(self) -> None:
        self.entries = self.history.matches(self.game)
        self.tallies = self.history.tallies(self.game)

    def name(self, occupant: Occupant) -> str:
        return display_name(occupant, self._catalog.bots_of(self.game).get(occupant.name))

    def rules(self, entry: Entry) -> str:
        board = self.history.board_of(entry.id)
        return board_title(self._catalog, board) if board else ""

    def result(self, entry: Entry, letters: int | None = None) -> str:
        """As in "Zoé 3 – Léo 1". The names may have to share so many `letters`."""
        board, sittings = self.history.board_of(entry.id), self.history.sittings(entry.id)
        scores = [board.format(one.score) if board else str(one.score) for one in sittings]
        if board and board.lowest_wins and not (entry.won or sittings[1:]):
            scores = ["–"] * len(sittings)  # a lost race is no quick time
        names = [self.name(one.occupant) for one in sittings]
        if letters:
            names = [shortened(name, letters // len(names)) for name in names]
        return " – ".join(f"{name} {score}" for name, score in zip(names, scores, strict=True))
