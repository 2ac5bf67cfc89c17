"""The lists that the host chooses from: games and addresses, and the visitors."""

from collections.abc import Sequence
from functools import partial

from launcher.contract.drawing import palette
from launcher.room.room import Room
from launcher.room.table import Visitor
from launcher.room.translation import _
from launcher.ui.screens.dialogs.choices import Choice
from launcher.ui.screens.dialogs.message import Question
from launcher.ui.toolkit.layout import FINGER, REST, columns, count_across, padded
from launcher.ui.toolkit.list_screen import ListScreen
from launcher.ui.toolkit.screen import Navigator
from launcher.ui.toolkit.widgets import NORMAL, SMALL, Ui

GAP = 6


class ChoiceList(ListScreen[Choice]):
    """Any number of choices under a title. It closes before one acts."""

    def __init__(self, navigator: Navigator, title: str, choices: Sequence[Choice]) -> None:
        super().__init__(navigator, lambda: choices, title)

    def _choose(self, choice: Choice) -> None:
        self.navigator.back()
        choice.press()

    def draw_list(self, ui: Ui) -> None:
        across = 1 if ui.viewport.is_narrow else 2
        for choice, box in self.pages.lay_out(ui.viewport.body, 52, GAP, across):
            ui.button(choice.name, choice.label, box, partial(self._choose, choice))


class VisitorList(ListScreen[Visitor]):
    """Everyone in the room, in the order in which they came, each with a button to remove them."""

    def __init__(self, navigator: Navigator, room: Room) -> None:
        super().__init__(navigator, lambda: room.visitors, _("Visitors"))
        self._room = room

    def _ask_to_remove(self, visitor: Visitor) -> None:
        remove = partial(self._room.remove, visitor)
        body = _("{name} will have to leave. Lock the room, or they can join again.")
        body = body.format(name=visitor.name)
        self.navigator.open(Question(self.navigator, _("Remove?"), body, _("Remove"), remove))

    def draw_list(self, ui: Ui) -> None:
        if not self._room.visitors:
            ui.nothing_here(_("Nobody has joined yet."))
        across = count_across(ui.viewport.body, 290)
        for visitor, box in self.pages.lay_out(ui.viewport.body, FINGER, GAP, across):
            name, button = columns(box, REST, FINGER)
            ui.panel(box, radius=8)
            if visitor.is_present:
                ui.caption(visitor.name, padded(name, 10), NORMAL)
            else:
                words = _("{name} (away)").format(name=visitor.name)
                ui.caption(words, padded(name, 10), SMALL, palette.MUTED)
            ui.bin(f"remove {visitor.name}", button, partial(self._ask_to_remove, visitor))
