"""Choosing who plays, or adding someone."""

from functools import partial
from typing import TYPE_CHECKING

from launcher.contract.player import name_key
from launcher.contract.shapes import Box
from launcher.contract.translation import _
from launcher.window.screens.base import Screen
from launcher.window.screens.text_entry import TextEntry
from launcher.window.ui import MARGIN, Pages, Ui

if TYPE_CHECKING:
    from launcher.window.app import App

COLUMNS, ROWS = 4, 8


class Players(Screen):
    pages: Pages

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.current = self.session.known_name(self.session.player_name)
        self.names = sorted({self.current, *self.session.store.players()}, key=name_key)
        self.pages = Pages("page", COLUMNS * ROWS)
        self.pages.number = self.names.index(self.current) // self.pages.size
        self.focus = f"player {self.current}"

    def choose(self, name: str) -> None:
        name = self.session.chosen_player = self.session.known_name(name)
        for known in (self.current, name):
            self.session.store.add_player(known)
        self.session.options.update({"player": name})
        while self.app.screen is not self.app.menu:
            self.app.back()

    def draw(self, ui: Ui) -> None:
        app = self.app
        ui.heading(_("Who is playing?"), app.back)
        for index, name in enumerate(self.pages.shown(self.names)):
            row, column = divmod(index, COLUMNS)
            box = Box(MARGIN + 227 * column, 504 - 56 * row, 215, 44)
            ui.button(f"player {name}", name, box, partial(self.choose, name), name == self.current)
        add = partial(app.open, TextEntry(app, _("Add a player"), "", self.choose))
        ui.button("add", _("Add a player"), Box(MARGIN, 44, 215, 44), add)
        self.pages.draw(ui, Box(768, 48, 160, 36))
