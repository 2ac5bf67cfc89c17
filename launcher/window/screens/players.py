"""Choosing who plays, or adding someone."""

from functools import partial
from typing import TYPE_CHECKING

from launcher.contract.shapes import Box
from launcher.contract.translation import _
from launcher.host import tidying
from launcher.window.hush import Hush
from launcher.window.screens.base import Screen
from launcher.window.screens.message import Message, Question
from launcher.window.screens.text_entry import TextEntry
from launcher.window.ui import MARGIN, Button, Pages, Ui

if TYPE_CHECKING:
    from launcher.window.app import App

COLUMNS, ROWS = 4, 8


class Players(Screen):
    pages: Pages

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.pages = Pages("page", COLUMNS * ROWS)
        self.come_back()
        self.pages.number = self.names.index(self.current) // self.pages.size
        self.focus = f"player {self.current}"

    def come_back(self) -> None:
        self.current = self.session.known_name(self.session.player_name)
        self.names = tidying.player_names(self.session)

    def offer_changes(self, name: str) -> None:
        app, session = self.app, self.session

        def rename(new_name: str) -> None:
            self.focus = f"player {tidying.rename_player(session, name, new_name)}"
            app.back()

        def remove() -> None:
            tidying.remove_player(session, name)
            self.come_back()

        body = tidying.removal_question(session, name)
        choices = {
            _("Rename"): lambda: app.replace(TextEntry(app, _("Rename"), name, rename)),
            _("Remove"): lambda: app.replace(Question(app, name, body, _("Remove"), remove)),
        }
        count = _("Scores and saved rounds: {count}").format(count=session.store.count_rounds(name))
        app.open(Message(app, name, count, choices))
        app.screen.hush = Hush.of_double_click()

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
            box = Box(MARGIN + 227 * column, 504 - 56 * row, 177, 44)
            ui.button(f"player {name}", name, box, partial(self.choose, name), name == self.current)
            changes = Button(Box(box.x + 181, box.y, 34, 44), partial(self.offer_changes, name))
            ui.more(f"change {name}", changes)
        add = partial(app.open, TextEntry(app, _("Add a player"), "", self.choose))
        ui.button("add", _("Add a player"), Box(MARGIN, 44, 215, 44), add)
        self.pages.draw(ui, Box(768, 48, 160, 36))
