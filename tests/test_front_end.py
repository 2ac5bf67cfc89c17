"""What a second front end would rely on: the runner, layout, and no pyglet or thread."""

import sys
from collections import deque

import pytest

from launcher import Session, start
from launcher.contract.drawing.geometry import Box
from launcher.contract.record import Press
from launcher.rounds.runner import Runner
from launcher.ui.toolkit.layout import REST, Viewport, columns, rows
from launcher.ui.toolkit.text_fitting import fit
from tests.driver import ROOT, Driver, run

BARE = """
import sys, threading
sys.modules["pyglet"] = threading.Thread.start = None
from tests.driver import Driver

user = Driver()
user.play("tetris")
user.wait(10)
print(len(Driver().session.history.saved("tetris", "P1")))
"""


def test_a_round_is_played_and_saved_with_no_pyglet_and_no_thread():
    done = run(sys.executable, "-c", BARE, cwd=ROOT)
    assert (done.stdout, done.stderr) == ("1\n", "")


class Script:
    def __init__(self, tick, action):
        self.tick, self.inputs = tick, deque([Press(tick, action)])

    def due(self, tick):
        return self.inputs if tick >= self.tick else deque()


def test_a_runner_keeps_time_and_takes_inputs_from_several_sources(plugin):
    plugin()
    round = start(Session().catalog.game("catch"))
    runner = Runner(round, [Script(3, "left"), Script(1, "right")])
    for now in (0, 0, 0.2, 0.4, 0.5):
        runner.advance(now)
    assert (round.ticks, runner.next_time) == (4, 0.625)
    assert round.inputs == [Press(1, "right"), Press(3, "left")]


def test_looking_at_a_screen_does_not_start_its_clock(user):
    user.menu.card.go()
    user.top.compose()
    assert user.top.runner.next_time is None


def test_rows_and_columns_share_what_fixed_sizes_leave():
    box = Box(10, 20, 100, 50)
    assert rows(box, 10, REST, gap=5) == [Box(10, 60, 100, 10), Box(10, 20, 100, 35)]
    assert [(one.x, one.width) for one in columns(box, REST, 20, REST, gap=10)] == [
        (10, 30),
        (50, 20),
        (80, 30),
    ]


@pytest.mark.parametrize(
    ("width", "most", "fitted"),
    [
        (70, 1, (10, ["one two"])),
        (40, 2, (10, ["one", "two"])),
        (56, 1, (8, ["one two"])),
        (30, 1, (6, ["on…wo"])),
    ],
)
def test_a_text_wraps_then_shrinks_then_is_cut_in_any_font(width, most, fitted):
    assert fit("one two", 10, width, most, lambda line, pixels: len(line) * pixels) == fitted


def test_a_round_is_drawn_and_clicked_in_the_viewport_that_advance_was_given(plugin):
    plugin("connect_four.py", (ROOT / "examples" / "connect_four.py").read_text("utf-8"))
    user = Driver()
    user.viewport = Viewport(1920, 1240, "window")
    user.play("connect_four")
    user.click("start")
    user.click_at(1920 / 2, 600)
    assert (user.picture.width, user.picture.height) == (1920, 1240)
    assert user.round.inputs[0].action == "drop 3"


@pytest.mark.parametrize(("kind", "has_quit"), [("window", True), ("page", False)])
def test_only_a_window_has_a_quit_button(user, kind, has_quit):
    user.viewport = Viewport(960, 640, kind)
    user.settle()
    assert ("quit" in user.top.compose().buttons) == has_quit
