"""A game's score tables. Choosing a round plays it back."""

from collections.abc import Callable
from functools import cache, partial

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.game import Game
from launcher.contract.translation import _
from launcher.storage.history.boards import Board
from launcher.storage.history.history import History
from launcher.storage.history.rows import Entry
from launcher.ui.layout import BODY, REST, TOOLBAR, columns, padded, rows, stacked
from launcher.ui.pages import Pages
from launcher.ui.screen import Navigator, Screen
from launcher.ui.screens.message import Question
from launcher.ui.widgets import SMALL, Button, Press, Ui

ROWS = 10


class Scores(Screen):
    pages: Pages[int]  # of rows, from 0

    def __init__(
        self,
        navigator: Navigator,
        history: History,
        game: Game,
        first: Board | None,
        just_played: int | None,
        *,
        titled: Callable[[list[Board]], dict[Board, str]],
        watch: Callable[[Entry], None],
        matches: Press | None,
        deletion_warning: Callable[[Entry, Board], str],
    ) -> None:
        super().__init__(navigator)
        self._history, self._game, self._titled, self._watch = history, game, titled, watch
        self._just_played, self._matches = just_played, matches
        self._deletion_warning = deletion_warning
        self.each_player = False  # whether only their best round is listed
        self.pages = Pages(lambda: range(self._length()), ROWS)
        self._load(first)

    def _load(self, shown: Board | None) -> None:
        self.titles = self._titled(self._history.boards(self._game.name))
        self.boards = list(self.titles)
        ids = [board.id for board in self.boards]
        self.index = ids.index(shown.id) if shown and shown.id in ids else 0
        # Each page is read once, and not each time that the pointer moves.
        self._count, self._top = cache(self._history.count), cache(self._history.top)
        self._best_of_each = cache(self._history.best_of_each)

    def _length(self) -> int:
        board = self.boards[self.index].id
        return len(self._best_of_each(board)) if self.each_player else self._count(board)

    def _shown(self, board: int, first: int) -> list[Entry]:
        if self.each_player:
            return self._best_of_each(board)[first : first + ROWS]
        return self._top(board, ROWS, first)

    def toggle(self) -> None:
        self.each_player = not self.each_player
        self.pages.show_item(0)

    def come_back(self) -> None:
        self._load(self.boards[self.index] if self.boards else None)

    def switch(self, direction: int) -> None:
        self.index = (self.index + direction) % len(self.boards)
        self.pages.show_item(0)

    def scroll(self, direction: int) -> None:
        if self.boards:
            super().scroll(direction)

    def delete(self, entry: Entry) -> None:
        def act() -> None:
            self._history.delete_score(entry)
            self.come_back()

        title, board = _("Delete this score?"), self.boards[self.index]
        body = f"{entry.when}\n{entry.player} · {entry.result(board)}"
        if warning := self._deletion_warning(entry, board):
            body += f"\n\n{warning}"
        self.navigator.open(Question(self.navigator, title, body, _("Remove"), act))

    def draw(self, ui: Ui) -> None:
        ui.heading(f"{self._game.translate(self._game.title)} · {_('Scores')}", self.navigator.back)
        if self._matches:
            box = padded(columns(TOOLBAR, 346, 160)[1], 0, 4)
            ui.button("matches", _("Matches"), box, self._matches, size=SMALL)
        if not self.boards:
            ui.nothing_here(_("No round has been finished yet."))
            return
        board, (title, table) = self.boards[self.index], rows(BODY, 40, REST, gap=11)
        if len(self.boards) > 1:
            ui.hotspot("board", Button(title, partial(self.switch, 1), self.switch))
            ui.stepper("board", title, self.switch)
        ui.label(self.titles[board], padded(title, 48), align="center")
        first, boxes = self.pages.number * ROWS, stacked(table, 35, gap=6)
        for index, entry in enumerate(self._shown(board.id, first)):
            round, delete = columns(next(boxes), REST, 35, gap=6)
            ui.hotspot(f"round {index}", Button(round, partial(self._watch, entry)), palette.PANEL)
            ui.bin(f"delete {index}", delete, partial(self.delete, entry))
            self._draw_round(ui, entry, board, round)
        toggle = padded(columns(TOOLBAR, 330)[0], 0, 4)
        switch, label = columns(padded(toggle, 8), 40, REST, gap=10)
        ui.hotspot("each", Button(toggle, self.toggle))
        ui.switch(switch, self.each_player)
        ui.label(_("Only each player's best"), label, SMALL)
        self.pages.draw(ui, padded(columns(TOOLBAR, REST, 200)[1], 0, 2))
        ui.footnote(_("Choose a round to watch it."))

    def _draw_round(self, ui: Ui, entry: Entry, board: Board, box: Box) -> None:
        place, player, score, date, arrow = columns(padded(box, 14), 54, REST, 150, 172, 15, gap=28)
        color = palette.GOLD if entry.id == self._just_played else palette.TEXT
        ui.label(entry.rank or "–", place, color=palette.MUTED, align="right")
        ui.label(entry.player, player, color=color)
        ui.label(entry.result(board), score, color=color, align="right")
        ui.label(entry.when, date, SMALL, palette.MUTED, align="right")
        ui.triangle(arrow, 1, palette.MUTED)
