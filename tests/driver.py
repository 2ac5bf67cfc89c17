"""Uses the launcher's screens as a player does, with a clock of its own and no display."""

import os
import subprocess
import sys
from pathlib import Path

from launcher import Session, _
from launcher.host.profile import UserProfile
from launcher.kit.drawing import Drawing
from launcher.loading.resolve import Request, resolve
from launcher.ui import events
from launcher.ui.app import WINDOW_VIEWPORT, App
from launcher.ui.destinations import ToFirstRound
from launcher.ui.toolkit.layout import Viewport

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples"
CATCH = (EXAMPLES / "catch.py").read_text("utf-8")
ENDLESS = ("self.end(won=False)", "self.y = 11")  # a change to Catch
SAMPLES = ROOT / "tests" / "samples"
UPRIGHT = Viewport(360, 640, "page", touch=True)
SIDEWAYS = Viewport(640, 360, "page", touch=True)


def run(*command, env=None, **options):
    """A pipe is in the system's own encoding, such as cp1252, unless Python is told otherwise."""
    env = {"PYTHONIOENCODING": "utf-8", **(os.environ if env is None else env)}
    encoding = env["PYTHONIOENCODING"]
    return subprocess.run(command, capture_output=True, encoding=encoding, env=env, **options)


def borne(*arguments, status=0, **options):
    """Run the real command line. Gives all that it printed."""
    command = [sys.executable, str(ROOT / "main.py"), *map(str, arguments)]
    done = run(*command, timeout=120, **options)
    assert done.returncode == status and "Traceback" not in done.stderr, done.stdout + done.stderr
    return done.stdout + done.stderr


def spec_of(session, game, **request):
    """The round that this user would get."""
    return resolve(Request(game, **request), UserProfile(session))


class Driver:
    def __init__(self, *plugin_folders, session=None, viewport=WINDOW_VIEWPORT, frame_seconds=0):
        """With `frame_seconds`, a wait draws no more often than that, as a slow machine would."""
        self.viewport, self._frame_seconds = viewport, frame_seconds
        self.session = session or Session(plugin_folders)
        self.app = App(self.session, viewport)
        self.session.create_default_files()
        self.now, self.sounds = 1000.0, []
        self.settle()

    @property
    def top(self):
        return self.app.stack.top

    @property
    def menu(self):
        return self.app.router.menu

    @property
    def screen(self):
        return type(self.top).__name__

    @property
    def round(self):
        return self.top.round

    @property
    def text(self):
        return "\n".join(Drawing(self.picture).texts)

    @property
    def picture(self):
        return self.output.picture

    def step(self):
        self.output = self.app.advance(self.now, self.viewport)
        times = self.output.next_time, self.app.background_time
        self.due = min((time for time in times if time is not None), default=None)
        self.sounds += self.output.sounds

    def settle(self):
        """What the window does after each event."""
        self.step()
        while self.due is not None and self.due <= self.now:
            self.step()

    def send(self, event):
        self.app.handle(event)
        self.settle()

    def down(self, key):
        self.send(events.KeyDown((key,)))

    def up(self, key):
        self.send(events.KeyUp((key,)))

    def look_away(self):
        self.send(events.FocusLost())

    def turn_to(self, viewport):
        self.viewport = viewport
        self.settle()

    def back(self):
        self.app.stack.back()
        self.settle()

    def wait(self, seconds):
        end = self.now + seconds + 1e-6
        while self.due is not None and self.due <= end:
            self.now = max(self.due, min(end, self.now + self._frame_seconds))
            self.settle()
        self.now = end

    def keys(self, *keys):
        for key in keys:
            self.down(key)
            self.up(key)

    def type(self, text):
        for character in text:
            self.send(events.Typing(character))

    def click_at(self, x, y, button="left"):
        self.send(events.MouseDown(x, y, button))
        self.send(events.MouseUp(button))

    def click(self, *names):
        for name in names:
            self.click_at(*self.top.compose().buttons[name].box.center)

    def agree(self, label):
        """Answer a question with its second button, after a look at it."""
        self.wait(1)
        self.click(_(label))
        self.wait(1)

    def choose(self, game):
        self.menu.choose(game)
        self.settle()

    def play(self, game):
        self.choose(game)
        self.click("new" if self.menu.card.has_save else "play")

    def start(self, request):
        """Start a round as the command line does, past the menu and the seats."""
        game = resolve(request, UserProfile(self.session)).game
        self.app.router.go(ToFirstRound(game, request))

    def lose(self):
        """Let the round run until its end screen shows its buttons."""
        for _second in range(600):
            if self.screen == "Play":
                self.wait(1)
        self.wait(1)
        assert self.screen == "End"
