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

    def choose_listed(self, name: str) -> None:
        """If another window has renamed or removed them, the list is only brought up to date."""
        self.come_back()
        if name in self.names:
            self.choose(name)

    def add(self) -> None:
        self.navigator.open(TextEntry(self.navigator, _("Add a player"), "", self.choose))

    def offer_changes(self, name: str) -> None:
        self.come_back()
        if name not in self.names:
            return
        navigator, players = self.navigator, self._players
        identity = players.follow(name)

        def rename(new_name: str) -> None:
            if old_name := players.name_of(identity):
                self.focus = f"player {players.rename(old_name, new_name)}"
            navigator.back()

        def remove() -> None:
            if todays_name := players.name_of(identity):
                players.remove(todays_name)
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
            choose = partial(self.choose_listed, name)
            ui.button(f"player {name}", shortened(name, 22), box, choose, name == self.current)
            ui.more(f"change {name}", more, partial(self.offer_changes, name))
        ui.button("add", _("Add a player"), columns(TOOLBAR, 215)[0], self.add)
        self.pages.draw(ui)
