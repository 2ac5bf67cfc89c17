"""A message with a few buttons, and the question that comes before anything is deleted."""

import math
from collections.abc import Callable, Mapping

from launcher.contract.drawing import palette
from launcher.contract.errors import UserError
from launcher.contract.translation import _
from launcher.ui.focus import menu_key
from launcher.ui.hush import Hush
from launcher.ui.layout import REST, SCREEN, centred, grid, padded, rows
from launcher.ui.screen import Navigator, Screen
from launcher.ui.widgets import LARGE, Press, Ui

LINE_LETTERS, MOST_LINES = 60, 12  # the first is an estimate: the text shrinks if it must
LINE_HEIGHT = 23
BUTTONS_A_ROW, BUTTON_HEIGHT, GAP = 3, 44, 12


class Message(Screen):
    def __init__(
        self,
        navigator: Navigator,
        title: str,
        body: str,
        choices: Mapping[str, Press] | None = None,
        way_back: str = "",
        hush: Hush | None = None,
        on_dismissal: Press | None = None,
    ) -> None:
        """The first button, `way_back`, dismisses it like Escape."""
        super().__init__(navigator)
        self.title, self.body, self.hush, self._on_dismissal = title, body, hush, on_dismissal
        self.choices = {way_back or _("Back"): self.dismiss, **(choices or {})}

    def dismiss(self) -> None:
        if self._on_dismissal:
            self._on_dismissal()
        self.navigator.back()

    def key_down(self, key: str) -> bool:
        if menu_key(key) != "Escape":
            return super().key_down(key)
        self.dismiss()
        return True

    def draw(self, ui: Ui) -> None:
        lines = sum(1 + len(paragraph) // LINE_LETTERS for paragraph in self.body.split("\n"))
        lines = min(MOST_LINES, lines)
        button_rows = math.ceil(len(self.choices) / BUTTONS_A_ROW)
        buttons_height = button_rows * (BUTTON_HEIGHT + GAP) - GAP
        panel = centred(SCREEN, 700, 152 + LINE_HEIGHT * lines + buttons_height)
        title, body, buttons = rows(padded(panel, 40, 32), 36, REST, buttons_height, gap=26)
        ui.panel(panel)
        ui.label(self.title, title, LARGE, palette.GOLD, bold=True)
        ui.label(self.body, body, lines=lines)
        boxes = grid(buttons, BUTTONS_A_ROW, BUTTON_HEIGHT, GAP)
        for (label, press), box in zip(self.choices.items(), boxes, strict=False):
            ui.button(label, label, box, press, main=press == self.dismiss)


class Question(Message):
    """Comes before all that deletes. Enter cancels, and a double click does nothing."""

    def __init__(self, navigator: Navigator, title: str, body: str, label: str, act: Press) -> None:
        hush = Hush.of_double_click()
        super().__init__(navigator, title, body, {label: self.agree}, _("Cancel"), hush)
        self._act = act

    def agree(self) -> None:
        self.navigator.back()
        self.navigator.ignore_double_click()
        try:
            self._act()
        except UserError as error:
            self.navigator.open(Message(self.navigator, self.title, str(error)))


def tell_outcome(navigator: Navigator, title: str, act: Callable[[], str]) -> None:
    """What it says that it has done, or why it could not."""
    try:
        body = act()
    except UserError as error:
        body = str(error)
    navigator.open(Message(navigator, title, body, way_back=_("OK")))


def ask_before_reset(navigator: Navigator, reset: Press) -> None:
    body = _("All that was changed on this screen goes back to its default.")
    navigator.open(Question(navigator, _("Reset to defaults"), body, _("Reset"), reset))
