"""pyglet's window, made to behave alike on X11, Windows and macOS."""

import ctypes
import importlib
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from ctypes import byref, create_string_buffer
from typing import Any

import pyglet
from pyglet.display.base import Screen

from launcher.ui.toolkit.layout import KeyboardLayout
from launcher.window.keyboard import DEAD_KEYS, KeyStroke, with_accent

USABLE_HEIGHT = 0.88  # of the screen: the title bar and the task bar take the rest
X11_W, WINDOWS_W = 25, 0x11  # the codes of the key that is W on QWERTY, and Z on AZERTY
HAS_TYPE_LIST = 1  # a flag of X11's message that something is dragged in
Size = tuple[int, int]
# pyglet picks these classes for the system when it runs, so mypy cannot know them.
PygletWindow: Any = pyglet.window.Window
Config: Any = pyglet.gl.Config
# pyglet reads each pixel format that fits this, and drivers have hundreds. Asking for an alpha
# channel, which takes no more memory, rules out half of them. No depth buffer is needed.
GL_CONFIG = Config(double_buffer=True, alpha_size=8, major_version=3, minor_version=3)


def fitted_to_screen(wanted: Size, screen: Screen) -> Size:
    """Shrink a window's size, in proportion, until it fits the screen."""
    # Windows measures the screen in pixels, but enlarges the window on a high-density one.
    scale = screen.get_scale() if sys.platform == "win32" else 1
    free_width = screen.width / scale
    free_height = screen.height / scale * USABLE_HEIGHT
    width, height = wanted
    share = min(1, free_width / width, free_height / height)
    return int(width * share), int(height * share)


def mac_key_code() -> int | None:
    """Ask macOS for the code of the key whose event is being handled. None if it is no key's."""
    cocoapy = importlib.import_module("pyglet.libs.darwin.cocoapy")
    event = cocoapy.ObjCClass("NSApplication").sharedApplication().currentEvent()
    key_down, key_up, modifier_changed = 10, 11, 12  # any other kind raises in keyCode()
    is_key = event is not None and event.type() in (key_down, key_up, modifier_changed)
    return int(event.keyCode()) if is_key else None


def call_before_mac_quits(save: Callable[[], None]) -> object:
    """Have `save` called at Quit in the menu bar or the Dock, of which pyglet gives no event.

    Cocoa then ends the process at once. Keep the result: `save` is only called while it lives.
    """
    cocoapy = importlib.import_module("pyglet.libs.darwin.cocoapy")

    def quitting_(_observer: object, _notification: object) -> None:  # to Cocoa, "quitting:"
        save()

    observer_class = cocoapy.ObjCSubclass("NSObject", "BorneQuitObserver")
    observer_class.method("v@")(quitting_)  # it returns nothing, and takes an object
    observer = cocoapy.ObjCClass("BorneQuitObserver").alloc().init()
    name = cocoapy.get_NSString("NSApplicationWillTerminateNotification")
    center = cocoapy.ObjCClass("NSNotificationCenter").defaultCenter()
    center.addObserver_selector_name_object_(
        observer, cocoapy.get_selector("quitting:"), name, None
    )
    return observer_class, observer


def _x11_symbol(code: int) -> int:
    """Ask X11 for a key's symbol, in the layout that is in use of those that the user has."""
    from pyglet.libs.x11 import xlib

    x11, core_keyboard, state = ctypes.CDLL("libX11.so.6"), 0x100, create_string_buffer(32)
    if not (display := xlib.XOpenDisplay(None)):  # the server takes no more connections
        return 0
    x11.XkbGetState(display, core_keyboard, state)  # its first byte is the layout's number
    symbol = int(x11.XkbKeycodeToKeysym(display, code, state.raw[0], 0))
    xlib.XCloseDisplay(display)
    return symbol


def _on_x11_message(event: Any, as_usual: Callable[[Any], None]) -> None:
    """Pass on another program's message, but keep pyglet 2.1 from raising at those of a drag."""
    from pyglet.libs.x11 import xlib

    message = event.xclient
    enter, drop, type_list, atom = (
        xlib.XInternAtom(message.display, name, False)
        for name in (b"XdndEnter", b"XdndDrop", b"XdndTypeList", b"ATOM")
    )
    source, flags, *types = message.data.l
    if message.message_type == enter and not flags & HAS_TYPE_LIST:
        # Up to three types come in the message. pyglet can only read them from a list.
        listed = ctypes.cast((ctypes.c_long * 3)(*types), ctypes.POINTER(ctypes.c_ubyte))
        replace = xlib.PropModeReplace
        xlib.XChangeProperty(message.display, source, type_list, atom, 32, replace, listed, 3)
        message.data.l[1] |= HAS_TYPE_LIST
    if message.message_type == drop:
        with suppress(TypeError):  # it is no file, and has been refused during the drag
            as_usual(event)
    else:
        as_usual(event)


class SystemWindow(PygletWindow):  # type: ignore[misc]
    """A pyglet window that also knows keys' codes, dead keys, and its size out of full screen."""

    _x11_key: tuple[int, int] | None = None  # code and plain symbol, while its event is handled
    _dead_key: int | None = None  # the one whose accent waits for the next letter
    _size_in_a_window: Size = (0, 0)

    def draw(self, _elapsed: float) -> None:
        """Do nothing. pyglet's own would show an unpainted buffer during a drag on Windows."""

    def size_in_points(self) -> Size:
        """Give the size in the units of its setting. A high-density screen has more pixels."""
        scale = self.scale if sys.platform in ("win32", "darwin") else 1
        width, height = self.get_size()
        return round(width / scale), round(height / scale)

    def set_full_screen(self, wanted: bool) -> None:
        """Enter or leave full screen, and give the window its size back.

        Left alone, pyglet takes pixels for points on macOS, and forgets the size on Windows.
        """
        if wanted:
            self._size_in_a_window = self.size_in_points()
            self.set_fullscreen(True)
        else:
            width, height = self._size_in_a_window
            self.set_fullscreen(False, width=width, height=height)
            self.set_size(width, height)

    def stroke(self, symbol: int | None) -> KeyStroke:
        """Gather all that is known of the key whose event is being handled."""
        if self._x11_key:
            return KeyStroke(symbol, *self._x11_key)
        return KeyStroke(symbol, mac_key_code() if sys.platform == "darwin" else None)

    def keyboard_layout(self) -> KeyboardLayout | None:
        """Ask the system for the keyboard's layout. On macOS, only the keys that go down tell."""
        if sys.platform == "linux":
            is_azerty = _x11_symbol(X11_W) == ord("z")
        elif os.name == "nt":
            to_virtual_key = 1  # a letter's is its capital
            virtual_key = ctypes.WinDLL("user32").MapVirtualKeyW(WINDOWS_W, to_virtual_key)
            is_azerty = virtual_key == ord("Z")
        else:
            return None
        return "azerty" if is_azerty else "qwerty"

    def typed(self, text: str) -> str:
        """Add to pyglet's text the accent of the dead key that came before it, if one did."""
        dead_key, self._dead_key = self._dead_key, None
        if dead_key is None or not text.isprintable():
            return text
        return with_accent(dead_key, text)

    # pyglet calls these two on X11 alone: the second while the pointer is over the window.

    def dispatch_platform_event(self, event: Any) -> None:
        self._on_x11_event(event, super().dispatch_platform_event)

    def dispatch_platform_event_view(self, event: Any) -> None:
        self._on_x11_event(event, super().dispatch_platform_event_view)

    def _on_x11_event(self, event: Any, as_usual: Callable[[Any], None]) -> None:
        from pyglet.libs.x11 import xlib

        if event.type == xlib.ClientMessage:
            _on_x11_message(event, as_usual)
        elif event.type in (xlib.KeyPress, xlib.KeyRelease) and event.xkey.keycode:
            self._on_x11_key(event, as_usual)
        else:
            as_usual(event)

    def _on_x11_key(self, event: Any, as_usual: Callable[[Any], None]) -> None:
        """Note a key's code and catch dead keys, then let pyglet handle the event `as_usual`."""
        from pyglet.libs.x11 import xlib

        symbol = xlib.KeySym()
        xlib.XLookupString(event.xkey, create_string_buffer(8), 0, byref(symbol), None)
        self._x11_key = event.xkey.keycode, xlib.XLookupKeysym(event.xkey, 0)
        # pyglet tells a repeat by its symbol, which Shift changes. Keyboard does it by the code.
        getattr(self, "pressed_keys", set()).clear()
        try:
            if event.type == xlib.KeyPress and symbol.value in DEAD_KEYS:
                self._on_dead_key(symbol.value)
                return
            if symbol.value in (pyglet.window.key.BACKSPACE, pyglet.window.key.ESCAPE):
                self._dead_key = None
            as_usual(event)
            if event.type == xlib.KeyRelease and not symbol.value:  # pyglet has dropped it
                self.dispatch_event("on_key_release", None, 0)
        finally:
            self._x11_key = None

    def _on_dead_key(self, symbol: int) -> None:
        """Keep an accent for the next letter. Pressed twice, a dead key types its own sign.

        X11 would add the accent itself, but not for events that come to pyglet's inner view.
        """
        before = self._dead_key
        if before is not None:
            self.dispatch_event("on_text", " ")  # a space makes the earlier accent appear by itself
        self._dead_key = None if before == symbol else symbol
