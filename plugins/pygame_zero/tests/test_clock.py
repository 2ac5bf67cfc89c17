"""The clock holds its functions weakly, whatever the garbage collector does."""

import gc
from types import SimpleNamespace

import pytest

from ..built_ins.animation import Animations
from ..built_ins.clock import Clock
from ..errors import ScriptError


class Enemy:
    def __init__(self, shots):
        self.shots = shots

    def shoot(self):
        self.shots.append("shot")


@pytest.fixture
def names():
    """The globals of a program, while the collector does not run by itself."""
    gc.disable()
    yield {}
    gc.enable()


@pytest.fixture
def clock(names):
    return Clock([names])


def test_an_interval_counts_from_the_frame_in_which_it_fired(clock, names):
    shots = []
    names["enemy"] = Enemy(shots)
    clock.schedule_interval(names["enemy"].shoot, 0.03)
    for _ in range(600):
        clock.tick(1 / 60)
    assert len(shots) == 300


@pytest.mark.parametrize("circle", ["none", "its own", "its holder's"])
def test_the_timer_of_a_dropped_object_stops_at_once(clock, names, circle):
    shots = []
    names["level"] = level = {"enemies": [Enemy(shots)]}
    if circle == "its own":
        level["enemies"][0].itself = level["enemies"][0]
    if circle == "its holder's":
        level["itself"] = level
    clock.schedule_interval(level["enemies"][0].shoot, 1)
    clock.tick(1)
    del names["level"], level
    clock.tick(1)
    assert shots == ["shot"]


def test_an_object_that_is_held_outside_the_globals_keeps_its_timer(clock):
    enemy = Enemy([])
    clock.schedule(enemy.shoot, 1)
    clock.tick(1)
    assert enemy.shots == ["shot"]


def test_the_collector_is_not_run_for_what_the_globals_hold(clock, names):
    shots = []
    names["enemies"] = [Enemy(shots) for _ in range(3)]
    clock.schedule_interval(names["enemies"][2].shoot, 1)
    collections = gc.get_stats()[-1]["collections"]
    clock.tick(1)
    del names["enemies"][0]
    clock.tick(1)
    assert shots == ["shot", "shot"]
    assert gc.get_stats()[-1]["collections"] == collections


def test_a_bare_lambda_never_fires_and_is_reported_once(clock, capsys):
    for _ in range(2):
        clock.schedule(lambda: pytest.fail("it fired"), 1)
    clock.tick(1)
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("test_clock.py:")


def test_an_inner_function_that_schedules_itself_goes_on(clock):
    steps = []

    def start():
        def step():
            steps.append(clock.t)
            clock.schedule(step, 1)

        step()

    start()
    clock.tick(1)
    clock.tick(1)
    assert steps == [0, 1, 2]


def test_the_result_of_a_call_cannot_be_scheduled(clock):
    with pytest.raises(ScriptError, match=r"without \(\)"):
        clock.schedule(None, 1)


def test_an_interval_of_nothing_is_refused(clock):
    with pytest.raises(ScriptError, match="longer than 0"):
        clock.schedule_interval(print, 0)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"tween": "bounce_ends", "x": 1}, "“bounce_end”"),
        ({"duraton": 2, "x": 1}, "“duration”"),
        ({"x": (1, 2)}, r"from 0 to \(1, 2\)"),
        ({"on_finished": 3, "x": 1}, "needs a function"),
    ],
)
def test_a_wrong_animation_is_refused_as_it_starts(keywords, message):
    with pytest.raises(ScriptError, match=message):
        Animations().animate(SimpleNamespace(x=0), **keywords)


@pytest.mark.parametrize(("complete", "x"), [(False, 5), (True, 10)])
def test_a_stopped_animation_does_not_call_on_finished(complete, x):
    animations, thing = Animations(), SimpleNamespace(x=0)
    animation = animations.animate(thing, x=10, on_finished=pytest.fail)
    animations.tick(0.5)
    animation.stop(complete)
    animations.tick(1)
    assert thing.x == x
