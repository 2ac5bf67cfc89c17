"""Buttons that are listed before they are placed, and the screen that holds those left over."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from launcher.contract.drawing.geometry import Box
from launcher.contract.translation import _
from launcher.ui.toolkit.layout import centred, grid
from launcher.ui.toolkit.screen import Navigator, Screen
from launcher.ui.toolkit.widgets import Callback, Ui

BUTTON_HEIGHT, GAP = 52, 8
WIDEST_LIST = 420


class Choice(NamedTuple):
    """A button that has no place yet."""

    name: str
    label: str
    press: Callback


def draw_choices(ui: Ui, choices: Sequence[Choice], boxes: Iterable[Box]) -> None:
    """Put each choice in a box. The first is the main one."""
    for choice, box in zip(choices, boxes, strict=False):
        ui.button(choice.name, choice.label, box, choice.press, main=choice is choices[0])


def behind_one_button(navigator: Navigator, choices: Sequence[Choice]) -> Choice:
    """Give the button that leads to these choices. A lone choice stands for itself."""
    if len(choices) == 1:
        return choices[0]
    return Choice("more", _("More"), lambda: navigator.open(More(navigator, choices)))


class More(Screen):
    """A list of choices. It closes before one acts, so that Back leads to where it was opened."""

    def __init__(self, navigator: Navigator, choices: Sequence[Choice]) -> None:
        super().__init__(navigator)
        self._choices = choices

    def _choose(self, choice: Choice) -> None:
        self.navigator.back()
        choice.press()

    def draw(self, ui: Ui) -> None:
        ui.heading(_("More"), self.navigator.back)
        body, across = ui.viewport.body, 2 if ui.viewport.is_short else 1
        room = centred(body, min(body.width, WIDEST_LIST * across), body.height)
        for choice, box in zip(self._choices, grid(room, across, BUTTON_HEIGHT, GAP), strict=False):
            ui.button(choice.name, choice.label, box, partial(self._choose, choice))
