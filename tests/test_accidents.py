"""No stray key or click loses anything."""

from types import SimpleNamespace

import pytest

from launcher import Session
from launcher.rounds import runner
from launcher.storage import folders
from tests.driver import CATCH, Driver


@pytest.fixture
def user(plugin):
    """The usual player, on a machine that draws ten pictures a second."""
    plugin()
    user = Driver(frame_seconds=0.1)
    user.choose("catch")
    yield user
    user.app.close()


def saves(game="tetris"):
    return Session().history.saved(game, "P1")


def leave_a_save(user, game="tetris"):
    user.play(game)
    user.wait(4)
    user.keys("Escape")
    user.click("menu")


def stall(user):
    user.now += 0.35
    user.settle()


@pytest.mark.parametrize("interruption", [stall, Driver.look_away])
@pytest.mark.parametrize("keys", [("Down", "Space"), ("Pad1:dpdown", "Pad1:a")])
@pytest.mark.parametrize("pace", [0.1, 2])
def test_a_pause_that_came_by_itself_ignores_the_games_keys(user, interruption, keys, pace):
    user.play("tetris")
    user.wait(5)
    played = user.round
    interruption(user)
    for key in keys * 4:
        user.wait(pace)
        user.keys(key)
    assert user.round is played
    assert played.paused
    user.keys("Escape")
    assert played.running


def test_a_game_too_heavy_for_its_pace_slows_down_and_does_not_pause(user, monkeypatch):
    def heavy_tick(self):
        tick(self)
        user.now += 0.04

    user.play("tetris")
    user.wait(5)
    tick = runner.Runner._tick
    monkeypatch.setattr(runner.Runner, "_tick", heavy_tick)
    monkeypatch.setattr(runner, "time", SimpleNamespace(perf_counter=lambda: user.now))
    user.now += 0.1
    for _frame in range(20):
        user.step()
    assert user.round.running


def test_such_a_pause_still_answers_to_enter_and_gives_its_choices_to_tab(user):
    user.play("tetris")
    user.wait(5)
    stall(user)
    user.keys("Enter")
    assert user.round.running
    stall(user)
    user.keys("Tab", "Down", "Space")
    assert (user.screen, len(saves())) == ("Menu", 1)


def test_the_end_screen_waits_until_the_games_keys_stop_coming(user):
    user.play("tetris")
    for _press in range(60):
        user.keys("Space")
        user.wait(0.3)
    assert user.screen == "End"
    assert "Play again" not in user.text
    user.wait(1)
    assert "Play again" in user.text


def test_the_last_picture_stays_a_moment_even_if_no_key_comes(user):
    user.click("play")
    user.round.model.end(won=False)
    user.settle()
    user.wait(0.6)
    user.keys("Enter")
    assert (user.screen, "Play again" in user.text) == ("End", False)
    user.wait(0.2)
    assert "Play again" in user.text


def test_a_failure_is_not_dismissed_by_the_games_keys(plugin):
    plugin("catch.py", CATCH, ('["Left"]', '["Space"]'), ("self.y -= 1", "self.y /= 0"))
    user = Driver()
    user.play("catch")
    for _press in range(10):
        user.wait(0.3)
        user.keys("Space")
    assert "has failed" in user.text


@pytest.mark.parametrize("row", range(5))
def test_no_double_click_discards_a_save(user, row):
    for _save in range(5):
        leave_a_save(user)
    user.click("saves")
    box = user.top.compose().buttons[f"discard {row}"].box
    for _click in range(2):
        user.click_at(*box.center)
    user.click("Discard")  # not even if the question's own button is under the pointer
    assert len(saves()) == 5
    user.agree("Discard")
    assert len(saves()) == 4


def test_a_lone_save_can_be_discarded(user):
    leave_a_save(user)
    user.click("saves", "discard 0")
    user.agree("Discard")
    assert saves() == []


@pytest.mark.parametrize("buttons", [["again"], ["more", "give up"]])
def test_giving_a_round_up_asks_first_and_enter_says_no(user, buttons):
    leave_a_save(user)
    user.click("play", *buttons)
    user.keys("Enter")
    assert (user.screen, len(saves())) == ("Play", 1)
    user.click(*buttons)
    user.agree("Give it up")
    assert saves() == []


@pytest.mark.parametrize("game", ["tetris", "pendu"])
@pytest.mark.parametrize(("seconds", "count"), [(2, 0), (4, 1)])
def test_a_round_left_within_its_first_seconds_leaves_no_save(user, game, seconds, count):
    user.play(game)
    user.type("e")
    user.wait(seconds)
    user.keys("Escape")
    user.wait(60)  # a pause is no play
    assert ("Save and leave" in user.text) == bool(count)
    user.app.close()
    assert len(saves(game)) == count


def test_resetting_the_settings_asks_first(user):
    file = folders.plugin_settings() / "snake.toml"
    file.write_text("[snake]\nspeed = 20\n")
    user.choose("snake")
    user.click("settings", "reset")
    user.keys("Enter")
    assert "speed = 20" in file.read_text()


def test_ctrl_c_in_the_middle_of_a_tick_keeps_the_last_save(plugin):
    interrupts = "self.score += 1\n        if self.score == 40: raise KeyboardInterrupt"
    plugin("catch.py", CATCH, ("self.y -= 1", interrupts))
    user = Driver()
    user.play("catch")
    with pytest.raises(KeyboardInterrupt):
        user.wait(10)
    user.app.close()
    later = Driver()
    later.choose("catch")
    later.click("play")
    assert later.round.ticks == 25
