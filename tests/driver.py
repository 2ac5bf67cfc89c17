"""Uses the launcher's screens as a player does, with a clock of its own and no display."""

import os
import subprocess
import sys
from pathlib import Path

from launcher import Session, _
from launcher.kit.drawing import Drawing
from launcher.window.app import App

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples"
CATCH = (EXAMPLES / "catch.py").read_text("utf-8")
ENDLESS = ("self.end(won=False)", "self.y = 11")  # a change to Catch
SAMPLES = ROOT / "tests" / "samples"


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


class Driver:
    def __init__(self, *plugin_folders, session=None):
        self.session = session or Session(plugin_folders)
        self.app = App(self.session)
        self.session.settle_in()
        self.now = 1000.0
        self.settle()

    @property
    def screen(self):
        return type(self.app.screen).__name__

    @property
    def round(self):
        return self.app.screen.round

    @property
    def text(self):
        return "\n".join(Drawing(self.app.frame()).texts)

    def settle(self):
        """What the window does after each event."""
        while True:
            self.app.update(self.now)
            self.app.frame()
            self.due = self.app.next_update(self.now)
            if self.due is None or self.due > self.now:
                return

    def send(self, *event):
        self.app.send(*event)
        self.settle()

    def wait(self, seconds):
        end = self.now + seconds + 1e-6
        while self.due is not None and self.due <= end:
            self.now = self.due
            self.settle()
        self.now = end

    def keys(self, *keys):
        for key in keys:
            self.send("key_down", key)
            self.send("key_up", key)

    def type(self, text):
        for character in text:
            self.send("text", character)

    def click_at(self, x, y, button="left"):
        self.send("mouse_down", x, y, button)
        self.send("key_up", f"Mouse {button}")

    def click(self, *names):
        for name in names:
            self.click_at(*self.app.screen.compose().buttons[name].box.center)

    def agree(self, label):
        """Answer a question with its second button, after a look at it."""
        self.wait(1)
        self.click(_(label))
        self.wait(1)

    def choose(self, game):
        self.app.menu.choose(game)

    def play(self, game):
        self.choose(game)
        self.click("new" if self.app.menu.card.has_save else "play")

    def lose(self):
        """Let the round run until its end screen shows its buttons."""
        for _second in range(600):
            if self.screen == "Play":
                self.wait(1)
        self.wait(1)
        assert self.screen == "End"
