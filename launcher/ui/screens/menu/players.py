"""Choosing who plays, and adding, renaming or removing someone."""

from functools import partial

from launcher.contract.player import clean_name
from launcher.contract.translation import _
from launcher.host.players import Players
from launcher.ui.destinations import ToFirstRound
from launcher.ui.screens.dialogs.message import Message, Question
from launcher.ui.screens.dialogs.text_entry import TextEntry
from launcher.ui.toolkit.layout import REST, columns, count_across
from launcher.ui.toolkit.list_screen import ListScreen
from launcher.ui.toolkit.screen import InputCooldown, Navigator
from launcher.ui.toolkit.widgets import Ui

NARROWEST_CELL = 280


def hand_over(navigator: Navigator, players: Players, name: str, round: ToFirstRound) -> None:
    """Make another player the current one, and open their round."""
    players.hand_to(name)
    navigator.back_to_menu()
    navigator.go(round)


class PlayerList(ListScreen[str]):
    """A button for each player, with three dots beside it."""

    def __init__(
        self, navigator: Navigator, players: Players, next_round: ToFirstRound | None = None
    ) -> None:
        """Choosing a player leads back to the menu, or hands them the `next_round`."""
        super().__init__(navigator, lambda: self.names, _("Who is playing?"))
        self._players, self._next_round = players, next_round
        self.come_back()
        self.pages.show_item(self.names.index(self.current))
        self.focus = f"player {self.current}"

    def come_back(self) -> None:
        self.current = self._players.spelling(self._players.current)
        self.names = self._players.names()

    def choose(self, name: str) -> None:
        if self._next_round:
            hand_over(self.navigator, self._players, clean_name(name), self._next_round)
        else:
            self._players.choose(name)
            self.navigator.back_to_menu()

    def choose_listed(self, name: str) -> None:
        """Choose a player of the list, unless another window has renamed or removed them."""
        self.come_back()
        if name in self.names:
            self.choose(name)

    def add(self) -> None:
        self.navigator.open(TextEntry(self.navigator, _("Add a player"), "", self.choose))

    def offer_changes(self, name: str) -> None:
        """Ask whether to rename or remove a player."""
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
        question = players.removal_question(name)
        if navigator.viewport.kind == "page":
            question += " " + _(
                "Other pages and earlier editions keep their own copy, until you clear this "
                "site's data in the browser."
            )
        removal = Question(navigator, name, question, _("Remove"), remove)
        choices = {
            _("Rename"): partial(navigator.replace, renaming),
            _("Remove"): partial(navigator.replace, removal),
        }
        count = _("Scores and saved rounds: {count}").format(count=players.count_rounds(name))
        navigator.open(
            Message(navigator, name, count, choices, cooldown=InputCooldown.for_double_click())
        )

    def draw_list(self, ui: Ui) -> None:
        body = ui.viewport.body
        for name, cell in self.pages.lay_out(body, 44, 8, count_across(body, NARROWEST_CELL)):
            box, more = columns(cell, REST, ui.viewport.target, gap=4)
            choose = partial(self.choose_listed, name)
            ui.button(f"player {name}", name, box, choose, name == self.current)
            ui.more(f"change {name}", more, partial(self.offer_changes, name))
        ui.tool("add", _("Add a player"), self.add)
