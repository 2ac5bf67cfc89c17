"""A mode's levels as a grid, and adding one of the player's own."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from launcher.contract.drawing import palette
from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.geometry import Box
from launcher.contract.errors import UserError
from launcher.contract.mode import Level, Mode
from launcher.contract.translation import _
from launcher.host.progress import Progress
from launcher.storage.text import read_bytes
from launcher.ui.layout import BODY, REST, TOOLBAR, columns, grid, padded, rows
from launcher.ui.pages import Pages
from launcher.ui.screen import Navigator, Screen
from launcher.ui.screens.message import Message
from launcher.ui.screens.text_entry import TextEntry
from launcher.ui.screens.text_sheet import TextSheet
from launcher.ui.widgets import LARGE, SMALL, Button, Ui, tinted

ACROSS, DOWN = 5, 4


class Levels(Screen):
    pages: Pages[Level]

    def __init__(
        self,
        navigator: Navigator,
        progress: Progress,
        mode: Mode,
        play: Callable[[Level], None],
        picture_of: Callable[[Level], Canvas | None],
    ) -> None:
        super().__init__(navigator)
        self.progress, self._mode, self._play = progress, mode, play
        self._picture_of = picture_of
        self._last = ""  # the level that is described while the focus is on none
        self.pages = Pages(lambda: progress.levels, ACROSS * DOWN)
        self.come_back()

    def come_back(self) -> None:
        self.progress.refresh()
        self._best = {level.name: self.progress.best(level) for level in self.progress.levels}
        self._show(self.progress.to_play())

    def _show(self, level: Level | None) -> None:
        if level:
            self.focus, self._last = f"level {level.name}", level.name
            self.pages.show_item(self.progress.levels.index(level))

    def _press(self, level: Level) -> None:
        if self.progress.is_open(level):
            self._play(level)
        else:
            self.navigator.sound("error")

    def drop(self, file: Path) -> None:
        try:
            if not self._mode.add_level:
                raise UserError(_("This game takes no file."))
            self._show(self.progress.named(self.progress.add(file.name, read_bytes(file))))
        except UserError as error:
            self.navigator.open(Message(self.navigator, _("This file cannot be added"), str(error)))

    def _ask_for_name(self) -> None:
        def accept(name: str) -> None:
            if not name.strip():
                raise UserError(_("Give it a name."))
            self.navigator.replace(
                TextSheet(self.navigator, name, partial(self._add, name.strip()))
            )

        self.navigator.open(TextEntry(self.navigator, _("Its name"), "", accept))

    def _add(self, name: str, text: str) -> None:
        added = self.progress.add(re.sub(r"[/\\]", "-", name) + ".txt", text.encode())
        self.navigator.back()
        self._show(self.progress.named(added))

    def draw(self, ui: Ui) -> None:
        game, mode = self.progress.game, self._mode
        ui.heading(
            f"{game.translate(game.title)} · {mode.translate(mode.title)}", self.navigator.back
        )
        tiles, about = columns(BODY, REST, 270, gap=16)
        cells = grid(tiles, ACROSS, (tiles.height - 10) / DOWN - 8, gap=8)
        for level, cell in zip(self.pages.shown(), cells, strict=False):
            self._draw_tile(ui, level, cell)
        if shown := self.progress.named(ui.focus.removeprefix("level ")) or self.progress.named(
            self._last
        ):
            self._draw_about(ui, shown, rows(about, REST, 18)[0])
        if mode.add_level:
            ui.button("add", _("Add your own"), columns(TOOLBAR, 240)[0], self._ask_for_name)
            ui.footnote(_("You can also drop a file on this window."))
        self.pages.draw(ui)

    def _draw_tile(self, ui: Ui, level: Level, box: Box) -> None:
        progress, is_open = self.progress, self.progress.is_open(level)
        color = palette.RAISED if is_open else palette.PANEL
        ui.hotspot(f"level {level.name}", Button(box, partial(self._press, level)), color)
        top, title = rows(padded(box, 9, 8), 34, REST, gap=6)
        number, mark = columns(top, REST, 20)
        ink = palette.RED if level.problem else palette.TEXT if is_open else palette.MUTED
        if progress.is_won(level):
            ui.panel(box, tinted(palette.GREEN, 40), radius=8)
            ui.tick_mark(mark)
        elif not is_open:
            ui.padlock(mark)
        ui.label(progress.levels.index(level) + 1, number, LARGE, ink, bold=True)
        ui.label(self._mode.translate(level.title), title, SMALL, ink, lines=2)

    def _draw_about(self, ui: Ui, level: Level, box: Box) -> None:
        ui.panel(box)
        room, title, state, text = rows(padded(box, 12, 12), 160, 26, 20, REST, gap=6)
        if picture := self._picture_of(level):
            ui.picture(picture, room)
        ui.label(self._mode.translate(level.title), title, color=palette.GOLD)
        if best := self._best.get(level.name):
            ui.label(_("Best: {score}").format(score=best), state, SMALL)
        elif not self.progress.is_open(level):
            ui.label(_("Win the level before it to open it."), state, SMALL)
        elif not level.problem:
            ui.label(_("No score yet"), state, SMALL)
        about = level.problem or self._mode.translate(level.description or self._mode.description)
        ui.label(about, text, SMALL, palette.RED if level.problem else palette.MUTED, lines=9)
