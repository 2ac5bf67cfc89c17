"""A seeded random walk over every screen of a real window.

For a long one: BORNE_WALK=100000 pytest tests/test_walk.py
"""

import os
import time
from collections import Counter
from random import Random

import pyglet
import pytest

from launcher import Session, UserError
from launcher.contract.translation import set_language
from launcher.ui import events
from launcher.ui.app import App
from launcher.ui.routes import Routes
from tests.driver import EXAMPLES

EVENTS = int(os.environ.get("BORNE_WALK", "2500"))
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
WAYS_IN = [  # chance alone would miss some screens: a game, then buttons
    ("catch", "play"),
    ("pendu", "player"),
    ("snake", "mode arena", "play", "start"),
    ("tetris", "mode marathon", "scores"),
    ("pendu", "mode duel", "play"),
    ("tetris", "controls"),
    ("snake", "mode feast", "bots", "start"),
    ("tetris", "mode versus", "scores"),
    ("snake", "mode worlds", "levels"),
    ("connect_four", "play", "start"),
    ("catch", "scores", "round 0"),
    ("pendu", "settings"),
    ("tetris", "mode marathon", "play"),
]
SCREENS = {
    "Menu",
    "Play",
    "End",
    "Scores",
    "Replay",
    "Settings",
    "Controls",
    "PlayerList",
    "TextEntry",
    "Question",
    "Levels",
    "Seats",
    "Matches",
}


def walk(shell, random, clock):
    """One event."""
    send, app, (width, height) = shell.window.dispatch_event, shell.app, shell.window.get_size()
    kind = random.choices(
        ["key", "pad", "button", "click", "text", "wait", "other"], [30, 8, 25, 5, 12, 15, 2]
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
        for _step in range(random.choice([1, 5, 50])):
            clock[0] += 0.2
            app.advance(clock[0])
    else:
        random.choice(
            [
                lambda: shell.window.set_size(random.randint(1, 1280), random.randint(1, 1024)),
                lambda: app.handle(events.FocusLost()),
                lambda: app.handle(events.PadChange("Pad1", random.random() < 0.5)),
                lambda: set_language(random.choice(["en", "fr"])),
                lambda: send("on_mouse_scroll", 0, 0, 0, random.choice([-1, 1])),
                lambda: clock.append(clock.pop() + 60),
            ]
        )()


def test_no_event_raises_and_no_screen_is_a_dead_end(xvfb, monkeypatch):
    if xvfb is None:
        pytest.skip("needs Xvfb")
    from launcher.window import fonts
    from launcher.window.shell import Shell

    def reraise(routes, error, *rest, failure=Routes.failure):
        """A bad path typed in a setting is a message. Any other error is a fault."""
        if not isinstance(error, UserError):
            raise error
        failure(routes, error, *rest)

    monkeypatch.setattr(Routes, "failure", reraise)
    monkeypatch.setattr(App, "close", lambda _app: None)
    monkeypatch.setattr(Shell, "wake", lambda *_: None)  # the walk has its own loop and clock
    monkeypatch.setattr(pyglet.window.Window, "_enable_event_queue", False)
    random, clock, seen = Random(1), [time.perf_counter()], Counter()
    app = App(Session([EXAMPLES]))
    shell = Shell(app, (960, 640))
    for event in range(EVENTS):
        walk(shell, random, clock)
        shell.output = app.advance(clock[0])
        seen[type(app.stack.top).__name__] += 1
        if event % 5 == 0:
            shell.window.dispatch_events()
            shell.paint()
        if event % 100 == 99:  # there is always a way back
            for _press in range(12):
                ignores_enter = getattr(app.stack.top, "interrupted", False)
                leaves = "menu" in app.stack.top.compose().buttons and not ignores_enter
                app.stack.top.focus = "menu" if leaves else app.stack.top.focus
                app.handle(events.KeyDown(("Enter" if leaves else "Escape",)))
                app.advance(clock[0])
            assert app.stack.at_menu
            game, *names = WAYS_IN[event // 100 % len(WAYS_IN)]
            app.routes.menu.choose(game)
            for name in names:
                if button := app.stack.top.compose().buttons.get(name):
                    button.press()
    fonts.forget_fonts()
    shell.window.close()
    assert set(seen) >= SCREENS and app.session.notices.all() == []
    print(seen)
