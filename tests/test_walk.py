"""A seeded random walk over every screen of a real window, which changes to a phone's shapes.

For a long one: BORNE_WALK=100000 pytest tests/test_walk.py
"""

import os
import time
from collections import Counter
from random import Random

import pyglet
import pytest

from launcher import Session, UserError, start
from launcher.contract.record import Challenge
from launcher.contract.translation import set_language
from launcher.host.challenges import encoded
from launcher.loading.guard import PluginFailed
from launcher.ui import events
from launcher.ui.app import WINDOW_VIEWPORT, App
from launcher.ui.router import Router
from launcher.ui.screens.dialogs.text_sheet import TextSheet
from launcher.ui.screens.round.play import Phase
from launcher.ui.toolkit.layout import Viewport
from launcher.ui.toolkit.screen import Screen
from tests.driver import EXAMPLES, ROOT, SIDEWAYS, UPRIGHT

EVENTS = int(os.environ.get("BORNE_WALK", "2500"))
TURNS = 0.04  # the chance that the screen changes its shape after an event
VIEWPORTS = [WINDOW_VIEWPORT, UPRIGHT, SIDEWAYS] * 3 + [
    Viewport.of(360, 360, "window"),
    Viewport.of(400, 900, "window"),
    Viewport(360, 300, "page", touch=True),  # what a phone's keyboard leaves
    Viewport(844, 150, "page", touch=True),
]
KEYS = ["LEFT", "RIGHT", "UP", "DOWN", "ENTER"] * 3 + [
    "ESCAPE",
    "SPACE",
    "TAB",
    "BACKSPACE",
    "C",
    "F1",
    "PAGEDOWN",
    "NUM_5",
]
PAD = ["dpleft", "dpright", "dpup", "dpdown", "a", "b", "y", "start", "back"]
WAYS_IN = [  # chance alone would miss some screens: a game, then buttons, or files to drop
    ("tetris", "mode endless", "play", "wait", "leave", "new", "wait", "leave", "play", "save 0"),
    ("catch", "play", "wait", "wait", "wait"),
    ("pendu", "player", "add"),
    ("snake", "mode arena", "play", "start"),
    ("tetris", "mode marathon", "scores"),
    ("pendu", "mode duel", "play"),
    ("tetris", "controls"),
    ("snake", "mode classic", "leave", "bots", "start"),
    ("snake", "mode classic", "leave", "looks", "more", "looks"),
    ("snake", "mode arena", "play", "start", *["wait"] * 4, "leave", "scores", "matches"),
    ("snake", "mode worlds", "levels", "world.txt"),
    ("connect_four", "play", "start"),
    ("catch", "scores", "round 0"),
    ("pendu", "mode classic", "settings", "field category"),
    ("tetris", "mode versus", "play", "controls 0", "back", "start"),
    ("catch", "challenge.json", "play"),
    ("tetris", "mode puzzles", "levels", "add", "type", "done"),
    ("catch", "problems"),
    ("snake", "turn", "extensions", "more", "extensions"),
    ("catch", "cut.json"),
    ("catch", "record.json"),
]


@pytest.fixture
def files(tmp_path):
    """What people drop on a window, by name."""
    record = start("snake", seed=1).record()
    contents = {
        "record.json": record.encoded(),
        "challenge.json": encoded(Challenge.of(record, "Défi")),
        "cut.json": record.encoded()[:60],
        "world.txt": (ROOT / "plugins/snake_modes/levels/08-vault.txt").read_bytes(),
        "puzzle.txt": (ROOT / "plugins/tetris/levels/06-zigzag.txt").read_bytes(),
        "words.txt": b"chat\nchien\n",
        "photo.png": b"\x89PNG\0",
    }
    for name, data in contents.items():
        (tmp_path / name).write_bytes(data)
    return {name: tmp_path / name for name in [*contents, "gone.txt", "."]}


def kinds_of(screen, packages=("launcher.ui.", "launcher.web.")):
    """Name the kinds of screen in these packages. A room's have test_room_screens.py."""
    own = {screen.__name__} if screen.__module__.startswith(packages) else set()
    kinds = own.union(*(kinds_of(kind, packages) for kind in screen.__subclasses__()))
    return kinds - {"Screen"}


def wait(app, clock, steps):
    for _step in range(steps):
        clock[0] += 0.2
        app.advance(clock[0], app.stack.viewport)


def walk(shell, random, clock, files):
    """One event."""
    send, app, (width, height) = shell.window.dispatch_event, shell.app, shell.window.get_size()
    kind = random.choices(
        ["key", "pad", "button", "click", "text", "wait", "drop", "other"],
        [30, 8, 25, 5, 12, 15, 2, 4],
    )[0]
    if kind == "key":
        symbol = getattr(pyglet.window.key, random.choice(KEYS))
        send("on_key_press", symbol, 0)
        if random.random() < 0.8:
            send("on_key_release", symbol, 0)
    elif kind == "pad":
        key = f"Pad{random.randint(1, 2)}:{random.choice(PAD)}"
        app.handle(events.KeyDown((key,)))
        app.handle(events.KeyUp((key,)))
    elif kind == "button" and (buttons := app.stack.top.compose().buttons):
        app.handle(events.MouseDown(*random.choice(list(buttons.values())).box.center, "left"))
        app.handle(events.MouseUp("left"))
    elif kind == "click":
        place = (
            random.randint(-5, width + 5),
            random.randint(-5, height + 5),
            random.choice([1, 2, 4]),
        )
        send("on_mouse_motion", *place[:2], 0, 0)
        send("on_mouse_press", *place, 0)
        send("on_mouse_release", *place, 0)
    elif kind == "text":
        send("on_text", random.choice("eaisnrtolu zkwé7щ{%\\'\"/\r\x1b😀"))
    elif kind == "wait":
        wait(app, clock, random.choice([1, 5, 50]))
    elif kind == "drop":
        app.handle(events.Drop(random.choice(list(files.values()))))
    else:
        random.choice(
            [
                lambda: shell.window.set_size(random.randint(1, 1280), random.randint(1, 1024)),
                lambda: app.handle(events.FocusLost()),
                lambda: app.handle(events.Back()),
                lambda: app.handle(events.PadChange(f"Pad{random.randint(1, 4)}", True)),
                lambda: app.handle(events.PadChange(f"Pad{random.randint(1, 2)}", False)),
                lambda: app.handle(events.Paste(random.choice(["chat\r\nété", "\0\t", "x" * 999]))),
                lambda: set_language(random.choice(["en", "fr"])),
                lambda: send("on_mouse_scroll", 0, 0, 0, random.choice([-1, 1])),
                lambda: clock.append(clock.pop() + 60),
            ]
        )()


def take(step, app, clock, files):
    """One step of a way in. Chance may have taken its button away."""
    if step in files:
        app.handle(events.Drop(files[step]))
    elif step == "wait":
        wait(app, clock, 25)
    elif step == "type":
        app.handle(events.Paste("Mine"))
    elif step == "turn":
        app.advance(clock[0], UPRIGHT)
    elif step == "leave":
        app.stack.back_to_menu()
    elif button := app.stack.top.compose().buttons.get(step):
        button.press()


def test_no_event_raises_and_no_screen_is_a_dead_end(xvfb, monkeypatch, plugin, files):
    if xvfb is None:
        pytest.skip("needs Xvfb")
    from launcher.window import fonts
    from launcher.window.shell import Shell

    def reraise(router, error, *rest, show_failure=Router.show_failure):
        """A bad path typed in a setting is a message. Any other error is a fault."""
        if isinstance(error, PluginFailed) or not isinstance(error, UserError):
            raise error
        show_failure(router, error, *rest)

    monkeypatch.setattr(Router, "show_failure", reraise)
    monkeypatch.setattr(App, "close", lambda _app: None)
    monkeypatch.setattr(Shell, "wake", lambda *_: None)  # the walk has its own loop and clock
    monkeypatch.setattr(pyglet.window.Window, "_enable_event_queue", False)
    random, clock, seen = Random(1), [time.perf_counter()], Counter()
    plugin("typo.py", "def broken(:")
    app = App(Session([EXAMPLES]))
    shell = Shell(app, (960, 640))
    for event in range(EVENTS):
        walk(shell, random, clock, files)
        viewport = app.stack.viewport
        if random.random() < TURNS:
            viewport = random.choice(VIEWPORTS)
        shell.output = app.advance(clock[0], viewport)
        seen[type(app.stack.top).__name__] += 1
        if event % 5 == 0:
            shell.window.dispatch_events()
            shell.paint()
        if event % 100 == 99:  # there is always a way back
            app.advance(clock[0], WINDOW_VIEWPORT)  # which has the buttons of the ways in
            for _press in range(12):
                if isinstance(sheet := app.stack.top, TextSheet):
                    sheet._first_text = sheet.area.text  # or Escape asks, and then says no
                ignores_enter = getattr(app.stack.top, "phase", None) is Phase.INTERRUPTED
                leaves = "menu" in app.stack.top.compose().buttons and not ignores_enter
                app.stack.top.focus = "menu" if leaves else app.stack.top.focus
                app.handle(events.KeyDown(("Enter" if leaves else "Escape",)))
                app.advance(clock[0], app.stack.viewport)
            assert app.stack.at_menu, (event, app.stack.screens)
            game, *steps = WAYS_IN[event // 100 % len(WAYS_IN)]
            app.router.menu.choose(game)
            for step in steps:
                take(step, app, clock, files)
                seen[type(app.stack.top).__name__] += 1
    fonts.forget_fonts()
    shell.window.close()
    print(seen)
    assert set(seen) == kinds_of(Screen)
    assert app.session.notices.all() == []
