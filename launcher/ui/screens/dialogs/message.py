"""A message with a few buttons, and the question that comes before anything is deleted."""

import math
from collections.abc import Callable, Mapping

from launcher.contract.drawing import palette
from launcher.contract.errors import UserError
from launcher.contract.game import Extension, Game
from launcher.contract.translation import _
from launcher.ui.toolkit.focus import menu_key
from launcher.ui.toolkit.layout import REST, centred, grid, padded, rows
from launcher.ui.toolkit.screen import InputCooldown, Navigator, Screen
from launcher.ui.toolkit.widgets import LARGE, Callback, Ui

LINE_LETTERS = 60  # an estimate: the text shrinks if it must
MOST_LINES = 12
LINE_HEIGHT = 23
BUTTONS_A_ROW, BUTTON_HEIGHT, GAP = 3, 44, 12


class Message(Screen):
    """A title and a text, in a panel in the middle of the screen."""

    def __init__(
        self,
        navigator: Navigator,
        title: str,
        body: str,
        choices: Mapping[str, Callback] | None = None,
        dismiss_label: str = "",
        cooldown: InputCooldown | None = None,
        on_dismissal: Callback | None = None,
    ) -> None:
        """The first button dismisses it, as Escape does. The `choices` follow, by their labels."""
        super().__init__(navigator)
        self.title, self.body = title, body
        self.cooldown, self._on_dismissal = cooldown, on_dismissal
        self.choices = {dismiss_label or _("Back"): self.dismiss, **(choices or {})}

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
        panel = centred(ui.viewport.whole, 700, 152 + LINE_HEIGHT * lines + buttons_height)
        title, body, buttons = rows(padded(panel, 40, 32), 36, REST, buttons_height, gap=26)
        ui.panel(panel)
        ui.label(self.title, title, LARGE, palette.GOLD, bold=True)
        ui.label(self.body, body, lines=lines)
        boxes = grid(buttons, BUTTONS_A_ROW, BUTTON_HEIGHT, GAP)
        for (label, press), box in zip(self.choices.items(), boxes, strict=False):
            ui.button(label, label, box, press, main=press == self.dismiss)


class Question(Message):
    """Asks before something is deleted or lost. Enter cancels, and a double click does nothing."""

    def __init__(
        self, navigator: Navigator, title: str, body: str, label: str, act: Callback
    ) -> None:
        cooldown = InputCooldown.for_double_click()
        super().__init__(navigator, title, body, {label: self.agree}, _("Cancel"), cooldown)
        self._act = act

    def agree(self) -> None:
        self.navigator.back()
        self.navigator.ignore_double_click()
        try:
            self._act()
        except UserError as error:
            self.navigator.open(Message(self.navigator, self.title, str(error)))


def tell(navigator: Navigator, part: Game | Extension, text: str) -> None:
    """Show a message under the title of a game or an extension."""
    navigator.open(Message(navigator, part.translate(part.title), text))


def tell_outcome(navigator: Navigator, title: str, act: Callable[[], str]) -> None:
    """Call `act`, and show what it says that it has done, or why it could not."""
    try:
        body = act()
    except UserError as error:
        body = str(error)
    navigator.open(Message(navigator, title, body, dismiss_label=_("OK")))


def ask_before_reset(navigator: Navigator, reset: Callback) -> None:
    body = _("All that was changed on this screen goes back to its default.")
    navigator.open(Question(navigator, _("Reset to defaults"), body, _("Reset"), reset))
