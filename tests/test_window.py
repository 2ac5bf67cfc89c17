"""The real window, on a virtual screen, with real key and mouse events."""

import contextlib
import os
import signal
import subprocess
import sys
import time

import pytest
from Xlib import XK, X, error
from Xlib.display import Display
from Xlib.ext import xtest
from Xlib.protocol.event import ClientMessage, SelectionNotify

from launcher import Session, palette
from launcher.contract.drawing.colors import rgba
from launcher.storage import folders
from launcher.ui.screens.round.saving import FIRST_SECONDS
from plugins.snake.looks import GRASS_SNAKE
from tests.driver import CATCH, ROOT, Driver, borne, run


def until(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class Desk:
    def __init__(self):
        self.display, self.process = Display(), None

    def open(self, *arguments):
        self.process = subprocess.Popen(
            [sys.executable, ROOT / "main.py", *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        )
        self.focus()
        until(lambda: self.shows(1, 1, palette.BACKGROUND))

    def focus(self):
        self.window = until(self._find)
        self.window.set_input_focus(X.RevertToPointerRoot, X.CurrentTime)
        self.display.sync()

    def _find(self):
        with contextlib.suppress(error.XError):
            for window in self.display.screen().root.query_tree().children:
                if (
                    window.get_wm_name() == "Borne"
                    and window.get_attributes().map_state == X.IsViewable
                ):
                    return window
        return None

    def shows(self, x, y, color):
        """Whether a pixel has a colour. y points up."""
        top = self.window.get_geometry().height - 1 - y
        pixel = self.window.get_image(x, top, 1, 1, X.ZPixmap, 0xFFFFFF).data
        data = pixel.encode() if isinstance(pixel, str) else pixel
        return tuple(data[2::-1]) == rgba(color)[:3]

    def key(self, name, *events):
        code = (
            name
            if isinstance(name, int)
            else self.display.keysym_to_keycode(XK.string_to_keysym(name))
        )
        for event in events or (X.KeyPress, X.KeyRelease):
            xtest.fake_input(self.display, event, code)
            self.display.sync()
            time.sleep(0.01)

    def click(self, x, y):
        self.window.warp_pointer(x, self.window.get_geometry().height - y)
        for event in (X.ButtonPress, X.ButtonRelease):
            xtest.fake_input(self.display, event, 1)
        self.display.sync()

    def drag(self, kind):
        """Drag in one type of data and let go, as a program does."""
        atom = self.display.intern_atom
        source = self.display.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
        for name, values in [("XdndEnter", [5 << 24, atom(kind)]), ("XdndDrop", [0, 0])]:
            data = (32, [source.id, *values, 0, 0])
            self.window.send_event(
                ClientMessage(window=self.window, client_type=atom(name), data=data)
            )
        self.display.sync()

    def drop(self, path):
        self.drag("text/uri-list")
        until(self.display.pending_events)
        asked = self.display.next_event()
        asked.requestor.change_property(asked.property, asked.target, 8, path.as_uri().encode())
        fields = ("time", "requestor", "selection", "target", "property")
        asked.requestor.send_event(SelectionNotify(**{f: getattr(asked, f) for f in fields}))
        self.display.sync()

    def close(self):
        atom = self.display.intern_atom
        data = (32, [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0])
        self.window.send_event(
            ClientMessage(window=self.window, client_type=atom("WM_PROTOCOLS"), data=data)
        )
        self.display.sync()
        assert (self.process.wait(30), self.process.stderr.read()) == (0, b"")


def cell(x, y):
    """A pixel in a square of Snake, clear of the eyes."""
    return 80 + 25 * x + 12, 40 + 25 * y + 12


def spots_of_buttons(driver):
    """Give a point on each button of a driver's screen, clear of its label."""
    buttons = driver.top.compose().buttons
    return {name: (int(b.box.left) + 6, int(b.box.center[1])) for name, b in buttons.items()}


@pytest.fixture
def spots(tmp_path, monkeypatch):
    """Where the buttons of the menu, the pause and the end screen are, found in another home."""
    with monkeypatch.context() as patch:
        patch.setenv("BORNE_HOME", str(tmp_path / "another home"))
        driver = Driver()
        on_the_menu = spots_of_buttons(driver)
        driver.choose("snake")
        driver.click("mode classic", "play")
        driver.keys("Space", "Escape")
        in_the_pause = spots_of_buttons(driver)
        driver.keys("Escape")
        driver.lose()
        return on_the_menu | in_the_pause | spots_of_buttons(driver)


def test_from_the_menu_to_game_over_and_back(desk, spots):
    desk.open()
    assert desk.shows(*spots["play"], palette.GOLD)
    desk.key("Down")
    desk.key("1")
    until(lambda: desk.shows(*cell(16, 12), GRASS_SNAKE.head))
    desk.key("space")
    desk.key("Left")
    until(lambda: desk.shows(*spots["again"], palette.GOLD))
    desk.click(*spots["menu"])
    until(lambda: desk.shows(*spots["play"], palette.GOLD))
    desk.key("Escape")  # does not close the window
    desk.close()
    record = Session().history.record(1)
    assert record.result.over and record.inputs[0].action == "left"


def test_a_dropped_game_is_played_and_a_dropped_text_is_ignored(desk, tmp_path):
    (file := tmp_path / "Jeu de Léa.py").write_text(CATCH.replace('"white"', '"#ff00ff"'), "utf-8")
    desk.open()
    desk.drag("text/plain")
    desk.drop(file)
    until(lambda: desk.shows(505, 45, "#ff00ff"))  # the paddle
    desk.close()


def test_getting_the_focus_does_not_pause_and_a_closed_terminal_saves(desk):
    desk.display.set_input_focus(X.PointerRoot, X.RevertToPointerRoot, X.CurrentTime)
    desk.display.screen().root.warp_pointer(400, 300)
    desk.display.sync()
    desk.open("play", "pendu")
    time.sleep(0.5)
    desk.focus()
    desk.key("e")
    time.sleep(FIRST_SECONDS)
    desk.process.send_signal(signal.SIGHUP)
    desk.process.wait(30)
    assert Session().history.record(1).inputs[0].character == "e"


def test_a_real_stall_and_the_keys_that_follow_lose_no_round(desk, spots):
    desk.open("play", "tetris")
    time.sleep(FIRST_SECONDS)
    desk.process.send_signal(signal.SIGSTOP)
    desk.key("Down")
    time.sleep(0.35)
    desk.process.send_signal(signal.SIGCONT)
    until(lambda: desk.shows(*spots["resume"], palette.GOLD))
    for name in ["Down", "space"] * 3:
        desk.key(name)
    desk.close()
    assert Session().history.record(1).ticks > 60 * (FIRST_SECONDS - 1)


def test_the_picture_follows_a_resize_and_full_screen(desk):
    desk.open("play", "snake")
    desk.window.configure(x=0, y=0, width=720, height=480)
    until(lambda: desk.shows(*(int(0.75 * side) for side in cell(16, 12)), GRASS_SNAKE.head))
    desk.key("F11")
    until(lambda: (window := desk._find()) and window.get_geometry().width == 1280)
    assert "full_screen = true" in folders.launcher_settings().read_text()
    desk.focus()
    time.sleep(0.3)
    desk.key("F11")
    until(lambda: (window := desk._find()) and window.get_geometry().width == 720)


def test_losing_the_focus_pauses_the_held_key_works_again_and_closing_saves(desk, spots):
    desk.open("play", "tetris")
    time.sleep(FIRST_SECONDS)
    desk.key("Left", X.KeyPress)
    desk.display.screen().root.set_input_focus(X.RevertToNone, X.CurrentTime)
    until(lambda: desk.shows(*spots["resume"], palette.GOLD))
    desk.display.set_input_focus(X.NONE, X.RevertToNone, X.CurrentTime)
    desk.key("Left", X.KeyRelease)
    desk.focus()
    desk.key("Escape")
    desk.key("Left")
    desk.close()
    record = Session().history.record(1)
    assert [one.action for one in record.inputs] == ["left"] * 4 and not record.result.over


@pytest.mark.parametrize(
    ("environment", "words"),
    [
        ({"DISPLAY": ""}, "no display"),
        ({"MESA_GL_VERSION_OVERRIDE": "2.1"}, "OpenGL 3.3"),
        ({"FONTCONFIG_FILE": "fonts.conf"}, "no font"),
    ],
)
def test_what_the_machine_lacks_is_one_sentence(desk, tmp_path, environment, words):
    (tmp_path / "fonts.conf").write_text("<fontconfig></fontconfig>")
    said = borne(status=1, env=os.environ | {"FONTCONFIG_PATH": str(tmp_path)} | environment)
    assert words in said and "install" in said and said.count("\n") == 1


WITHOUT_A_LIBRARY = """
import sys, pyglet.lib
load, missing = pyglet.lib.load_library, sys.argv.pop()

def load_library(*names, **options):
    if missing in names:
        raise ImportError(f'Library "{missing}" not found.')
    return load(*names, **options)

pyglet.lib.load_library = load_library
from launcher.cli.main import main
main()
"""


@pytest.mark.parametrize("library", ["GL", "fontconfig", "Xrender"])
def test_a_missing_library_is_named_as_its_package(desk, library):
    command = [sys.executable, "-c", WITHOUT_A_LIBRARY, library]
    said = run(*command, cwd=ROOT, timeout=60).stderr
    assert f"lib{library.lower()}1" in said and said.count("\n") == 1
