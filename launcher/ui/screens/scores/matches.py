"""A game's rounds with friends and bots: the tallies, and the rounds to watch."""

from collections.abc import Sequence
from functools import cache, partial

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.player import short_name
from launcher.contract.translation import _
from launcher.host.match_list import MatchList
from launcher.storage.history.rows import RoundEntry
from launcher.ui.destinations import ToStoredReplay
from launcher.ui.screens.dialogs.message import Question
from launcher.ui.toolkit.layout import REST, columns, padded, rows, stacked
from launcher.ui.toolkit.screen import Navigator, Screen
from launcher.ui.toolkit.widgets import SMALL, Button, Pages, Ui


class Matches(Screen):
    """The tallies on the left, and the matches on the right."""

    pages: Pages[RoundEntry]

    def __init__(self, navigator: Navigator, title: str, matches: MatchList) -> None:
        super().__init__(navigator)
        self._title, self._matches = title, matches
        self._result = cache(partial(matches.result, letters=40))
        self._rules = cache(matches.rules)
        self.pages = Pages(lambda: matches.entries, 8)
        self._tallies = Pages(lambda: matches.tallies, 11, "tallies")

    def delete(self, entry: RoundEntry) -> None:
        def remove() -> None:
            self._matches.history.delete_score(entry)
            self._matches.refresh()

        body = f"{entry.when}\n{self._result(entry)}"
        self.navigator.open(
            Question(self.navigator, _("Delete this score?"), body, _("Remove"), remove)
        )

    def draw(self, ui: Ui) -> None:
        ui.heading(f"{self._title} · {_('Matches')}", self.navigator.back)
        if not self._matches.entries:
            ui.nothing_here(_("No round has been finished yet."))
            return
        tallies, matches = columns(ui.viewport.body, 430, REST, gap=24)
        boxes = stacked(matches if self._matches.tallies else ui.viewport.body, 50, gap=6)
        for index, entry in enumerate(self.pages.shown()):
            row, delete = columns(next(boxes), REST, 35, gap=6)
            watch = partial(self.navigator.go, ToStoredReplay(entry))
            ui.hotspot(f"round {index}", Button(row, watch), palette.PANEL)
            ui.bin(f"delete {index}", delete, partial(self.delete, entry))
            result, about = rows(padded(row, 12, 4), REST, 17)
            ui.label(self._result(entry), result)
            ui.label(f"{entry.when} · {self._rules(entry)}", about, SMALL, palette.MUTED)
        if self._matches.tallies:
            self._draw_tallies(ui, tallies)
        self.pages.draw(ui)
        ui.footnote(_("Choose a round to watch it."))

    def _draw_tallies(self, ui: Ui, box: Box) -> None:
        ui.panel(rows(box, REST, 20)[0])
        lines = stacked(padded(box, 14, 6), 36)
        headings = [_("Player"), _("Against"), _("Wins"), _("Draws"), _("Losses")]
        _draw_line(ui, headings, next(lines), palette.MUTED)
        for tally in self._tallies.shown():
            names = short_name(tally.player), short_name(self._matches.name(tally.opponent))
            counts = tally.wins, tally.draws, tally.losses
            _draw_line(ui, [*names, *counts], next(lines), palette.TEXT)
        self._tallies.draw(ui, padded(columns(ui.viewport.toolbar, 160)[0], 0, 2))


def _draw_line(ui: Ui, cells: Sequence[object], box: Box, color: str) -> None:
    for index, cell in enumerate(columns(box, REST, REST, 64, 40, 62, gap=4)):
        ui.label(cells[index], cell, SMALL, color, align="left" if index < 2 else "center")
