"""`play --watch`: starts the round again whenever a plugin's file is saved."""

from launcher.contract.errors import UserError
from launcher.contract.translation import _
from launcher.host.session import Session
from launcher.host.terminal import complain, report
from launcher.loading.resolve import Request
from launcher.loading.watcher import Watcher
from launcher.ui.hush import Hush
from launcher.ui.routes import Routes
from launcher.ui.screens.message import Message
from launcher.ui.stack import Stack

LOOK_SECONDS = 0.3


class Watch:
    def __init__(self, stack: Stack, routes: Routes, session: Session, request: Request) -> None:
        self._stack, self._routes, self._session, self._request = stack, routes, session, request
        self._watcher = Watcher(session.catalog)
        self._next_look = 0.0
        routes.stores_rounds = False
        self._restart()

    def advance(self, now: float) -> float:
        if now >= self._next_look:
            self._next_look = now + LOOK_SECONDS
            if self._watcher.unload_if_changed(self._session.catalog):
                self._session.load_plugins()
                for failure in self._session.failures:
                    report(failure)
                self._restart()
        return self._next_look

    def _restart(self) -> None:
        stack = self._stack
        stray_keys = Hush(stack.top.is_for_game)
        for screen in stack.screens[1:2]:
            stack.drop(screen)
        self._session.create_default_files()
        stack.top.come_back()
        try:
            self._routes.start(self._request)
        except UserError as error:
            complain(error)
            reasons = [str(failure) for failure in self._session.catalog.failures]
            body = "\n\n".join(dict.fromkeys([str(error), *reasons]))
            stack.open(Message(stack, _("Mend this, then save"), body))
        if isinstance(stack.top, Message):
            stack.top.hush = stray_keys
        self._watcher.overlook_own_writes(self._session.catalog)
