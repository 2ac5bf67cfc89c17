"""The launcher as the player sees it: a stack of screens. It needs no display."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from launcher.contract import palette
from launcher.contract.canvas import Canvas
from launcher.contract.keys import FULL_SCREEN_KEY
from launcher.contract.shapes import Box
from launcher.contract.translation import _
from launcher.host.blame import PLUGIN_ERRORS
from launcher.host.session import Session
from launcher.host.terminal import complain
from launcher.host.watchdog import watchdog
from launcher.window.hush import Hush
from launcher.window.screens.base import Screen
from launcher.window.screens.menu import Menu
from launcher.window.screens.message import Question, Repairs, failure_screen
from launcher.window.screens.watch import Watch
from launcher.window.ui import BAR_HEIGHT, WIDTH, Ui

NOTICE_SECONDS = 8
LOCK_SECONDS = 0.15  # the longest that the window waits for the database
RETRY_SECONDS = 3


class App:
    def __init__(self, session: Session) -> None:
        self.session = session
        session.store.database.set_wait(LOCK_SECONDS)
        session.notices.repaired = True  # perhaps in an earlier run: look
        self.sounds: list[str | Path] = []  # for the window to play
        self.closed = False
        self.watch: Watch | None = None
        self.menu = Menu(self)
        self.stack: list[Screen] = [self.menu]
        self._notices: list[str] = []  # to be shown, one after the other
        self._notice_until: float | None = None
        self._retry_at: float | None = None
        self._quit_question: Screen | None = None
        self._key_was_used = False

    @property
    def screen(self) -> Screen:
        return self.stack[-1]

    def open(self, screen: Screen) -> None:
        self.stack.append(screen)

    def back(self) -> None:
        if len(self.stack) > 1:
            self.screen.leave()
            self.stack.pop()
            self.screen.come_back()

    def replace(self, screen: Screen) -> None:
        self.screen.leave()
        self.stack[-1] = screen

    def quit(self) -> None:
        """Close, but ask first if rounds would be lost. Quitting a second time is a yes."""
        has_asked = self.screen is self._quit_question
        self.close()
        if (count := self.session.saver.count_waiting()) and not has_asked:
            self.closed = False
            self.menu.come_back()
            body = _("Rounds that could not be saved: {count}.").format(count=count)
            body = "\n\n".join([body, *self.session.notices.all()[-1:]])
            self._quit_question = Question(self, _("Quit?"), body, _("Quit anyway"), self.close)
            self.open(self._quit_question)

    def close(self) -> None:
        self.closed = True
        while len(self.stack) > 1:
            self._guarded(self.back)
        self.session.saver.flush()

    def send(self, event: str, *details: object) -> None:
        """Call the method of this name on the screen that is showing."""
        hush = self.screen.hush
        if event == "key_down" and details == (FULL_SCREEN_KEY,):
            self._guarded(self.screen.lose_focus)  # the picture is gone for a moment
            options = self.session.options
            options.update({"full_screen": not options.values()["full_screen"]})
        elif event == "key_down":
            swallowed = hush and hush.swallows(str(details[0]))
            self._key_was_used = bool(swallowed or self._guarded(self.screen.key_down, *details))
        elif event == "mouse_down" and hush and hush.swallows(f"Mouse {details[-1]}"):
            pass
        # A key that has done something must not also type its character.
        elif event != "text" or not self._key_was_used:
            self._guarded(getattr(self.screen, event), *details)
        if event == "key_up":
            self._key_was_used = False

    def update(self, now: float) -> None:
        if self.watch:
            self.watch.update(now)
        self._guarded(self.screen.update, now)
        self._retry_storage(now)
        if self.screen is self.menu and self.session.notices.repaired:
            repairs = self.session.store.unseen_repairs()
            self.session.notices.repaired = self.session.store.database.read_failed
            if repairs:
                self.open(Repairs(self, repairs))
        if self.screen.hush:
            self.screen.hush.update(now)
        self._update_notices(now)

    def _retry_storage(self, now: float) -> None:
        if not self.session.storage_fails:
            self._retry_at = None
        elif self._retry_at is None:
            self._retry_at = now + RETRY_SECONDS
        elif now >= self._retry_at:
            self._retry_at = now + RETRY_SECONDS
            self.session.retry_storage()
            if not self.session.storage_fails:
                self.screen.come_back()  # what it shows may not have been readable

    def _update_notices(self, now: float) -> None:
        notices, shown = self.session.notices, self._notices[:1]
        for notice in notices.fresh():
            complain(notice)
            self._notices.append(notice)
        if self._notice_until is not None and now >= self._notice_until:
            del self._notices[0]
        if self.screen is self.menu:  # which lists them itself
            self._notices = []
        self._notices = [one for one in self._notices[:3] if one in notices.all()]
        if self._notices[:1] != shown:
            self._notice_until = now + NOTICE_SECONDS if self._notices else None

    def next_update(self, now: float) -> float | None:
        """When `update` is next needed. None: not before the player does something."""
        times = [
            self._guarded(self.screen.next_update, now),
            self._notice_until,
            self._retry_at,
            self.watch.due if self.watch else None,
        ]
        if (hush := self.screen.hush) and not hush.over:
            times.append(hush.until or now)
        return min((time for time in times if isinstance(time, int | float)), default=None)

    def frame(self) -> Canvas:
        ui = self._guarded(self.screen.compose)
        if not isinstance(ui, Ui):  # a view has failed, and another screen says so
            ui = self.screen.compose()
        for notice in self._notices[:1]:
            ui.panel(Box(0, 0, WIDTH, BAR_HEIGHT), palette.RAISED, radius=0)
            ui.footnote(notice, palette.GOLD)
        return ui.canvas

    def _guarded(self, call: Callable[..., object], *details: object) -> object:
        """A plugin that raises or hangs ends its round, and nothing else."""
        # A question may lie over the round.
        screen = next((one for one in reversed(self.stack) if one.lineup), self.screen)
        try:
            with watchdog(self.session.catalog.found):
                return call(*details)
        except KeyboardInterrupt as error:
            is_drawing = call == screen.compose
            if screen.lineup and not is_drawing and self.session.blame(error, screen.lineup):
                self._drop(screen)  # half a tick cannot be played again: the last save stays
            raise
        except PLUGIN_ERRORS as error:
            if screen.lineup is None:
                raise
            if not self.session.blame(error, screen.lineup):
                with suppress(*PLUGIN_ERRORS):  # the same fault again, which is told below
                    screen.rescue()
            self._drop(screen)
            message = failure_screen(self, error, screen.lineup)
            message.hush = Hush(screen.is_for_game)
            self.open(message)
            return None

    def _drop(self, screen: Screen) -> None:
        """Without leaving it: a broken round is not saved."""
        if screen in self.stack:
            del self.stack[self.stack.index(screen) :]
