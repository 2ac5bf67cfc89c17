"""`between`, `since` and music: how they go with time, and when the launcher may sleep."""

import pytest

from launcher import Session
from tests.driver import CATCH, ENDLESS, Driver, borne
from tests.test_pointer import shapes
from tests.test_sound import write_wav

TURN_BASED = ("ticks_per_second = 8", "ticks_per_second = None")


def showing(plugin, name, *changes):
    """A player of a Catch whose view prints one of the canvas's numbers."""
    view = ("    canvas.rect(", f"    canvas.text(canvas.{name}, 0, 0)\n    canvas.rect(")
    plugin("catch.py", CATCH, view, *changes)
    user = Driver()
    user.play("catch")
    return user


def shown(user):
    user.settle()
    return pytest.approx(float(shapes(user)[0].text), abs=0.01)


def test_between_goes_from_one_tick_to_the_next_at_the_screens_pace(plugin):
    user = showing(plugin, "between")
    assert shown(user) == 1
    user.wait(0.125 * 1.25)
    assert shown(user) == 0.25
    assert user.due - user.now == pytest.approx(1 / 60)


def test_a_pause_is_still_and_idle_and_nothing_goes_back_after_it(plugin):
    user = showing(plugin, "between", ENDLESS)
    user.wait(0.125 * 1.5)
    user.settle()
    user.keys("Escape")
    user.wait(10)
    assert (shown(user), user.due) == (0.5, None)
    user.keys("Escape")
    assert shown(user) == 0.5


def test_a_view_that_reads_neither_sleeps_until_the_next_tick(user):
    user.click("play")
    user.keys("Left")
    user.wait(0.125)
    assert user.due - user.now == pytest.approx(0.125, abs=1e-4)


def test_since_counts_from_a_press_not_its_release_and_stops_at_three(plugin):
    user = showing(plugin, "since", TURN_BASED)
    assert shown(user) == 3
    user.down("Left")
    user.wait(0.5)
    user.up("Left")
    assert shown(user) == 0.5
    user.wait(10)
    assert (shown(user), user.due) == (3, None)


def test_since_counts_from_the_end_on_the_end_screen_and_in_a_replay(plugin):
    user = showing(plugin, "since", ("self.y -= 1", "self.end()"))
    user.wait(1.125)
    assert (user.screen, shown(user)) == ("End", 1)
    user.click("more", "scores", "round 0")
    user.wait(0.625)
    assert shown(user) == 0.5


@pytest.mark.parametrize(("name", "settled"), [("between", 1), ("since", 3)])
def test_with_no_animations_or_no_window_the_picture_is_settled(plugin, name, settled):
    Session().options.update({"animations": False})
    user = showing(plugin, name)
    user.keys("Left")
    user.wait(0.15)
    assert (shown(user), float(user.round.frame().shapes[0].text)) == (settled, settled)
    assert user.due - user.now == pytest.approx(0.1, abs=1e-4)


@pytest.fixture
def tune(plugin):
    music = ("self.y -= 1", "self.context.music('tune')")
    stop = (
        "    def tick(",
        "    def release(self, _):\n        self.context.music(None)\n\n    def tick(",
    )
    path = plugin(
        "catch.py",
        CATCH,
        music,
        stop,
        ("controls=controls", "controls=controls, sounds={'tune': 'a.wav'}"),
    )
    write_wav(path.with_name("a.wav"), 800)
    return path.with_name("a.wav")


def music_of(user):
    return [(voice.sound, voice.playing) for voice in user.output.voices]


def test_music_pauses_with_the_round_comes_back_on_resume_and_can_be_stopped(tune):
    user = Driver()
    user.play("catch")
    user.wait(4)
    assert music_of(user) == [(tune, True)]
    user.keys("Escape")
    user.click("again")
    assert music_of(user) == [(tune, False)]
    user.keys("Escape")
    user.click("menu")
    assert music_of(user) == []
    user.click("play", "resume")
    assert music_of(user) == [(tune, True)]
    user.keys("Left")
    assert music_of(user) == []


def test_check_names_music_that_does_not_exist(plugin):
    plugin("catch.py", CATCH, ("self.y -= 1", "self.context.music('tune')"))
    assert "There is no sound “tune”" in borne("check", "catch", status=1)
