"""The pyglet window: hands its events to the App, and paints only when the picture changes."""

import ctypes
import sys
import time
from collections.abc import Callable
from pathlib import Path

import pyglet
from msgspec.structs import replace
from pyglet.window import key, mouse

from launcher.contract.drawing.canvas import Canvas
from launcher.contract.drawing.geometry import Box, Point
from launcher.contract.record import MouseButton
from launcher.host.preferences import SMALLEST_WINDOW
from launcher.ui import events
from launcher.ui.app import App
from launcher.ui.toolkit.layout import Inset, Viewport
from launcher.window.keyboard import Keyboard, Names, layout_shown_by, names_of
from launcher.window.pads import Pads
from launcher.window.painter import Painter
from launcher.window.speaker import Speaker
from launcher.window.system_window import (
    GL_CONFIG,
    Size,
    SystemWindow,
    call_before_mac_quits,
    fitted_to_screen,
)

FOCUS_SECONDS = 0.03  # a shorter loss of the focus does not count
SLOWEST_SCREEN = 24  # frames a second: a screen that does not know says 0 or 1
BUTTONS: dict[int, MouseButton] = {mouse.LEFT: "left", mouse.MIDDLE: "middle", mouse.RIGHT: "right"}


def _give_memory_back() -> None:
    """Free the picture buffers that software OpenGL leaves at each resize: glibc keeps them."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def _plan(call: Callable[[float], None], delay: float) -> None:
    pyglet.clock.unschedule(call)
    # schedule_once counts from the loop's last turn, which painting may have left far behind.
    pyglet.clock.get_default().update_time()
    pyglet.clock.schedule_once(call, delay)


class Doorbell(pyglet.event.EventDispatcher):
    """Lets another thread have a function called by the window's loop."""

    def __init__(self, answer: Callable[[], None]) -> None:
        self._answer, self._is_ringing = answer, False

    def ring(self) -> None:
        if not self._is_ringing:  # one answer serves all who have rung meanwhile
            self._is_ringing = True
            pyglet.app.platform_event_loop.post_event(self, "on_ring")

    def on_ring(self) -> None:
        self._is_ringing = False
        self._answer()


Doorbell.register_event_type("on_ring")


class Shell:
    """The window's event handlers. pyglet calls the `on_` methods by their names."""

    def __init__(self, app: App, size: Size) -> None:
        self.app = app
        screen = pyglet.display.get_display().get_default_screen()
        self.window = SystemWindow(
            *fitted_to_screen(size, screen),
            caption="Borne",
            resizable=True,
            file_drops=True,
            config=GL_CONFIG,
        )
        self.window.set_minimum_size(*fitted_to_screen(SMALLEST_WINDOW, screen))
        self.painter, self.keyboard = Painter(), Keyboard()
        self.pads, self.speaker = Pads(self._send, app.tell), Speaker(app.tell)
        self._painted: Canvas | None = None
        self._early_text = ""  # typed, but not yet sent: see on_text
        self._exposed = False  # whether the window was resized or uncovered since the last paint
        self._is_hidden = False  # when minimised, some systems hold a paint up for a second
        self._is_stale = False  # whether the background has moved on since the last refresh
        self._scrolled = 0.0  # part of a step, from a touchpad
        self._layout = self.window.keyboard_layout()
        app.stack.wake = Doorbell(self._run_background).ring
        self.output = app.advance(time.perf_counter(), self._viewport())
        self.paint()
        self.speaker.play(self.output)
        self.window.push_handlers(self)

    def run(self) -> None:
        if sys.platform == "darwin":
            self._quit_observer = call_before_mac_quits(self.app.close)
        self.pads.look_for_pads()
        mode = self.window.screen.get_mode()
        if mode and mode.rate and mode.rate >= SLOWEST_SCREEN:
            self.app.frame_seconds = 1 / mode.rate
        self.wake()
        if "Alternate" in type(pyglet.app.event_loop).__name__:
            # On an M1 Mac pyglet polls, ten thousand times a second unless it is given a pace.
            pyglet.app.run(1 / 120)
        else:
            pyglet.app.run(None)

    def wake(self, delay: float = 0) -> None:
        """Have `refresh` called after so many seconds, in place of any call that was planned."""
        _plan(self.refresh, delay)

    def _run_background(self, _elapsed: float = 0) -> None:
        """Advance the App's background. However often that is, a picture follows once a frame."""
        self.app.advance_in_background(time.perf_counter())
        self._plan_background()
        if not self._is_stale:
            self._is_stale = True
            pyglet.clock.schedule_once(self.refresh, self.app.frame_seconds)

    def _plan_background(self) -> None:
        if (due := self.app.background_time) is not None:
            _plan(self._run_background, max(0, due - time.perf_counter()))

    def refresh(self, _elapsed: float = 0) -> None:
        """Advance the App, play and paint what it gives, and sleep until it asks to be woken."""
        self._send_early_text()
        self._is_stale = False
        output = self.output = self.app.advance(time.perf_counter(), self._viewport())
        if output.closed:
            pyglet.app.exit()
            return
        if output.full_screen != self.window.fullscreen:
            self._release_keys()  # the window is made anew, and hears of no release
            self.window.set_full_screen(output.full_screen)
            self._painted = None
        self.speaker.play(output)  # before painting, which would make every sound late
        self.paint()
        self._plan_background()
        if output.next_time is not None:
            self.wake(max(0, output.next_time - time.perf_counter()))

    def _viewport(self) -> Viewport:
        size = self.window.size_in_points()
        if min(size) == 0:  # on Windows, when minimised
            return self.app.stack.viewport
        return replace(Viewport.of(*size, "window"), keyboard=self._layout)

    def paint(self) -> None:
        frame = self.output.picture
        size = self.window.get_framebuffer_size()  # on Windows, nothing when minimised
        if frame != self._painted and min(size) > 0 and not self._is_hidden:
            self.window.switch_to()
            self.painter.paint(frame, *size)
            self.window.flip()
            if self._exposed:
                self._exposed = False
                _give_memory_back()
            self._painted = frame

    def on_expose(self) -> None:
        self._painted, self._exposed, self._is_hidden = None, True, False
        self.wake()

    def on_hide(self) -> None:
        self._is_hidden = True

    def on_show(self) -> None:
        self.on_expose()

    def on_resize(self, _width: int, _height: int) -> None:
        self.on_expose()

    def on_close(self) -> bool:
        self._send(events.Quit())
        return True

    def on_deactivate(self) -> None:
        # X11 takes the focus away for an instant when it hands it over.
        pyglet.clock.schedule_once(self._lose_focus, FOCUS_SECONDS)

    def on_activate(self) -> None:
        pyglet.clock.unschedule(self._lose_focus)
        self._layout = self.window.keyboard_layout() or self._layout
        self.wake()

    def _lose_focus(self, _elapsed: float) -> None:
        self._send(events.FocusLost())
        self._release_keys()

    def _release_keys(self) -> None:
        for names in self.keyboard.release_all():
            self._send(events.KeyUp(names))

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        stroke = self.window.stroke(symbol)
        self._layout = layout_shown_by(stroke) or self._layout
        if symbol in (key.LCOMMAND, key.RCOMMAND):  # Cmd-Q would quit with no event: save first
            self._lose_focus(0)
        elif self.output.has_text_field and self._send_shortcut(names_of(stroke), modifiers):
            pass
        elif names := self.keyboard.press(stroke):
            self._send(events.KeyDown(names))
        self._send_early_text()
        return True  # or Escape would close the window

    def _send_shortcut(self, names: Names, modifiers: int) -> bool:
        """Send Paste or SelectAll if the key asks for one. Gives whether it does."""
        # On Windows, AltGr comes as Ctrl and Alt.
        command = modifiers & (key.MOD_CTRL | key.MOD_COMMAND) and not modifiers & key.MOD_ALT
        if (command and "V" in names) or (modifiers & key.MOD_SHIFT and "Insert" in names):
            try:
                self._send(events.Paste(self.window.get_clipboard_text()))
            except UnicodeDecodeError as error:  # from a program that does not keep to UTF-8
                self.app.tell(events.Trouble("clipboard", str(error)))
            return True
        if command and "A" in names:
            self._send(events.SelectAll())
            return True
        return False

    def on_key_release(self, symbol: int | None, _modifiers: int) -> None:
        if symbol in (key.LCOMMAND, key.RCOMMAND):  # macOS has told of no release meanwhile
            self._release_keys()
        for names in self.keyboard.release(self.window.stroke(symbol)):
            self._send(events.KeyUp(names))

    def on_text(self, text: str) -> None:
        self._early_text += self.window.typed(text)
        if sys.platform == "darwin":  # there, the text comes before its key, which may use it up
            self.wake()
        else:
            self._send_early_text()

    def _send_early_text(self) -> None:
        text, self._early_text = self._early_text, ""
        if text:
            self._send(events.Typing(text))

    def on_mouse_motion(self, x: int, y: int, _dx: int, _dy: int) -> None:
        self._send(events.MouseMove(*self._on_canvas(x, y)))

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, _buttons: int, _keys: int) -> None:
        self.on_mouse_motion(x, y, dx, dy)

    def on_mouse_leave(self, _x: int, _y: int) -> None:
        self._send(events.MouseLeave())

    def on_mouse_press(self, x: int, y: int, button: int, _modifiers: int) -> None:
        if button in BUTTONS:
            self._send(events.MouseDown(*self._on_canvas(x, y), BUTTONS[button]))

    def on_mouse_release(self, x: int, y: int, button: int, _modifiers: int) -> None:
        if button in BUTTONS:
            self.on_mouse_motion(x, y, 0, 0)
            self._send(events.MouseUp(BUTTONS[button]))

    def on_mouse_scroll(self, _x: int, _y: int, _across: float, up: float) -> None:
        up = -up if sys.platform == "darwin" else up  # pyglet turns it over there
        self._scrolled = up + (self._scrolled if self._scrolled * up >= 0 else 0)
        if abs(self._scrolled) >= 1:
            self._send(events.Scroll(-1 if self._scrolled > 0 else 1))
            self._scrolled = 0

    def on_file_drop(self, _x: int, _y: int, paths: list[str]) -> None:
        for path in paths:
            self._send(events.Drop(Path(path)))

    def _send(self, event: events.Event) -> None:
        self.app.handle(event)
        self.wake()

    def _on_canvas(self, x: float, y: float) -> Point:
        """Turn a point of the window into one of the viewport."""
        width, height = (max(1, side) for side in self.window.get_size())
        return Inset.of(self.output.picture, Box(0, 0, width, height)).camera.inner(x, y)
