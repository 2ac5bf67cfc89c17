"""The list of all that is wrong."""

from collections.abc import Callable

from launcher.contract.translation import _
from launcher.ui.layout import BODY, padded, stacked
from launcher.ui.pages import Pages
from launcher.ui.screen import Navigator, Screen
from launcher.ui.widgets import SMALL, Ui


class Problems(Screen):
    pages: Pages[str]

    def __init__(self, navigator: Navigator, problems: Callable[[], list[str]]) -> None:
        super().__init__(navigator)
        self.pages = Pages(problems, 5)

    def draw(self, ui: Ui) -> None:
        ui.heading(_("Problems"), self.navigator.back)
        for problem, row in zip(self.pages.shown(), stacked(BODY, 82, gap=10), strict=False):
            ui.panel(row)
            ui.label(problem, padded(row, 20, 12), SMALL, lines=3)
        self.pages.draw(ui)
