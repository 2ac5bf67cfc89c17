"""Tries again to read and write while the storage fails, and tells the player of repairs."""

from launcher.contract.translation import _
from launcher.host.session import Session
from launcher.ui.screens.dialogs.message import Message
from launcher.ui.stack import Stack
from launcher.ui.toolkit.screen import InputCooldown

LOCK_SECONDS = 0.15  # the longest that a screen waits for the database
RETRY_SECONDS = 3


class StorageRetry:
    """Runs beside the screens, for as long as the App does."""

    def __init__(self, stack: Stack, session: Session) -> None:
        self._stack, self._session = stack, session
        self._retry_at: float | None = None
        session.database.set_wait(LOCK_SECONDS)
        session.notices.repaired = True  # an earlier run may have left a repair to tell of

    def advance(self, now: float) -> float | None:
        """Try again if it is time to. Gives the time of the next try, if one is needed."""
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
        """Show what was repaired. It comes back at each start, until the player has closed it."""
        history = self._session.history
        repairs = "\n\n".join(history.unseen_repairs())
        self._session.notices.repaired = self._session.database.read_failed
        if repairs:
            message = Message(
                self._stack,
                _("Scores were recovered"),
                repairs,
                dismiss_label=_("OK"),
                cooldown=InputCooldown(lambda _key: True),
                on_dismissal=history.forget_repairs,
            )
            self._stack.open(message)
