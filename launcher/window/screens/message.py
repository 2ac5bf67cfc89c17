"""A message with a few buttons, and the list of all that is wrong."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from launcher.contract import palette
from launcher.contract.errors import UserError
from launcher.contract.shapes import Box
from launcher.contract.translation import _
from launcher.host.blame import Fault
from launcher.host.lineup import Lineup
from launcher.host.session import Session
from launcher.window.screens.base import Screen
from launcher.window.ui import LARGE, MARGIN, NORMAL, SMALL, Pages, Ui

if TYPE_CHECKING:
    from launcher.window.app import App


class Message(Screen):
    def __init__(
        self,
        app: "App",
        title: str,
        body: str,
        choices: Mapping[str, Callable[[], object]] | None = None,
    ) -> None:
        super().__init__(app)
        self.title, self.body = title, body
        self.choices = {_("Back"): app.back, **(choices or {})}

    def draw(self, ui: Ui) -> None:
        ui.panel(Box(130, 130, 700, 380))
        ui.canvas.text(self.title, 170, 460, LARGE, palette.GOLD, bold=True, width=620)
        ui.canvas.text(self.body, 170, 405, NORMAL, width=620, lines=8)
        for index, (label, press) in enumerate(self.choices.items()):
            ui.button(label, label, Box(170 + 212 * index, 162, 196, 44), press, main=index == 0)


def failure_screen(app: "App", error: BaseException, lineup: Lineup) -> Message:
    if isinstance(error, UserError) and not isinstance(error, Fault):
        return Message(app, lineup.game.translate(lineup.game.title), str(error))
    failure = app.session.blame(error, lineup)
    title = _("The plugin “{name}” has failed").format(name=failure.plugin)
    return Message(app, title, f"{failure.reason}\n\n{failure.place}")


def problems_of(session: Session) -> list[str]:
    return [*map(str, session.catalog.failures), *session.notices.all()]


class Problems(Screen):
    pages: Pages

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.pages = Pages("page", 5)

    def draw(self, ui: Ui) -> None:
        ui.heading(_("Problems"), self.app.back)
        for row, problem in enumerate(self.pages.shown(problems_of(self.session))):
            y = 468 - 92 * row
            ui.panel(Box(MARGIN, y, 896, 82))
            ui.canvas.text(problem, MARGIN + 20, y + 60, SMALL, width=856, lines=3)
        self.pages.draw(ui, Box(768, 48, 160, 36))
