"""The launcher as the player sees it: a stack of screens. It needs no display."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from launcher.contract import palette
from launcher.contract.canvas import Canvas
from launcher.contract.keys import FULL_SCREEN_KEY
from launcher.contract.shapes import Box
from launcher.host.blame import PLUGIN_ERRORS
from launcher.host.session import Session
from launcher.window.screens.base import Screen
from launcher.window.screens.menu import Menu
from launcher.window.screens.message import failure_screen
from launcher.window.screens.watch import Watch
from launcher.window.ui import BAR_HEIGHT, WIDTH, Ui

NOTICE_SECONDS = 8


class App:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.sounds: list[str | Path] = []  # for the window to play
        self.closed = False
        self.watch: Watch | None = None
        self.menu = Menu(self)
        self.stack: list[Screen] = [self.menu]
        self._notice, self._notice_until = "", 0.0
        self._key_was_used = False

    @property
    def screen(self) -> Screen:
        return self.stack[-1]

    def open(self, screen: Screen) -> None:
        self.stack.append(screen)

    def back(self) -> None:
        if len(self.stack) > 1:
            self.stack.pop().leave()
            self.screen.come_back()

    def replace(self, screen: Screen) -> None:
        self.stack.pop().leave()
        self.open(screen)

    def close(self) -> None:
        while len(self.stack) > 1:
            with suppress(*PLUGIN_ERRORS):  # a broken round must not cost the others
                self.stack.pop().leave()
        self.session.saver.flush()
        self.closed = True

    def send(self, event: str, *details: object) -> None:
        """Call the method of this name on the screen that is showing."""
        if event == "key_down" and details == (FULL_SCREEN_KEY,):
            self._guarded(self.screen.lose_focus)  # the picture is gone for a moment
            options = self.session.options
            options.update({"full_screen": not options.values()["full_screen"]})
        elif event == "key_down":
            self._key_was_used = bool(self._guarded(self.screen.key_down, *details))
        # A key that has done something must not also type its character.
        elif event != "text" or not self._key_was_used:
            self._guarded(getattr(self.screen, event), *details)
        if event == "key_up":
            self._key_was_used = False

    def update(self, now: float) -> None:
        if self.watch:
            self.watch.update(now)
        self._guarded(self.screen.update, now)
        if fresh := self.session.notices.fresh():
            self._notice, self._notice_until = fresh[0], now + NOTICE_SECONDS
        if now >= self._notice_until or self.screen is self.menu:  # the menu lists them itself
            self._notice = ""

    def next_update(self, now: float) -> float | None:
        """When `update` is next needed. None: not before the player does something."""
        times = [
            self._guarded(self.screen.next_update, now),
            self._notice_until if self._notice else None,
            self.watch.due if self.watch else None,
        ]
        return min((time for time in times if isinstance(time, int | float)), default=None)

    def frame(self) -> Canvas:
        ui = self._guarded(self.screen.compose)
        if not isinstance(ui, Ui):  # a view has failed, and another screen says so
            ui = self.screen.compose()
        if self._notice:
            ui.panel(Box(0, 0, WIDTH, BAR_HEIGHT), palette.RAISED, radius=0)
            ui.footnote(self._notice, palette.GOLD)
        return ui.canvas

    def _guarded(self, call: Callable[..., object], *details: object) -> object:
        """A plugin that raises ends its round, and nothing else."""
        screen = self.screen
        try:
            return call(*details)
        except PLUGIN_ERRORS as error:
            if screen.lineup is None:
                raise
            if screen in self.stack:
                del self.stack[self.stack.index(screen) :]  # not left: a broken round is not saved
            self.open(failure_screen(self, error, screen.lineup))
            return None
