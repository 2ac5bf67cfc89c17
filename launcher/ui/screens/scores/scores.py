"""A game's score tables. Choosing a round plays it back."""

from collections.abc import Callable
from functools import cache, partial

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.drawing.shapes import Align
from launcher.contract.game import Game
from launcher.contract.translation import _
from launcher.storage.history.history import History
from launcher.storage.history.rows import RoundEntry
from launcher.storage.history.score_tables import ScoreTable
from launcher.ui.destinations import ToMatches, ToStoredReplay
from launcher.ui.screens.dialogs.message import Question
from launcher.ui.toolkit.layout import (
    REST,
    Viewport,
    centred,
    columns,
    padded,
    rows,
    weighted_columns,
)
from launcher.ui.toolkit.list_screen import ListScreen
from launcher.ui.toolkit.screen import Navigator
from launcher.ui.toolkit.widgets import PAGER_WIDTH, SMALL, Button, Ui

MOST_TIES = 100  # how many equal scores are searched for the round that was just played


class Scores(ListScreen[int]):
    """One score table at a time, with a chooser if there are several. Items are rows' numbers."""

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
        super().__init__(navigator, lambda: range(self._row_count()), game, _("Scores"))
        self._history, self._game, self._titles_of = history, game, titles_of
        self._just_played = just_played  # the number of the round that is shown in gold
        self._has_matches = bool(history.matches(game.name))
        self._deletion_warning = deletion_warning
        self.only_bests = False  # whether only each player's best round is listed
        self._load(first_table)
        if first_table and just_played:
            self._turn_to_round(first_table, just_played)

    def _turn_to_round(self, table: ScoreTable, number: int) -> None:
        """Show the page that a round is on, if it has a rank."""
        if placing := self._history.placing(number):
            better = placing.rank - 1
            equals = [entry.id for entry in self._history.top(table.id, MOST_TIES, better)]
            self.pages.show_item(better + (equals.index(number) if number in equals else 0))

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
        if not self.tables:
            return 0
        table_id = self.tables[self.index].id
        return len(self._best_of_each(table_id)) if self.only_bests else self._count(table_id)

    def _page_of(self, table_id: int, first: int, count: int) -> list[RoundEntry]:
        """Give the rounds of one page, from the row of this number on."""
        if self.only_bests:
            return self._best_of_each(table_id)[first : first + count]
        return self._top(table_id, count, first)

    def toggle_only_bests(self) -> None:
        self.only_bests = not self.only_bests
        self.pages.show_item(0)

    def come_back(self) -> None:
        self._load(self.tables[self.index] if self.tables else None)

    def turn_table(self, direction: int) -> None:
        self.index = (self.index + direction) % len(self.tables)
        self.pages.show_item(0)

    def delete(self, entry: RoundEntry) -> None:
        def remove() -> None:
            self._history.delete_score(entry)
            self.come_back()

        title, table = _("Delete this score?"), self.tables[self.index]
        body = f"{entry.when}\n{entry.player} · {entry.result(table)}"
        if warning := self._deletion_warning(entry, table):
            body += f"\n\n{warning}"
        self.navigator.open(Question(self.navigator, title, body, _("Remove"), remove))

    def draw_list(self, ui: Ui) -> None:
        toggle, matches, hint = _tools(ui.viewport, self._has_matches)
        if self._has_matches:
            open_matches = partial(self.navigator.go, ToMatches(self._game))
            ui.button("matches", _("Matches"), matches, open_matches, size=SMALL)
        if not self.tables:
            ui.nothing_here(_("No round has been finished yet."))
            return
        height = 58 if ui.viewport.is_narrow else ui.viewport.row_height
        title, lines = rows(ui.viewport.body, height, REST, gap=8)
        table = self.tables[self.index]
        if len(self.tables) > 1:
            ui.chooser("board", self.titles[table], title, self.turn_table)
        else:
            ui.caption(self.titles[table], title, align="center")
        self._draw_rounds(ui, table, lines)
        switch, label = columns(padded(toggle, 6), 40, REST, gap=6)
        ui.hotspot("each", Button(toggle, self.toggle_only_bests))
        ui.switch(switch, self.only_bests)
        ui.paragraph(_("Only each player's best"), label, SMALL)
        ui.footnote(_("Choose a round to watch it."), box=hint)

    def _draw_rounds(self, ui: Ui, table: ScoreTable, room: Box) -> None:
        side = max(35, ui.viewport.target)
        lines = self.pages.lay_out(room, 48 if ui.viewport.is_narrow else side, gap=6)
        entries = self._page_of(table.id, self.pages.first, len(lines))
        for index, (entry, (_number, line)) in enumerate(zip(entries, lines, strict=False)):
            row, delete = columns(line, REST, side, gap=6)
            watch = partial(self.navigator.go, ToStoredReplay(entry))
            ui.hotspot(f"round {index}", Button(row, watch), palette.PANEL)
            ui.bin(f"delete {index}", delete, partial(self.delete, entry))
            self._draw_round(ui, entry, table, row)

    def _draw_round(self, ui: Ui, entry: RoundEntry, table: ScoreTable, box: Box) -> None:
        rank, rest, arrow = columns(padded(box, 6), 38, REST, 12, gap=8)
        side: Align = "right"
        if ui.viewport.is_narrow:
            side = "left"
            player, below = rows(padded(rest, 0, 3), REST, REST)
            date, score = columns(below, REST, 80)
        else:
            player, score, date = weighted_columns(rest, [5, 2, 3], gap=12)
        color = palette.GOLD if entry.id == self._just_played else palette.TEXT
        ui.label(entry.rank or "–", rank, color=palette.MUTED, align="center")
        ui.label(entry.player, player, color=color)
        ui.label(entry.result(table), score, color=color, align="right")
        ui.label(entry.when, date, SMALL, palette.MUTED, align=side)
        ui.triangle(arrow, 1, palette.MUTED)


def _tools(viewport: Viewport, has_matches: bool) -> tuple[Box, Box, Box]:
    """Give the boxes of the switch, of the button that leads to the matches, and of the hint."""
    tools, _pager = columns(viewport.toolbar, REST, PAGER_WIDTH, gap=8)
    if not viewport.is_narrow:
        toggle, matches = columns(tools, min(330, tools.width - 138), 130, gap=8)
        return toggle, matches, viewport.footer
    hint, corner = columns(viewport.footer, REST, PAGER_WIDTH, gap=8)
    matches = centred(corner, corner.width, viewport.target)
    return tools, matches, hint if has_matches else viewport.footer
