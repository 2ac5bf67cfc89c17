"""Picking a setting's value from a list."""

from collections.abc import Callable, Mapping
from functools import partial

from launcher.contract.translation import _
from launcher.ui.toolkit.layout import columns, grid
from launcher.ui.toolkit.screen import Navigator, Screen
from launcher.ui.toolkit.widgets import Callback, Pages, Ui


class Picker(Screen):
    """A grid of values, each under its label, and a button to type another."""

    pages: Pages[str]

    def __init__(
        self,
        navigator: Navigator,
        title: str,
        labels: Mapping[str, str],
        current: str,
        pick: Callable[[str], object],
        type_another: Callback,
    ) -> None:
        super().__init__(navigator)
        self._title, self._labels, self._current = title, labels, current
        self._pick, self._type_another = pick, type_another
        values = list(labels)
        self.pages, self.focus = Pages(lambda: values, 24), f"value {current}"
        self.pages.show_item(values.index(current) if current in labels else 0)

    def draw(self, ui: Ui) -> None:
        ui.heading(self._title, self.navigator.back)
        for value, box in zip(
            self.pages.shown(), grid(ui.viewport.body, 3, 46, gap=10), strict=False
        ):
            press, is_current = partial(self._pick, value), value == self._current
            ui.button(f"value {value}", self._labels[value], box, press, main=is_current)
        ui.button(
            "type", _("Type another"), columns(ui.viewport.toolbar, 240)[0], self._type_another
        )
        self.pages.draw(ui)
