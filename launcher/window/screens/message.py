"""A message with a few buttons, and the list of all that is wrong."""

import math
import traceback
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from launcher.contract import palette
from launcher.contract.errors import UserError
from launcher.contract.shapes import Box
from launcher.contract.translation import _
from launcher.host.blame import Fault, reason_of
from launcher.host.lineup import Lineup
from launcher.host.session import Session
from launcher.host.terminal import complain, report
from launcher.window.hush import Hush
from launcher.window.screens.base import Screen
from launcher.window.ui import HEIGHT, LARGE, MARGIN, NORMAL, SMALL, Pages, Ui

if TYPE_CHECKING:
    from launcher.window.app import App

LINE_LETTERS, MOST_LINES = 60, 12  # the first is an estimate: the text shrinks if it must


class Message(Screen):
    reported = False  # in the terminal too

    def __init__(
        self,
        app: "App",
        title: str,
        body: str,
        choices: Mapping[str, Callable[[], object]] | None = None,
        way_back: str = "",
    ) -> None:
        """The first button goes back, and does nothing else."""
        super().__init__(app)
        self.title, self.body = title, body
        self.choices = {way_back or _("Back"): app.back, **(choices or {})}

    def draw(self, ui: Ui) -> None:
        lines = sum(1 + len(paragraph) // LINE_LETTERS for paragraph in self.body.split("\n"))
        lines = min(MOST_LINES, lines)
        rows = math.ceil(len(self.choices) / 3)
        height = 140 + 23 * lines + 56 * rows
        bottom, top = (HEIGHT - height) / 2, (HEIGHT + height) / 2
        ui.panel(Box(130, bottom, 700, height))
        ui.canvas.text(self.title, 170, top - 50, LARGE, palette.GOLD, bold=True, width=620)
        ui.canvas.text(self.body, 170, top - 105, NORMAL, width=620, lines=lines)
        for index, (label, press) in enumerate(self.choices.items()):
            row, column = divmod(index, 3)
            box = Box(170 + 212 * column, bottom + 32 + 56 * (rows - 1 - row), 196, 44)
            ui.button(label, label, box, press, main=index == 0)


class Question(Message):
    """Comes before all that deletes. Enter cancels, and a double click does nothing."""

    def __init__(
        self, app: "App", title: str, body: str, label: str, act: Callable[[], object]
    ) -> None:
        super().__init__(app, title, body, {label: self.agree}, _("Cancel"))
        self.act = act
        self.hush = Hush.of_double_click()

    def agree(self) -> None:
        self.app.back()
        self.app.screen.hush = Hush.of_double_click()
        try:
            self.act()
        except UserError as error:
            self.app.open(Message(self.app, self.title, str(error)))


def reset_question(app: "App", reset: Callable[[], None]) -> Question:
    body = _("All that was changed on this screen goes back to its default.")
    return Question(app, _("Reset to defaults"), body, _("Reset"), reset)


class Repairs(Message):
    """Comes at each start until the player has closed it."""

    def __init__(self, app: "App", repairs: list[str]) -> None:
        super().__init__(app, _("Scores were recovered"), "\n\n".join(repairs), way_back=_("OK"))
        self.hush = Hush(lambda _key: True)

    def leave(self) -> None:
        if not self.app.closed:
            self.session.store.forget_repairs()


def failure_screen(app: "App", error: BaseException, lineup: Lineup) -> Message:
    """The call stack goes to the terminal."""
    if isinstance(error, UserError) and not isinstance(error, Fault):
        return Message(app, lineup.game.translate(lineup.game.title), str(error))
    if failure := app.session.blame(error, lineup):
        report(failure)
        title = _("The plugin “{name}” has failed").format(name=failure.plugin)
        screen = Message(app, title, f"{failure.reason}\n\n{failure.place}")
    else:
        for line in "".join(traceback.format_exception(error)).splitlines():
            complain(line)
        body = _("This is not the game's fault. A round that was in play is kept: see Continue.")
        screen = Message(app, _("Borne has failed"), f"{body}\n\n{reason_of(error)}")
    screen.reported = True
    return screen


def problems_of(session: Session) -> list[str]:
    return [*map(str, session.problem_plugins), *session.notices.all()]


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
