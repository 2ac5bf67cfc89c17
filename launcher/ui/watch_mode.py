"""`play --watch`: starts the round again whenever a plugin's file is saved."""

from pathlib import Path

from launcher.contract.errors import UserError
from launcher.contract.translation import _
from launcher.host.lobby import Lobby
from launcher.host.plugin_paths import request_for
from launcher.host.session import Session
from launcher.host.terminal import complain, report
from launcher.loading.change_detector import ChangeDetector
from launcher.loading.resolve import Request
from launcher.ui.router import Router
from launcher.ui.screens.dialogs.message import Message
from launcher.ui.toolkit.screen import InputCooldown

LOOK_SECONDS = 0.3  # between two looks at the files


class WatchMode:
    """Starts a round, and starts it again each time that a plugin's file has changed."""

    def __init__(
        self, router: Router, session: Session, request: Request, source: Path | None = None
    ) -> None:
        """With a `source`, the game is whatever that file or folder holds at each start."""
        self._router, self._session, self._request = router, session, request
        self._source = source
        self._change_detector = ChangeDetector(session.catalog)
        self._next_look = 0.0
        router.saves_rounds = False
        self._restart()

    def advance(self, now: float) -> float:
        """Look at the files if it is time to. Gives the time of the next look."""
        if now >= self._next_look:
            self._next_look = now + LOOK_SECONDS
            if self._change_detector.unload_if_changed(self._session.catalog):
                self._session.load_plugins()
                for failure in self._session.failures:
                    report(failure)
                self._restart()
        return self._next_look

    def _restart(self) -> None:
        session, stack = self._session, self._router.stack
        cooldown = InputCooldown(stack.top.is_for_game)
        if not stack.at_menu:
            stack.drop(stack.screens[1])
        session.create_default_files()
        stack.top.come_back()
        try:
            request = self._request
            if self._source:
                request = request_for(self._source, session.catalog, request)
            self._router.start_round(Lobby.for_request(session, request, stack.pads))
        except UserError as error:
            complain(error)
            reasons = [str(error), *map(str, session.catalog.failures)]
            body = "\n\n".join(dict.fromkeys(reasons))  # each reason once
            stack.open(Message(stack, _("Mend this, then save"), body))
        if isinstance(stack.top, Message):
            stack.top.cooldown = cooldown
        self._change_detector.overlook_own_writes(session.catalog)
