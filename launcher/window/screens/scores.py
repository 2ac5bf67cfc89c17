"""A game's score tables. Choosing a round plays it back."""

from functools import partial
from typing import TYPE_CHECKING

from launcher.contract import palette
from launcher.contract.game import Game
from launcher.contract.shapes import Box
from launcher.contract.translation import _
from launcher.host.board_titles import board_title
from launcher.window.screens.base import Screen
from launcher.window.screens.replay import watch_round
from launcher.window.ui import MARGIN, NORMAL, SMALL, Button, Pages, Ui

if TYPE_CHECKING:
    from launcher.window.app import App


class Scores(Screen):
    pages: Pages

    def __init__(self, app: "App", game: Game, just_played: int | None = None) -> None:
        super().__init__(app)
        self.game, self.just_played = game, just_played
        self.boards = self.session.store.boards(game.name)
        self.pages = Pages("page", 10)
        own = self.session.store.board_of(just_played) if just_played else None
        self.index = self.boards.index(own) if own in self.boards else 0
        self._loaded: tuple[int, int] | None = None

    def switch(self, direction: int) -> None:
        self.index = (self.index + direction) % len(self.boards)
        self.pages.number = 0

    def draw(self, ui: Ui) -> None:
        ui.heading(f"{self.game.translate(self.game.title)} · {_('Scores')}", self.app.back)
        if not self.boards:
            ui.canvas.text(_("No round has been finished yet."), MARGIN, 520, NORMAL, palette.MUTED)
            return
        board, box = self.boards[self.index], Box(MARGIN, 512, 896, 40)
        if self._loaded != (self.index, self.pages.number):
            self._loaded = self.index, self.pages.number
            self.ranks = self.pages.shown(range(self.session.store.count(board.id)))
            self.entries = self.session.store.top(
                board.id, self.pages.size, self.ranks[0] if self.ranks else 0
            )
        if len(self.boards) > 1:
            ui.hotspot("board", Button(box, partial(self.switch, 1), self.switch))
            ui.stepper("board", box, self.switch)
        ui.canvas.text(
            board_title(self.session.catalog, board), *box.center, NORMAL, align="center", width=800
        )
        for row, (rank, entry) in enumerate(zip(self.ranks, self.entries, strict=False)):
            y = 464 - 41 * row
            watch = partial(watch_round, self.app, entry.id)
            ui.hotspot(f"round {row}", Button(Box(MARGIN, y, 896, 35), watch), palette.PANEL)
            color = palette.GOLD if entry.id == self.just_played else palette.TEXT
            y += 17
            ui.canvas.text(
                rank + 1 if entry.ranked else "–", 100, y, NORMAL, palette.MUTED, align="right"
            )
            ui.canvas.text(entry.player, 128, y, NORMAL, color, width=340)
            ui.canvas.text(
                board.format(entry.score), 630, y, NORMAL, color, align="right", width=150
            )
            ui.canvas.text(entry.when, 860, y, SMALL, palette.MUTED, align="right")
            ui.canvas.polygon([(892, y - 6), (892, y + 6), (902, y)], palette.MUTED)
        self.pages.draw(ui, Box(728, 48, 200, 36))
        ui.footnote(_("Choose a round to watch it."))
