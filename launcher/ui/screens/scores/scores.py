"""A game's score tables. Choosing a round plays it back."""

from collections.abc import Callable
from functools import cache, partial

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.game import Game
from launcher.contract.translation import _
from launcher.storage.history.history import History
from launcher.storage.history.rows import RoundEntry
from launcher.storage.history.score_tables import ScoreTable
from launcher.ui.destinations import ToMatches, ToStoredReplay
from launcher.ui.screens.dialogs.message import Question
from launcher.ui.toolkit.layout import REST, columns, padded, rows, stacked
from launcher.ui.toolkit.screen import Navigator, Screen
from launcher.ui.toolkit.widgets import SMALL, Button, Pages, Ui

ROWS = 10


class Scores(Screen):
    """One score table at a time, with a chooser if the game has several."""

    pages: Pages[int]  # its items are the numbers of the rows, from 0

    def __init__(
        self,
        navigator: Navigator,
        history: History,
        game: Game,
        first_table: ScoreTable | None,
        just_played: int | None,
        *,
        titles_of: Callable[[list[ScoreTable]], dict[ScoreTable, str]],
        deletion_warning: Callable[[RoundEntry, ScoreTable], str],
    ) -> None:
        super().__init__(navigator)
        self._history, self._game, self._titles_of = history, game, titles_of
        self._just_played = just_played  # the number of the round that is shown in gold
        self._has_matches = bool(history.matches(game.name))
        self._deletion_warning = deletion_warning
        self.only_bests = False  # whether only each player's best round is listed
        self.pages = Pages(lambda: range(self._row_count()), ROWS)
        self._load(first_table)

    def _load(self, shown: ScoreTable | None) -> None:
        """Read the game's tables, and turn to this one if it is still among them."""
        self.titles = self._titles_of(self._history.tables(self._game.name))
        self.tables = list(self.titles)
        ids = [table.id for table in self.tables]
        self.index = ids.index(shown.id) if shown and shown.id in ids else 0
        # Each page is read once, and not each time that the pointer moves.
        self._count, self._top = cache(self._history.count), cache(self._history.top)
        self._best_of_each = cache(self._history.best_of_each)

    def _row_count(self) -> int:
        table_id = self.tables[self.index].id
        return len(self._best_of_each(table_id)) if self.only_bests else self._count(table_id)

    def _page_of(self, table_id: int, first: int) -> list[RoundEntry]:
        """Give the rounds of one page, from the row of this number on."""
        if self.only_bests:
            return self._best_of_each(table_id)[first : first + ROWS]
        return self._top(table_id, ROWS, first)

    def toggle_only_bests(self) -> None:
        self.only_bests = not self.only_bests
        self.pages.show_item(0)

    def come_back(self) -> None:
        self._load(self.tables[self.index] if self.tables else None)

    def turn_table(self, direction: int) -> None:
        self.index = (self.index + direction) % len(self.tables)
        self.pages.show_item(0)

    def scroll(self, direction: int) -> None:
        if self.tables:
            super().scroll(direction)

    def delete(self, entry: RoundEntry) -> None:
        def remove() -> None:
            self._history.delete_score(entry)
            self.come_back()

        title, table = _("Delete this score?"), self.tables[self.index]
        body = f"{entry.when}\n{entry.player} · {entry.result(table)}"
        if warning := self._deletion_warning(entry, table):
            body += f"\n\n{warning}"
        self.navigator.open(Question(self.navigator, title, body, _("Remove"), remove))

    def draw(self, ui: Ui) -> None:
        ui.heading(f"{self._game.translate(self._game.title)} · {_('Scores')}", self.navigator.back)
        if self._has_matches:
            box = padded(columns(ui.viewport.toolbar, 346, 160)[1], 0, 4)
            open_matches = partial(self.navigator.go, ToMatches(self._game))
            ui.button("matches", _("Matches"), box, open_matches, size=SMALL)
        if not self.tables:
            ui.nothing_here(_("No round has been finished yet."))
            return
        table = self.tables[self.index]
        title, lines = rows(ui.viewport.body, 40, REST, gap=11)
        if len(self.tables) > 1:
            ui.hotspot("board", Button(title, partial(self.turn_table, 1), self.turn_table))
            ui.stepper("board", title, self.turn_table)
        ui.label(self.titles[table], padded(title, 48), align="center")
        first, boxes = self.pages.number * ROWS, stacked(lines, 35, gap=6)
        for index, entry in enumerate(self._page_of(table.id, first)):
            row, delete = columns(next(boxes), REST, 35, gap=6)
            watch = partial(self.navigator.go, ToStoredReplay(entry))
            ui.hotspot(f"round {index}", Button(row, watch), palette.PANEL)
            ui.bin(f"delete {index}", delete, partial(self.delete, entry))
            self._draw_round(ui, entry, table, row)
        toggle = padded(columns(ui.viewport.toolbar, 330)[0], 0, 4)
        switch, label = columns(padded(toggle, 8), 40, REST, gap=10)
        ui.hotspot("each", Button(toggle, self.toggle_only_bests))
        ui.switch(switch, self.only_bests)
        ui.label(_("Only each player's best"), label, SMALL)
        self.pages.draw(ui, padded(columns(ui.viewport.toolbar, REST, 200)[1], 0, 2))
        ui.footnote(_("Choose a round to watch it."))

    def _draw_round(self, ui: Ui, entry: RoundEntry, table: ScoreTable, box: Box) -> None:
        rank, player, score, date, arrow = columns(padded(box, 14), 54, REST, 150, 172, 15, gap=28)
        color = palette.GOLD if entry.id == self._just_played else palette.TEXT
        ui.label(entry.rank or "–", rank, color=palette.MUTED, align="right")
        ui.label(entry.player, player, color=color)
        ui.label(entry.result(table), score, color=color, align="right")
        ui.label(entry.when, date, SMALL, palette.MUTED, align="right")
        ui.triangle(arrow, 1, palette.MUTED)
