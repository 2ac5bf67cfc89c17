"""Shows each new notice for a while, at the foot of whichever screen is open."""

from launcher.contract.drawing import palette
from launcher.ui.layout import BAR
from launcher.ui.widgets import Ui

SECONDS = 8
MOST_WAITING = 3


class NoticeBar:
    def __init__(self) -> None:
        self._known: list[str] = []
        self._waiting: list[str] = []  # the first is showing
        self._until: float | None = None

    def advance(self, now: float, notices: list[str], hidden: bool) -> float | None:
        """`notices` are all that still hold. Gives the time of its next change."""
        before = self._waiting[:1]
        if self._until is not None and now >= self._until:
            del self._waiting[0]
        waiting = self._waiting + [notice for notice in notices if notice not in self._known]
        self._waiting = [] if hidden else [one for one in waiting if one in notices][:MOST_WAITING]
        self._known = notices
        if self._waiting[:1] != before:
            self._until = now + SECONDS if self._waiting else None
        return self._until

    def draw(self, ui: Ui) -> None:
        if self._waiting:
            ui.panel(BAR, palette.RAISED, radius=0)
            ui.footnote(self._waiting[0], palette.GOLD)
