"""A game's score tables. Choosing a round plays it back."""

from functools import partial
from typing import TYPE_CHECKING

from launcher.contract import palette
from launcher.contract.game import Game
from launcher.contract.shapes import Box
from launcher.contract.translation import _
from launcher.host.board_titles import titled
from launcher.host.tidying import delete_score, deletion_question
from launcher.storage.boards import Board
from launcher.storage.store import Entry
from launcher.window.screens.base import Screen
from launcher.window.screens.message import Question
from launcher.window.screens.replay import watch_round
from launcher.window.ui import MARGIN, NORMAL, SMALL, Button, Pages, Ui

if TYPE_CHECKING:
    from launcher.window.app import App


class Scores(Screen):
    pages: Pages

    def __init__(self, app: "App", game: Game, just_played: int | None = None) -> None:
        super().__init__(app)
        self.game, self.just_played = game, just_played
        self.pages = Pages("page", 10)
        self.index = 0
        self._load(self.session.store.board_of(just_played) if just_played else None)

    def _load(self, shown: Board | None) -> None:
        self.titles = titled(self.session.catalog, self.session.store.boards(self.game.name))
        self.boards = list(self.titles)
        ids = [board.id for board in self.boards]
        self.index = ids.index(shown.id) if shown and shown.id in ids else 0
        self._loaded: tuple[int, int] | None = None

    def come_back(self) -> None:
        self._load(self.boards[self.index] if self.boards else None)

    def delete(self, entry: Entry) -> None:
        def act() -> None:
            delete_score(self.session, entry)
            self.come_back()

        body = deletion_question(entry, self.boards[self.index])
        self.app.open(Question(self.app, _("Delete this score?"), body, _("Remove"), act))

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
        ui.canvas.text(self.titles[board], *box.center, NORMAL, align="center", width=800)
        for row, (rank, entry) in enumerate(zip(self.ranks, self.entries, strict=False)):
            y = 464 - 41 * row
            watch = partial(watch_round, self.app, entry.id)
            ui.hotspot(f"round {row}", Button(Box(MARGIN, y, 855, 35), watch), palette.PANEL)
            ui.bin(f"delete {row}", Button(Box(893, y, 35, 35), partial(self.delete, entry)))
            color = palette.GOLD if entry.id == self.just_played else palette.TEXT
            y += 17
            ui.canvas.text(
                rank + 1 if entry.ranked else "–", 100, y, NORMAL, palette.MUTED, align="right"
            )
            ui.canvas.text(entry.player, 128, y, NORMAL, color, width=340)
            ui.canvas.text(entry.result(board), 630, y, NORMAL, color, align="right", width=150)
            ui.canvas.text(entry.when, 830, y, SMALL, palette.MUTED, align="right")
            ui.canvas.polygon([(856, y - 6), (856, y + 6), (866, y)], palette.MUTED)
        self.pages.draw(ui, Box(728, 48, 200, 36))
        ui.footnote(_("Choose a round to watch it."))
