"""Looks after the stored data while the screens are open: tries again, and tells of repairs."""

from launcher.contract.translation import _
from launcher.host.session import Session
from launcher.ui.hush import Hush
from launcher.ui.screens.message import Message
from launcher.ui.stack import Stack

LOCK_SECONDS = 0.15  # the longest that a screen waits for the database
RETRY_SECONDS = 3


class Upkeep:
    def __init__(self, stack: Stack, session: Session) -> None:
        self._stack, self._session = stack, session
        self._retry_at: float | None = None
        session.database.set_wait(LOCK_SECONDS)
        session.notices.repaired = True  # perhaps in an earlier run: look

    def advance(self, now: float) -> float | None:
        if self._stack.at_menu and self._session.notices.repaired:
            self._tell_repairs()
        if self._retry_at is not None and now >= self._retry_at:
            self._retry_at = None
            self._session.retry_storage()
            if not self._session.storage_fails:
                self._stack.top.come_back()  # what it shows may not have been readable
        if not self._session.storage_fails:
            self._retry_at = None
        elif self._retry_at is None:
            self._retry_at = now + RETRY_SECONDS
        return self._retry_at

    def _tell_repairs(self) -> None:
        """At each start, until the player has closed the message."""
        history = self._session.history
        repairs = "\n\n".join(history.unseen_repairs())
        self._session.notices.repaired = self._session.database.read_failed
        if repairs:
            title, any_key = _("Scores were recovered"), Hush(lambda _key: True)
            seen = history.forget_repairs
            self._stack.open(Message(self._stack, title, repairs, {}, _("OK"), any_key, seen))
