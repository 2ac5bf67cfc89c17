"""Windows and macOS cannot be run here: these send what pyglet's source sends there."""

import ctypes
import plistlib
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pyglet
import pytest
from pyglet.window import key

from launcher.contract.translation import LANGUAGE_VARIABLES, system_language
from launcher.ui.toolkit.pages import Pages
from launcher.window.pads import Pads
from tests.driver import ROOT, SAMPLES, Driver, run
from tests.test_controls import moves


@pytest.fixture
def shell(xvfb, monkeypatch):
    if xvfb is None:
        pytest.skip("needs Xvfb")
    from launcher.window import fonts
    from launcher.window.shell import Shell

    monkeypatch.setattr(Shell, "wake", lambda *_: None)
    monkeypatch.setattr(pyglet.window.Window, "_enable_event_queue", False)
    user = Driver(SAMPLES / "plugins")
    shell = Shell(user.app, (960, 640))
    shell.user, shell.send = user, shell.window.dispatch_event
    yield shell
    monkeypatch.undo()
    fonts.forget_fonts()
    shell.window.close()


@pytest.fixture
def mac_key(shell, monkeypatch):
    """Sends a key's event, with the code that Cocoa would give for it."""
    shell.user.play("keylog")
    monkeypatch.setattr(sys, "platform", "darwin")

    def send(event, symbol, code):
        monkeypatch.setattr("launcher.window.system_window.mac_key_code", lambda: code)
        shell.send(f"on_key_{event}", symbol, 0)

    return send


@pytest.mark.parametrize(
    ("symbol", "code", "action"),
    [
        (key.AMPERSAND, 0x12, "k_1"),
        (None, 0x13, "k_2"),  # é
        (None, 0x07, "k_x"),  # ч
        (key.SEMICOLON, 0x0C, "k_q"),  # Greek
        (key.A, 0x0C, "k_a"),  # AZERTY
        (key.ROPTION, 0x3D, "k_ralt"),
        (None, 0x21, None),  # a dead key
        (None, None, None),
    ],
)
def test_a_mac_key_is_named_by_its_label_or_else_by_its_place(shell, mac_key, symbol, code, action):
    mac_key("press", symbol, code)
    mac_key("release", symbol, code)
    assert moves(shell.user) == ([f"+{action}", f"-{action}"] if action else [])


def test_a_mac_key_is_released_under_another_symbol(shell, mac_key):
    mac_key("press", key._1, 0x12)
    mac_key("release", key.EXCLAMATION, 0x12)
    assert moves(shell.user) == ["+k_1", "-k_1"]


def test_on_windows_a_change_of_layout_leaves_no_key_held(shell):
    shell.user.play("keylog")
    for event, symbol in [("press", key.LEFT), ("press", key.Q), ("release", key.A)]:
        shell.send(f"on_key_{event}", symbol, 0)
    shell.send("on_key_press", key.user_key(0xDD), 0)
    assert moves(shell.user) == ["+k_left", "+k_q", "-k_q"]


def test_altgr_on_windows_is_no_short_cut(shell):
    shell.user.click("player", "add")
    shell.refresh()
    shell.send("on_key_press", key.V, key.MOD_CTRL | key.MOD_ALT)
    shell.send("on_text", "@")
    assert shell.user.top.field.text == "@"


@pytest.mark.parametrize(("platform", "down"), [("win32", -0.25), ("darwin", 0.25)])
def test_a_touchpad_scrolls_in_small_steps_the_right_way(shell, monkeypatch, platform, down):
    shell.user.click("settings")
    shell.user.top.pages = Pages(lambda: shell.user.top.rows[:2], 1)
    monkeypatch.setattr(sys, "platform", platform)
    pages = []
    for step in [down] * 9 + [-down] * 4:
        shell.send("on_mouse_scroll", 0, 0, 0, step)
        pages.append(shell.user.top.pages.number)
    assert pages == [0] * 3 + [1] * 9 + [0]


def test_quit_in_the_menu_bar_of_macos_closes_the_round(shell, monkeypatch):
    cocoapy = Mock(get_NSString=str, get_selector=str)
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin.cocoapy", cocoapy)
    monkeypatch.setattr(pyglet.app, "run", Mock())
    monkeypatch.setattr(shell.pads, "look_for_pads", Mock())
    shell.user.play("keylog")
    monkeypatch.setattr(sys, "platform", "darwin")
    shell.run()
    observe = cocoapy.ObjCClass().defaultCenter().addObserver_selector_name_object_
    observer, selector, name, _sender = observe.call_args.args
    (method,) = cocoapy.ObjCSubclass().method().call_args.args
    assert name == "NSApplicationWillTerminateNotification"
    assert selector == method.__name__.replace("_", ":")
    method(observer, name)
    assert shell.app.stack.at_menu


def test_dragging_the_window_shows_no_unpainted_buffer(shell, monkeypatch):
    flips = []
    monkeypatch.setattr(shell.window, "flip", lambda: flips.append(1))
    pyglet.app.event_loop._redraw_windows(0)  # what its timer does meanwhile
    assert flips == []


@pytest.mark.parametrize(
    ("platform", "screen", "scale", "pixels"),
    [
        ("win32", (1280, 1024), 1.5, (1280, 853)),
        ("win32", (1920, 1080), 1.75, (1425, 950)),
        ("win32", (3840, 2160), 2, (1920, 1280)),
        ("darwin", (1440, 900), 2, (1920, 1280)),  # its screens are measured in points
        ("linux", (1024, 600), 1, (792, 528)),
    ],
)
def test_the_window_fits_the_screen_at_any_scale(
    shell, monkeypatch, platform, screen, scale, pixels
):
    from launcher.window.system_window import fitted_to_screen

    monkeypatch.setattr(sys, "platform", platform)
    screen = SimpleNamespace(width=screen[0], height=screen[1], get_scale=lambda: scale)
    assert [side * scale for side in fitted_to_screen((960, 640), screen)] == pytest.approx(
        pixels, abs=2
    )


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_full_screen_is_left_at_the_size_that_the_window_had(shell, monkeypatch, platform):
    """Both report pixels, and take a size in points."""
    asked = []
    monkeypatch.setattr(type(shell.window), "scale", 2)
    monkeypatch.setattr(shell.window, "get_size", lambda: (2000, 1400))
    monkeypatch.setattr(shell.window, "set_fullscreen", lambda *_on, **_size: None)
    monkeypatch.setattr(shell.window, "set_size", lambda *size: asked.append(size))
    monkeypatch.setattr(sys, "platform", platform)
    shell.window.set_full_screen(True)
    shell.window.set_full_screen(False)
    assert asked == [(1000, 700)]


def test_a_failing_pad_library_costs_only_the_pads(monkeypatch):
    warnings = []
    monkeypatch.setitem(sys.modules, "pyglet.input", None)
    Pads(print, warnings.append).look_for_pads()
    assert [warning.message.partition(":")[0] for warning in warnings] == [
        "Gamepads cannot be used"
    ]


OLD_OPENGL = """
import sys, pyglet
pyglet.options.shadow_window = False
from launcher.cli.main import main
from launcher.window import shell

def fail(*_arguments):
    from pyglet.graphics.shader import ShaderException
    sys.platform = platform
    raise ShaderException("GLSL 3.30 is not supported")

platform, shell.Shell = sys.argv.pop(), fail
main()
"""


@pytest.mark.parametrize(("platform", "advice"), [("win32", "Microsoft"), ("darwin", "macOS")])
def test_old_opengl_gets_one_sentence_with_advice_for_that_system(desk, platform, advice):
    said = run(sys.executable, "-c", OLD_OPENGL, platform, cwd=ROOT).stderr
    assert said.startswith("OpenGL 3.3 is missing")
    assert (advice in said, said.count("\n")) == (True, 1)


@pytest.fixture
def no_variables(monkeypatch):
    for name in LANGUAGE_VARIABLES:
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(("number", "language"), [(0x040C, "fr"), (0x0C0C, "fr"), (0x0407, "en")])
def test_windows_tells_its_language_by_a_number(no_variables, monkeypatch, number, language):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: number)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    assert system_language() == language


@pytest.mark.parametrize(
    ("languages", "language"), [(["fr-CA", "en"], "fr"), (["en-FR", "fr"], "en"), ([], "en")]
)
def test_macos_tells_its_language_in_the_preferences(
    no_variables, monkeypatch, tmp_path, languages, language
):
    file = tmp_path / "Library" / "Preferences" / ".GlobalPreferences.plist"
    file.parent.mkdir(parents=True)
    file.write_bytes(plistlib.dumps({"AppleLanguages": languages}, fmt=plistlib.FMT_BINARY))
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    monkeypatch.setattr(sys, "platform", "darwin")
    assert system_language() == language
