"""A game's rounds with friends and bots: the tallies, and the rounds to watch."""

from functools import cache, partial
from typing import Any

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.translation import _
from launcher.host.match_list import MatchList
from launcher.storage.history.rows import RoundEntry
from launcher.ui.destinations import ToStoredReplay
from launcher.ui.screens.dialogs.message import Question
from launcher.ui.toolkit.layout import REST, columns, padded, rows, weighted_columns
from launcher.ui.toolkit.list_screen import ListScreen
from launcher.ui.toolkit.pages import Pages
from launcher.ui.toolkit.screen import Navigator
from launcher.ui.toolkit.widgets import PAGER_WIDTH, SMALL, Button, Ui


class Matches(ListScreen[Any]):
    """The tallies beside the matches. A small screen shows one of the two lists at a time."""

    def __init__(self, navigator: Navigator, title: str, matches: MatchList) -> None:
        super().__init__(navigator, lambda: matches.entries, title, _("Matches"))
        self._matches = matches
        self._result, self._rules = cache(partial(matches.result, letters=40)), cache(matches.rules)
        self._rounds = self.pages  # on a small screen, `pages` is whichever list is shown
        self._tallies = Pages(lambda: matches.tallies, name="tallies")

    def delete(self, entry: RoundEntry) -> None:
        def remove() -> None:
            self._matches.history.delete_score(entry)
            self._matches.refresh()

        body = f"{entry.when}\n{self._matches.result(entry)}"
        self.navigator.open(
            Question(self.navigator, _("Delete this score?"), body, _("Remove"), remove)
        )

    def draw_list(self, ui: Ui) -> None:
        if not self._matches.entries:
            ui.nothing_here(_("No round has been finished yet."))
            return
        body, has_tallies = ui.viewport.body, bool(self._matches.tallies)
        if has_tallies and not ui.viewport.is_small:
            tallies, body = weighted_columns(body, [2, 3], gap=24)
            self._draw_tallies(ui, tallies)
            self._tallies.draw(ui, columns(ui.viewport.toolbar, PAGER_WIDTH)[0])
            self.pages = self._rounds
        elif has_tallies:
            label = _("Wins") if self.pages is self._rounds else _("Rounds")
            ui.tool("other list", label, self._switch_list)
        if self.pages is self._tallies:
            self._draw_tallies(ui, body)
        else:
            self._draw_rounds(ui, body)
            ui.footnote(_("Choose a round to watch it."))

    def _switch_list(self) -> None:
        self.pages = self._tallies if self.pages is self._rounds else self._rounds

    def _draw_rounds(self, ui: Ui, room: Box) -> None:
        height = 84 if ui.viewport.is_narrow else 50
        for index, (entry, line) in enumerate(self._rounds.lay_out(room, height, gap=6)):
            row, delete = columns(line, REST, max(35, ui.viewport.target), gap=6)
            watch = partial(self.navigator.go, ToStoredReplay(entry))
            ui.hotspot(f"round {index}", Button(row, watch), palette.PANEL)
            ui.bin(f"delete {index}", delete, partial(self.delete, entry))
            _draw_lines(ui, self._result(entry), f"{entry.when} · {self._rules(entry)}", row)

    def _draw_tallies(self, ui: Ui, room: Box) -> None:
        for tally, row in self._tallies.lay_out(room, 50, gap=6):
            names = {"player": tally.player, "opponent": self._matches.name(tally.opponent)}
            counts = {"wins": tally.wins, "draws": tally.draws, "losses": tally.losses}
            about = _("won {wins} · drawn {draws} · lost {losses}").format(**counts)
            ui.panel(row, radius=8)
            _draw_lines(ui, _("{player} against {opponent}").format(**names), about, row)


def _draw_lines(ui: Ui, title: str, about: str, row: Box) -> None:
    above, below = rows(padded(row, 12, 3), REST, REST)
    ui.caption(title, above)
    ui.paragraph(about, below, SMALL, palette.MUTED)
