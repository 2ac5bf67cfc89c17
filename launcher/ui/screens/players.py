"""Choosing who plays, and adding, renaming or removing someone."""

from collections.abc import Callable
from functools import partial

from launcher.contract.player import clean_name
from launcher.contract.translation import _
from launcher.host.players import Players
from launcher.host.short_names import shortened
from launcher.ui.hush import Hush
from launcher.ui.layout import BODY, REST, TOOLBAR, columns, stacked
from launcher.ui.pages import Pages
from launcher.ui.screen import Navigator, Screen
from launcher.ui.screens.message import Message, Question
from launcher.ui.screens.text_entry import TextEntry
from launcher.ui.widgets import Ui

COLUMNS, ROWS = 4, 8


class PlayerList(Screen):
    pages: Pages[str]

    def __init__(
        self, navigator: Navigator, players: Players, chosen: Callable[[str], None] | None = None
    ) -> None:
        """`chosen` stands in for making that player the current one, and going to the menu."""
        super().__init__(navigator)
        self._players, self._chosen = players, chosen
        self.come_back()
        self.pages = Pages(lambda: self.names, COLUMNS * ROWS)
        self.pages.show_item(self.names.index(self.current))
        self.focus = f"player {self.current}"

    def come_back(self) -> None:
        self.current = self._players.spelling(self._players.current)
        self.names = self._players.names()

    def choose(self, name: str) -> None:
        if self._chosen:
            self._chosen(clean_name(name))
        else:
            self._players.choose(name)
            self.navigator.back_to_menu()

    def add(self) -> None:
        self.navigator.open(TextEntry(self.navigator, _("Add a player"), "", self.choose))

    def offer_changes(self, name: str) -> None:
        navigator, players = self.navigator, self._players

        def rename(new_name: str) -> None:
            self.focus = f"player {players.rename(name, new_name)}"
            navigator.back()

        def remove() -> None:
            players.remove(name)
            self.come_back()

        renaming = TextEntry(navigator, _("Rename"), name, rename)
        removal = Question(navigator, name, players.removal_question(name), _("Remove"), remove)
        choices = {
            _("Rename"): partial(navigator.replace, renaming),
            _("Remove"): partial(navigator.replace, removal),
        }
        count = _("Scores and saved rounds: {count}").format(count=players.count_rounds(name))
        navigator.open(Message(navigator, name, count, choices, hush=Hush.of_double_click()))

    def draw(self, ui: Ui) -> None:
        ui.heading(_("Who is playing?"), self.navigator.back)
        cells = (
            cell
            for row in stacked(BODY, 44, 12)
            for cell in columns(row, *[REST] * COLUMNS, gap=12)
        )
        for name, cell in zip(self.pages.shown(), cells, strict=False):
            box, more = columns(cell, REST, 34, gap=4)
            choose = partial(self.choose, name)
            ui.button(f"player {name}", shortened(name, 22), box, choose, name == self.current)
            ui.more(f"change {name}", more, partial(self.offer_changes, name))
        ui.button("add", _("Add a player"), columns(TOOLBAR, 215)[0], self.add)
        self.pages.draw(ui)
