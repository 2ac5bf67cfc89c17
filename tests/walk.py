"""A seeded random walk, which gives each kind of screen random events in each layout.

For a long one, with other seeds: BORNE_WALK=100-109 pytest tests/test_*walk.py
"""

import importlib
import inspect
import os
import pkgutil
from collections import defaultdict
from itertools import product
from random import Random

from launcher import UserError
from launcher.contract.translation import set_language
from launcher.loading.guard import PluginFailed
from launcher.ui import events
from launcher.ui.app import WINDOW_VIEWPORT, App
from launcher.ui.router import Router
from launcher.ui.screens.dialogs.message import Question
from launcher.ui.screens.round.play import Phase
from launcher.ui.toolkit.layout import Viewport
from launcher.ui.toolkit.screen import Screen
from tests.driver import SIDEWAYS, UPRIGHT

FIRST_SEED, _dash, LAST_SEED = os.environ.get("BORNE_WALK", "1").partition("-")
SEEDS = range(int(FIRST_SEED), int(LAST_SEED or FIRST_SEED) + 1)
MOST_VISITS = 20  # to one screen, until it has had an event in each layout
FREE_EVENTS = 40  # after those, wherever they lead

WINDOW_LAYOUTS = {
    "wide": [WINDOW_VIEWPORT, Viewport.of(1920, 1080, "window")],
    "narrow": [Viewport.of(400, 900, "window"), Viewport.of(360, 360, "window")],
    "short": [Viewport.of(640, 360, "window"), Viewport.of(1200, 400, "window")],
}
TOUCH_LAYOUTS = {
    "wide, touched": [Viewport.of(1024, 768, "page", touch=True)],
    "narrow, touched": [UPRIGHT, Viewport.of(768, 1024, "page", touch=True)],
    "short, touched": [
        SIDEWAYS,
        Viewport(360, 300, "page", touch=True),  # what a phone's keyboard leaves
        Viewport(844, 150, "page", touch=True),
    ],
}
LAYOUTS = WINDOW_LAYOUTS | TOUCH_LAYOUTS
KEYS = ["Left", "Right", "Up", "Down", "Enter"] * 3
KEYS += ["Escape", "Space", "Tab", "Backspace", "C", "R", "F1", "PageDown", "Num5"]
PAD = ["dpleft", "dpright", "dpup", "dpdown", "a", "b", "y", "start", "back"]
CHARACTERS = "eaisnrtolu zkwé7щ{%\\'\"/\r\x1b😀"


def screens_in(package):
    """Name the kinds of screen in a package. One that does not draw is only a base for others."""
    folders = importlib.import_module(package).__path__
    return {
        kind.__name__
        for module in pkgutil.walk_packages(folders, f"{package}.")
        for kind in vars(importlib.import_module(module.name)).values()
        if isinstance(kind, type) and issubclass(kind, Screen)
        if kind.__module__ == module.name and kind.draw is not Screen.draw
        if not inspect.isabstract(kind)
    }


def layout_of(viewport):
    shape = "narrow" if viewport.is_narrow else "short" if viewport.is_short else "wide"
    return f"{shape}, touched" if viewport.touch else shape


def raise_failures(monkeypatch):
    """Have the App raise a fault that it would show. A user's mistake is still a message."""

    def reraise(router, error, *rest, show_failure=Router.show_failure):
        if isinstance(error, PluginFailed) or not isinstance(error, UserError):
            raise error
        show_failure(router, error, *rest)

    monkeypatch.setattr(Router, "show_failure", reraise)
    monkeypatch.setattr(App, "close", lambda _app: None)  # chance presses Quit


class Walk:
    """Random events for a Driver. It notes in which layouts each kind of screen has had one."""

    layouts = LAYOUTS

    def __init__(self, user, seed, files):
        """`files` are those to drop, by name."""
        self.user, self.random, self.files = user, Random(seed), files
        self.seen = defaultdict(set)

    def missed(self, screens):
        """List each screen with each layout in which it has had no event."""
        pairs = product(sorted(screens), self.layouts)
        return [(screen, layout) for screen, layout in pairs if layout not in self.seen[screen]]

    def explore(self, screen, steps):
        """Go to a screen until it has had an event in each layout, then wander on from it."""
        self.seen.pop(screen, None)  # other steps may have led to it in another state
        for _visit in range(MOST_VISITS):
            self.go_home()
            for step in steps:
                self.take(step)
            while self.user.screen == screen and (missed := self.missed([screen])):
                self.turn_to(self.random.choice(missed)[1])
                self.event()
            if not self.missed([screen]):
                break
        assert self.missed([screen]) == [], f"the steps have led to {self.user.screen}"
        for _event in range(FREE_EVENTS):
            if self.random.random() < 0.1:
                self.turn_to(self.random.choice(list(self.layouts)))
            self.event()

    def go_home(self):
        """Reach the first screen with keys alone, which shows that no screen is a dead end."""
        user = self.user
        self.turn_to("wide")
        for pad in list(user.app.stack.pads):  # with one, some steps would lead elsewhere
            user.send(events.PadChange(pad, False))
        for _press in range(20):
            if user.app.stack.at_menu:
                return
            top, buttons = user.top, user.top.compose().buttons
            ways_out = [name for name in ("menu", "give up") if name in buttons]
            if isinstance(top, Question):
                user.keys("Right", "Enter")
            elif ways_out and getattr(top, "phase", None) is not Phase.INTERRUPTED:
                top.focus = ways_out[0]
                user.keys("Enter")
            else:
                user.keys("Escape")
        raise AssertionError(f"no way back from {user.app.stack.screens}")

    def take(self, step):
        """Take one step to a screen: a function of the Driver, a file to drop, or a button."""
        if callable(step):
            step(self.user)
        elif step in self.files:
            self.user.app.handle(events.Drop(self.files[step]))
        elif button := self.user.top.compose().buttons.get(step):  # chance may have taken it away
            button.press()

    def turn_to(self, layout):
        """Change the screen's shape. No time passes, so a screen that soon goes is still there."""
        self.user.viewport = self.user.app.stack.viewport = self.random.choice(self.layouts[layout])
        self.user.top.compose()

    def event(self):
        self.seen[self.user.screen].add(layout_of(self.user.viewport))
        weights = self.weights()
        self.random.choices(list(weights), list(weights.values()))[0]()
        self.user.settle()

    def weights(self):
        """Give each kind of event, with how often it comes."""
        often = {self.key: 30, self.button: 25, self.text: 10, self.wait: 10}
        return often | {self.pad: 8, self.click: 7, self.drop: 2, self.accident: 8}

    def key(self):
        key = self.random.choice(KEYS)
        self.user.app.handle(events.KeyDown((key,)))
        if self.random.random() < 0.8:
            self.user.app.handle(events.KeyUp((key,)))

    def pad(self):
        key = f"Pad{self.random.randint(1, 2)}:{self.random.choice(PAD)}"
        self.user.app.handle(events.KeyDown((key,)))
        self.user.app.handle(events.KeyUp((key,)))

    def button(self):
        if buttons := list(self.user.top.compose().buttons.values()):
            self.user.app.handle(events.MouseDown(*self.random.choice(buttons).box.center, "left"))
            self.user.app.handle(events.MouseUp("left"))

    def point_in(self, width, height):
        return self.random.randint(-5, width + 5), self.random.randint(-5, height + 5)

    def click(self):
        place = self.point_in(self.user.viewport.width, self.user.viewport.height)
        self.user.click_at(*place, self.random.choice(["left", "middle", "right"]))

    def text(self):
        self.user.app.handle(events.Typing(self.random.choice(CHARACTERS)))

    def wait(self):
        self.user.wait(self.random.choice([0.2, 1, 3.5]))

    def drop(self):
        self.user.app.handle(events.Drop(self.random.choice(list(self.files.values()))))

    def accident(self):
        random, user = self.random, self.user
        event = random.choice(
            [
                events.FocusLost(),
                events.Back(),
                events.MayClose(),
                events.PadChange(f"Pad{random.randint(1, 4)}", True),
                events.PadChange(f"Pad{random.randint(1, 2)}", False),
                events.Aim(random.uniform(-1, 1), random.uniform(-1, 1), "Pad1"),
                events.Paste(random.choice(["chat\r\nété", "\0\t", "x" * 999])),
                events.Scroll(random.choice([-1, 1])),
                "language",
                "sleep",
            ]
        )
        if event == "language":
            set_language(random.choice(["en", "fr"]))
        elif event == "sleep":
            user.now += 60
        else:
            user.app.handle(event)
