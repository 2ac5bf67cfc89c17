"""The pyglet window: hands its events to the App, and paints only when the picture changes."""

import ctypes
import gc
import sys
import time
from typing import Any

import pyglet
from pyglet.window import key, mouse

from launcher.contract.canvas import Canvas
from launcher.contract.shapes import Box, Point
from launcher.host.preferences import SMALLEST_WINDOW
from launcher.window.app import App
from launcher.window.inset import Inset
from launcher.window.keyboard import Keyboard, names_of
from launcher.window.pads import Pads
from launcher.window.painter import Painter
from launcher.window.speaker import Speaker
from launcher.window.system_window import SystemWindow, fitted
from launcher.window.ui import HEIGHT, WIDTH

FOCUS_SECONDS = 0.03
BUTTONS = {mouse.LEFT: "left", mouse.MIDDLE: "middle", mouse.RIGHT: "right"}


def _give_memory_back() -> None:
    """Software OpenGL makes a new picture buffer at each resize, and glibc would keep them all."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


class Shell:
    def __init__(self, app: App, config: Any = None) -> None:
        self.app = app
        screen = pyglet.display.get_display().get_default_screen()
        size = fitted(app.session.options.values()["window"], screen)
        self.window = SystemWindow(*size, caption="Borne", resizable=True, config=config)
        self.window.set_minimum_size(*fitted(SMALLEST_WINDOW, screen))
        self.keyboard = Keyboard(lambda names: app.screen.choose_key(names))
        self.painter = Painter()
        self.pads = Pads(self._pad_down, self._pad_up, app.session.notices.add)
        self.speaker = Speaker(app)
        self._painted: Canvas | None = None
        self._early_text = ""
        self._exposed = False
        self._scrolled = 0.0  # part of a step, from a touchpad
        self.paint()
        self.window.push_handlers(self)

    def run(self) -> None:
        self.pads.look_for_pads()
        self.app.session.settle_in()
        gc.freeze()  # what is loaded stays: spare the collector from going through it again
        gc.enable()
        self.wake()
        if "Alternate" in type(pyglet.app.event_loop).__name__:
            # On an M1 Mac pyglet polls, ten thousand times a second unless it is given a pace.
            pyglet.app.run(1 / 120)
        else:
            pyglet.app.run(None)

    def wake(self, delay: float = 0) -> None:
        pyglet.clock.unschedule(self.refresh)
        # schedule_once counts from the loop's last turn, which painting may have left far behind.
        pyglet.clock.get_default().update_time()
        pyglet.clock.schedule_once(self.refresh, delay)

    def refresh(self, _elapsed: float = 0) -> None:
        app = self.app
        self._send_early_text()
        app.update(time.perf_counter())
        if app.closed:
            pyglet.app.exit()
            return
        options = app.session.options.values()
        if options["full_screen"] != self.window.fullscreen:
            self._release_keys()  # the window is made anew, and hears of no release
            self.window.set_full_screen(options["full_screen"])
            self._painted = None
        # Before painting, which would make every sound late.
        self.speaker.update(options["volume"] / 100 if options["sound"] else 0)
        self.paint()
        now = time.perf_counter()
        if (due := app.next_update(now)) is not None:
            self.wake(max(0, due - now))

    def paint(self) -> None:
        frame = self.app.frame()
        size = self.window.get_framebuffer_size()  # on Windows, nothing when minimised
        if frame != self._painted and min(size) > 0:
            self.window.switch_to()
            self.painter.paint(frame, *size)
            self.window.flip()
            if self._exposed:
                self._exposed = False
                _give_memory_back()
            self._painted = frame

    def on_expose(self) -> None:
        self._painted, self._exposed = None, True
        self.wake()

    def on_resize(self, _width: int, _height: int) -> None:
        self.on_expose()

    def on_close(self) -> bool:
        self.app.quit()
        self.wake()
        return True

    def on_deactivate(self) -> None:
        # X11 takes the focus away for an instant when it hands it over.
        pyglet.clock.schedule_once(self._lose_focus, FOCUS_SECONDS)

    def on_activate(self) -> None:
        pyglet.clock.unschedule(self._lose_focus)

    def _lose_focus(self, _elapsed: float) -> None:
        self._send("lose_focus")
        self._release_keys()

    def _release_keys(self) -> None:
        for name in self.keyboard.release_all():
            self._send("key_up", name)

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        stroke = self.window.stroke(symbol)
        if symbol in (key.LCOMMAND, key.RCOMMAND):  # Cmd-Q would quit with no event: save first
            self._lose_focus(0)
        elif self.app.screen.has_text_field and self._edit(names_of(stroke), modifiers):
            pass
        elif (name := self.keyboard.press(stroke)) is not None:
            self._send("key_down", name)
        self._send_early_text()
        return True  # or Escape would close the window

    def _edit(self, names: list[str], modifiers: int) -> bool:
        """Whether it is a short cut of text fields. On Windows, AltGr comes as Ctrl and Alt."""
        command = modifiers & (key.MOD_CTRL | key.MOD_COMMAND) and not modifiers & key.MOD_ALT
        if (command and "V" in names) or (modifiers & key.MOD_SHIFT and "Insert" in names):
            try:
                self._send("paste", self.window.get_clipboard_text())
            except UnicodeDecodeError:  # on X11, from a program that does not keep to UTF-8
                self.app.sounds.append("error")
            return True
        if command and "A" in names:
            self._send("select_all")
            return True
        return False

    def on_key_release(self, symbol: int | None, _modifiers: int) -> None:
        if symbol in (key.LCOMMAND, key.RCOMMAND):  # macOS has told of no release meanwhile
            self._release_keys()
        for name in self.keyboard.release(self.window.stroke(symbol)):
            self._send("key_up", name)

    def on_text(self, text: str) -> None:
        self._early_text += self.window.typed(text)
        if sys.platform == "darwin":  # there, the text comes before its key, which may use it up
            self.wake()
        else:
            self._send_early_text()

    def _send_early_text(self) -> None:
        text, self._early_text = self._early_text, ""
        if text:
            self._send("text", text)

    def on_mouse_motion(self, x: int, y: int, _dx: int, _dy: int) -> None:
        self._send("hover", *self._on_canvas(x, y))

    def on_mouse_press(self, x: int, y: int, button: int, _modifiers: int) -> None:
        if button in BUTTONS:
            self._send("mouse_down", *self._on_canvas(x, y), BUTTONS[button])

    def on_mouse_release(self, _x: int, _y: int, button: int, _modifiers: int) -> None:
        if button in BUTTONS:
            self._send("key_up", f"Mouse {BUTTONS[button]}")

    def on_mouse_scroll(self, _x: int, _y: int, _across: float, up: float) -> None:
        up = -up if sys.platform == "darwin" else up  # pyglet turns it over there
        self._scrolled = up + (self._scrolled if self._scrolled * up >= 0 else 0)
        if abs(self._scrolled) >= 1:
            self._send("scroll", -1 if self._scrolled > 0 else 1)
            self._scrolled = 0

    def _pad_down(self, name: str) -> None:
        self._send("key_down", name)

    def _pad_up(self, name: str) -> None:
        self._send("key_up", name)

    def _send(self, event: str, *details: object) -> None:
        self.app.send(event, *details)
        self.wake()

    def _on_canvas(self, x: float, y: float) -> Point:
        width, height = (max(1, side) for side in self.window.get_size())
        return Inset.of(Canvas(WIDTH, HEIGHT), Box(0, 0, width, height)).inner(x, y)
