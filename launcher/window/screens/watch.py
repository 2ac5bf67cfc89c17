"""`play --watch`: starts the round again whenever a plugin's file is saved."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from launcher.contract.errors import UserError
from launcher.contract.translation import _
from launcher.host.lineup import Lineup
from launcher.host.terminal import report
from launcher.host.watcher import Watcher
from launcher.window.hush import Hush
from launcher.window.screens.message import Message
from launcher.window.screens.play import start_round

if TYPE_CHECKING:
    from launcher.window.app import App

LOOK_SECONDS = 0.3


class Watch:
    def __init__(self, app: "App", lineup: Callable[[], Lineup], seed: int | None) -> None:
        self.app, self.lineup, self.seed = app, lineup, seed
        self.watcher = Watcher(app.session)
        self.due = 0.0

    def update(self, now: float) -> None:
        if now >= self.due:
            self.due = now + LOOK_SECONDS
            if self.watcher.reload_if_changed():
                for failure in self.app.session.problem_plugins:
                    report(failure)
                self.restart()

    def restart(self) -> None:
        app = self.app
        is_for_game = app.screen.is_for_game
        del app.stack[1:]
        app.session.settle_in()
        app.menu.come_back()
        try:
            start_round(app, self.lineup, self.seed)
        except UserError as error:
            reasons = [str(failure) for failure in app.session.catalog.failures]
            body = "\n\n".join(dict.fromkeys([str(error), *reasons]))
            app.open(Message(app, _("Mend this, then save"), body))
        if isinstance(app.screen, Message):
            app.screen.hush = Hush(is_for_game)
