"""Picking a value from a list."""

from collections.abc import Callable, Mapping
from functools import partial

from launcher.contract.translation import _
from launcher.ui.toolkit.list_screen import ListScreen
from launcher.ui.toolkit.screen import Navigator
from launcher.ui.toolkit.widgets import Callback, Ui


class Picker(ListScreen[str]):
    """A grid of values, each under its label, and a button to type another."""

    def __init__(
        self,
        navigator: Navigator,
        title: str,
        labels: Mapping[str, str],
        current: str,
        pick: Callable[[str], object],
        type_another: Callback,
        invitation: str = "",
    ) -> None:
        """With an `invitation` as its label, the button to type is the main one."""
        values = list(labels)
        super().__init__(navigator, lambda: values, title)
        self._labels, self._current = labels, current
        self._pick, self._type_another, self._invitation = pick, type_another, invitation
        self.focus = "type" if invitation else f"value {current}"
        self.pages.show_item(values.index(current) if current in labels else 0)

    def draw_list(self, ui: Ui) -> None:
        across = 2 if ui.viewport.is_narrow else 3
        for value, box in self.pages.lay_out(ui.viewport.body, 46, gap=8, across=across):
            press, is_current = partial(self._pick, value), value == self._current
            ui.button(f"value {value}", self._labels[value], box, press, main=is_current)
        label = self._invitation or _("Type another")
        ui.tool("type", label, self._type_another, main=bool(self._invitation))
