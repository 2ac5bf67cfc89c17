"""The countdown, the pause, starting again, the end screen, and each player's own keys."""

import pytest

from launcher import Session
from launcher.storage import folders
from tests.driver import CATCH, Driver, borne
from tests.test_modes import MODES, finish
from tests.test_settings import TUNABLE


@pytest.fixture
def user(plugin):
    plugin("catch.py", TUNABLE)
    plugin("more.py", MODES)
    user = Driver()
    user.choose("catch")
    return user


def test_a_countdown_shows_the_field_and_keys_held_by_its_end_count(user):
    user.keys("2")
    user.wait(1)
    user.down("Left")
    assert (user.round.ticks, user.round.inputs, user.top.countdown.number) == (0, [], 1)
    user.wait(0.5)
    assert (user.round.running, user.round.context.held) == (True, {"left"})


def test_keys_held_on_resuming_count(user):
    user.keys("1", "Escape")
    user.down("Right")
    user.keys("Escape")
    assert user.round.context.held == {"right"}


def test_a_pause_reaches_the_controls_which_count_at_once(user):
    user.keys("1", "Escape")
    user.click("more", "controls", "action left")
    user.keys("Q", "Escape", "Escape")
    user.down("Q")
    assert user.round.context.held == {"left"}


def test_one_key_starts_again_at_once_but_must_be_held_in_a_long_round(plugin):
    plugin("catch.py", CATCH, ("self.y -= 1", "pass"))
    user = Driver()
    user.play("catch")
    first = user.round
    user.keys("R")
    second = user.round
    user.wait(20)
    user.keys("R")
    user.wait(2)
    assert (second is first, user.round is second) == (False, True)
    user.down("R")
    user.wait(1)
    assert user.round is not second


def test_that_key_can_be_rebound_and_is_no_letter_where_letters_are_typed(user):
    user.click("controls", "action start_again")
    user.keys("T", "Escape")
    user.click("play")
    first = user.round
    user.keys("R")
    assert user.round is first
    user.keys("T")
    assert user.round is not first
    user.back()
    user.play("pendu")
    first = user.round
    user.keys("R")
    assert user.round is first


def test_the_best_to_beat_is_shown_in_play_and_the_gap_at_the_end(user):
    for score, gap in [(10, ""), (7, "3 short of 10"), (12, "2 better than 10")]:
        user.keys("1")
        assert ("Your best\n10" in user.text) == bool(gap)
        finish(user, score)
        assert gap in user.text
        assert ("level" in user.sounds) == (score == 12)
        user.click("menu")
    user.click("scores", "each")
    assert [name for name in user.top.compose().buttons if "round" in name] == ["round 0"]


@pytest.mark.parametrize(
    ("stats", "shown"),
    [
        ("def stats(self): return {'Drops': 3}", True),
        ("stats = {'Drops': 3}", False),
        ("def stats(self, x): pass", False),
    ],
)
def test_the_end_screen_shows_stats_unless_the_model_has_that_name_for_itself(plugin, stats, shown):
    plugin("catch.py", CATCH, ("    def tick(", f"    {stats}\n\n    def tick("))
    user = Driver()
    user.play("catch")
    user.lose()
    assert ("Drops\n3" in user.text) == shown


def test_a_round_is_watched_from_its_end_stepped_and_exported(user):
    user.keys("1")
    user.lose()
    user.click("more", "watch", "after", "after", "after", "before")
    assert (user.top.playback.round.ticks, "0:00.25" in user.text) == (2, True)
    user.click("export")
    (file,) = folders.exports().iterdir()
    assert "Verified" in borne("replay", file, "--verify")


def test_keys_and_handling_belong_to_a_player_and_follow_a_new_name(plugin):
    plugin("catch.py", TUNABLE, ("splits_scores=False", "splits_scores=False, personal=True"))
    file = folders.plugin_settings() / "catch.toml"
    file.parent.mkdir(parents=True)
    file.write_text("[catch.controls]\nleft = ['A']  # for all\n", "utf-8")

    def of(name):
        session = Session()
        session.players.choose(name)
        keys = session.preferences.controls(session.catalog.game("catch"))["left"]
        return session, (keys, session.settings("catch").shiny, session.settings("catch").speed)

    session = of('Zoé "Z."')[0]
    game = session.catalog.game("catch")
    session.preferences.section(game, "controls").update({"left": ("Q",)})
    session.preferences.section(game).update({"shiny": True, "speed": 9})
    session.players.rename('Zoé "Z."', "Zoé")
    assert (of("ZOÉ")[1], of("Léo")[1]) == ((("Q",), True, 9), (("A",), False, 9))
    of("Léo")[0].players.remove("Zoé")
    assert "Zo" not in file.read_text("utf-8")
    assert "# for all" in file.read_text("utf-8")


def test_a_new_default_key_yields_to_one_that_was_chosen_before_it(user):
    (folders.plugin_settings() / "tetris.toml").write_text("[tetris.controls]\nleft = ['A']\n")
    user.play("tetris")
    user.down("A")
    assert (user.round.context.held, user.session.notices.all()) == ({"left"}, [])
