import pytest

from launcher.storage import folders
from tests.driver import CATCH, ENDLESS, Driver

HOOKED = CATCH.replace("controls=controls", "controls=controls, prepare=prepare, finish=finish")
HOOKED += """
def prepare(context, player):
    player.memory["prepared"] = player.memory.get("prepared", 0) + 1

def finish(model, player):
    player.memory["finished"] = player.memory.get("finished", 0) + 1
"""

pytestmark = pytest.mark.usefixtures("short_rounds_are_saved")


def memory():
    with Driver().session.player("catch") as player:
        return player.memory


def resumed():
    user = Driver()
    user.choose("catch")
    assert "Continue" in user.text
    user.click("play")
    return user


@pytest.mark.parametrize(
    "leave",
    [lambda user: user.app.close(), lambda user: user.keys("Escape", "Down", "Down", "Enter")],
)
def test_a_round_that_is_left_goes_on_paused_where_it_was_and_finishes_once(plugin, leave):
    plugin("catch.py", HOOKED)
    user = Driver()
    user.play("catch")
    user.down("Left")
    user.wait(0.5)
    frame = user.round.frame()
    leave(user)
    user = resumed()
    user.wait(5)
    assert user.round.paused and user.round.frame() == frame
    user.keys("Enter")
    user.lose()
    user.click("more", "scores", "round 0")
    user.wait(600)
    assert "Watch again" in user.text and not user.top.mismatch
    assert memory() == {"prepared": 1, "finished": 1} and not user.session.history.saved(
        "catch", "P1"
    )


def test_a_killed_process_loses_three_seconds_at_most(plugin):
    plugin("catch.py", CATCH, ENDLESS)
    user = Driver()
    user.play("catch")
    user.wait(10)
    assert 80 - 3 * 8 <= resumed().round.ticks <= 80


def test_a_new_round_does_not_replace_a_saved_one_until_that_is_discarded(user):
    for seconds in (0.25, 0.5):
        user.play("catch")
        user.wait(seconds)
        user.keys("Escape")
        user.click("menu")
    user.click("play", "discard 0")
    user.agree("Discard")
    user.click("save 0")
    assert user.round.ticks == 2
    user.click("again")
    user.agree("Give it up")
    assert user.round.ticks == 8 and not user.session.history.saved("catch", "P1")


def test_two_launchers_that_go_on_with_one_save_both_keep_their_round(user):
    user.click("play")
    user.wait(0.25)
    user.back()
    for one in [resumed(), resumed()]:
        one.keys("Enter")
        one.lose()
    assert len(user.session.history.top(1)) == 2


def test_a_paused_round_is_saved_again_if_another_launcher_has_discarded_it(user):
    user.click("play")
    user.wait(0.25)
    user.keys("Escape")
    other = resumed()
    other.click("again")
    other.agree("Give it up")
    user.app.close()
    assert resumed().round.ticks == 2


def test_a_round_that_another_launcher_has_finished_does_not_finish_again(user):
    for _save in range(2):
        user.play("catch")
        user.wait(0.25)
        user.back()
    user.click("play")
    other = resumed()
    other.click("save 0")
    other.keys("Enter")
    other.lose()
    user.click("save 0")
    assert "finished in another window" in user.text


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (("controls=controls", "version=2"), "version 1 of catch's rules, not 2"),
        (("self.y -= 1", "self.score += 1"), "says 0"),
    ],
)
def test_a_save_under_other_rules_says_so_and_is_kept(user, plugin, change, words):
    user.click("play")
    user.wait(0.5)
    user.app.close()
    folders.user_plugins().joinpath("catch.py").unlink()
    plugin("catch2.py", CATCH, change)
    later = resumed()
    assert words in later.text and len(later.session.history.saved("catch", "P1")) == 1


def test_a_long_resume_shows_its_progress(plugin, monkeypatch):
    plugin("catch.py", CATCH, ENDLESS)
    user = Driver()
    user.play("catch")
    user.wait(1)
    user.round.tick(992)
    user.back()
    monkeypatch.setattr(
        "launcher.rounds.playback.Playback.advance_a_while", lambda self, *_: self.advance(250)
    )
    user.menu.card.go()
    user.step()
    whole, done = user.picture.shapes[-2:]
    assert done.width == whole.width / 4


def test_a_long_gap_or_another_window_pauses_but_a_short_gap_is_caught_up(user):
    user.click("play")
    user.now += 0.3
    user.settle()
    assert (user.round.ticks, user.round.paused) == (2, False)
    user.now += 5
    user.settle()
    assert (user.round.ticks, user.round.paused) == (2, True)
    user.keys("Escape")
    user.look_away()
    user.wait(3)
    assert user.round.paused and user.due is None  # and nothing is scheduled


def test_a_replay_can_be_paused_hurried_and_sought(plugin):
    plugin(
        "catch.py",
        CATCH,
        (
            "self.end(won=False)",
            "self.y = 11; self.score -= 1; self.over = self.score < -9",
        ),
    )
    user = Driver()
    user.play("catch")
    user.lose()
    user.click("more", "scores", "round 0")
    playback = user.top.playback
    user.wait(1)
    user.click("pause")
    user.wait(1)
    assert playback.round.ticks == 8
    user.click("faster", "pause")
    user.wait(1)
    assert playback.round.ticks == 24
    user.click("pause", "timeline")
    assert playback.position == round(playback.length / 2)
    user.top.focus = "timeline"
    user.keys(*["Left"] * 20)
    assert playback.round.ticks == 0


def test_the_sounds_of_a_saved_round_are_not_heard_again(plugin):
    plugin("catch.py", CATCH, ("self.y -= 1", "self.context.sound('eat')"))
    user = Driver()
    user.play("catch")
    user.wait(1)
    user.app.close()
    assert (user.sounds, resumed().sounds) == (["eat"] * 8, [])
