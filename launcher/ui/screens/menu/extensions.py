"""The switches of a game's extensions: on its card or, on a phone, on a screen of their own."""

from functools import partial

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.game import Extension
from launcher.contract.translation import _
from launcher.host.overview import Overview
from launcher.ui.destinations import ToSettings
from launcher.ui.screens.dialogs.message import showing_refusal
from launcher.ui.toolkit.layout import REST, columns, count_across, padded, rows
from launcher.ui.toolkit.list_screen import ListScreen
from launcher.ui.toolkit.screen import Navigator
from launcher.ui.toolkit.widgets import SMALL, Button, Callback, Ui, title_of


class Switches:
    """Draws an extension's switch and icon, with three dots that lead to its settings."""

    def __init__(self, navigator: Navigator, overview: Overview, on_change: Callback) -> None:
        self._navigator, self._overview, self._on_change = navigator, overview, on_change

    def draw(self, ui: Ui, extension: Extension, box: Box) -> Box:
        """Draw one switch. Gives the room that is left in it for words."""
        name = f"extension {extension.name}"
        toggle, more = columns(box, REST, ui.viewport.target, gap=3)
        switch, words = columns(padded(toggle, 8), 40, REST, gap=8)
        ui.hotspot(name, Button(toggle, partial(self._switch, extension)))
        ui.switch(switch, self._overview.is_on(extension))
        if (icon := self._overview.icon(extension)).shapes:
            place, words = columns(words, 32 if ui.viewport.is_small else 24, REST, gap=8)
            ui.picture(icon, place, framed=False)
        ui.more(f"{name} settings", more, partial(self._navigator.go, ToSettings(extension)))
        return words

    def _switch(self, extension: Extension) -> None:
        with showing_refusal(self._navigator, extension):
            self._overview.switch(extension)
        self._on_change()


class ExtensionList(ListScreen[Extension]):
    """Each extension's switch, with what the extension does."""

    def __init__(
        self, navigator: Navigator, extensions: list[Extension], switches: Switches
    ) -> None:
        super().__init__(navigator, lambda: extensions, _("Extensions"))
        self._switches = switches

    def draw_list(self, ui: Ui) -> None:
        body = ui.viewport.body
        for extension, box in self.pages.lay_out(body, 94, 8, count_across(body, 390)):
            title, about = rows(padded(self._switches.draw(ui, extension, box), 0, 6), 24, REST)
            ui.caption(title_of(extension), title)
            ui.paragraph(extension.translate(extension.description), about, SMALL, palette.MUTED)
