"""Picking a setting's value from a list."""

from collections.abc import Callable, Mapping
from functools import partial

from launcher.contract.translation import _
from launcher.ui.layout import BODY, TOOLBAR, columns, grid
from launcher.ui.pages import Pages
from launcher.ui.screen import Navigator, Screen
from launcher.ui.widgets import Press, Ui


class Picker(Screen):
    pages: Pages[str]

    def __init__(
        self,
        navigator: Navigator,
        title: str,
        labels: Mapping[str, str],
        current: str,
        pick: Callable[[str], object],
        type_another: Press,
    ) -> None:
        super().__init__(navigator)
        self._title, self._labels, self._current = title, labels, current
        self._pick, self._type_another = pick, type_another
        values = list(labels)
        self.pages, self.focus = Pages(lambda: values, 24), f"value {current}"
        self.pages.show_item(values.index(current) if current in labels else 0)

    def draw(self, ui: Ui) -> None:
        ui.heading(self._title, self.navigator.back)
        for value, box in zip(self.pages.shown(), grid(BODY, 3, 46, gap=10), strict=False):
            press, is_current = partial(self._pick, value), value == self._current
            ui.button(f"value {value}", self._labels[value], box, press, main=is_current)
        ui.button("type", _("Type another"), columns(TOOLBAR, 240)[0], self._type_another)
        self.pages.draw(ui)
