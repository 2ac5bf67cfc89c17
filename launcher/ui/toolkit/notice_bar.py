"""The bar in which a notice is shown for a while."""

from launcher.contract.drawing import palette
from launcher.contract.drawing.geometry import Box
from launcher.contract.drawing.shapes import LINE_HEIGHT
from launcher.ui.toolkit.layout import BAR_HEIGHT, padded
from launcher.ui.toolkit.text_fitting import lines_needed
from launcher.ui.toolkit.widgets import SMALL, Ui

NOTICE_SECONDS, MOST_WAITING_NOTICES, MOST_NOTICE_LINES = 8, 3, 6


class NoticeBar:
    """Shows each new notice for a while, at the foot of whichever screen is open."""

    def __init__(self) -> None:
        self._known: list[str] = []
        self._waiting: list[str] = []  # the first is showing
        self._until: float | None = None

    def advance(self, now: float, notices: list[str], is_hidden: bool) -> float | None:
        """Take all the notices that still hold. Gives the time of the bar's next change."""
        shown_before = self._waiting[:1]
        if self._until is not None and now >= self._until:
            del self._waiting[0]
        waiting = self._waiting + [notice for notice in notices if notice not in self._known]
        still_true = [notice for notice in waiting if notice in notices]
        self._waiting = [] if is_hidden else still_true[:MOST_WAITING_NOTICES]
        self._known = notices
        if self._waiting[:1] != shown_before:
            self._until = now + NOTICE_SECONDS if self._waiting else None
        return self._until

    def draw(self, ui: Ui) -> None:
        if self._waiting:
            room = ui.viewport.footer
            width = room.width * 0.9  # with some slack, since it is an estimate
            lines = min(MOST_NOTICE_LINES, lines_needed(self._waiting[0], SMALL, width))
            room = Box(room.x, 0, room.width, max(BAR_HEIGHT, lines * SMALL * LINE_HEIGHT + 2))
            ui.panel(padded(room, -ui.viewport.margin), palette.RAISED, radius=0)
            ui.footnote(self._waiting[0], palette.GOLD, room)
