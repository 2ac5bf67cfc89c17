"""A size that the model sets, finishing from the pause, the wheel, and a game with many keys."""

import pytest

from launcher.contract.record import Finish
from launcher.ui import events
from tests.driver import Driver, borne

SKETCH = """
from launcher import Game, Model, hookimpl

class Sketch(Model):
    ticks_per_second = 10
    def __init__(self, context):
        super().__init__(context)
        context.size = (200, 400)
    def press(self, action):
        self.score += 1
        self.context.size = (1200, 300)

@hookimpl
def borne_games():
    controls = {"widen": ["Space", "WheelUp", "NumEnter"]}
    more = {"controls": controls, "mouse": True, "endless": True}
    return [Game("sketch", "Sketch", Sketch, lambda *_: None, **more)]
"""


@pytest.fixture
def sketch(plugin):
    plugin("sketch.py", SKETCH)
    user = Driver()
    user.play("sketch")
    return user


def test_the_frame_has_the_size_that_the_model_has_set(sketch):
    frame = sketch.round.frame()
    assert (frame.width, frame.height) == (200, 400)


def test_the_pointer_starts_in_the_middle_of_that_size(sketch):
    mouse = sketch.round.context.mouse
    assert (mouse.x, mouse.y) == (100, 200)


def test_the_pointer_follows_a_later_size(sketch):
    sketch.keys("Space")
    sketch.send(events.MouseMove(720, sketch.viewport.stage.center[1]))
    mouse = sketch.round.context.mouse
    assert (mouse.x, mouse.y) == (900, 150)


def test_a_canvas_cannot_be_empty(sketch):
    with pytest.raises(ValueError, match="each side"):
        sketch.round.context.size = (0, 100)


def test_a_step_of_the_wheel_taps_its_key(sketch):
    for direction in (-1, 1, -1):
        sketch.send(events.Scroll(direction))
    assert sketch.round.score == 2
    assert not sketch.round.context.held


def test_the_number_pads_enter_has_a_name_of_its_own(sketch):
    sketch.send(events.KeyDown(("Enter", "NumEnter")))
    assert sketch.round.score == 1


def test_a_round_finished_from_the_pause_is_ranked_and_verified(sketch, tmp_path):
    round = sketch.round
    sketch.keys("Space", "Space")
    sketch.wait(1)
    sketch.keys("Escape")
    sketch.click("finish")
    assert sketch.screen == "End"
    history = sketch.session.history
    (table,) = history.tables("sketch")
    assert [(entry.score, entry.ranked) for entry in history.top(table.id, 5)] == [(2, True)]
    round.record().save(tmp_path / "round.json")
    borne("replay", tmp_path / "round.json", "--verify")


def test_a_game_with_its_own_end_cannot_be_finished_even_by_a_record(user):
    user.play("catch")
    user.round.give(Finish(0))
    assert not user.round.over
    user.keys("Escape")
    assert "Finish" not in user.text


def test_the_bar_of_a_game_with_many_controls_leads_to_the_others(plugin):
    many = (
        '{"widen": ["Space", "WheelUp", "NumEnter"]}',
        "{key: [key] for key in 'ABCDEFGHIJKLMNOPQR'}",
    )
    plugin("sketch.py", SKETCH, many)
    user = Driver()
    user.play("sketch")
    round = user.round
    assert "+13" in user.text  # after the two for the mouse, and five letters
    user.keys("R")
    assert round.score == 1
    user.click("chip 7")
    assert user.screen == "Controls"
    assert round.paused


def test_an_action_that_is_named_after_its_key_is_worded_as_that_key(plugin):
    plugin("sketch.py", SKETCH, ('"mouse": True', '"labels": {"widen": "WheelUp"}'))
    user = Driver()
    user.play("sketch")
    assert "Wheel up" in user.text
