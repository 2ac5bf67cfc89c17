"""Stars, the looks that they earn, skipping a level, and the mode for beginners."""

import shutil

import pytest

from launcher.host.progress import Progress
from launcher.host.table_titles import table_title
from launcher.kit.drawing import Drawing
from launcher.loading.resolve import Request
from tests.driver import SAMPLES, UPRIGHT, Driver, spec_of

STAIRS = """
from launcher import Level, Mode, hookimpl

@hookimpl
def borne_modes():
    levels = [Level(name, name, stars=[10, 20]) for name in "abcd"]
    return [Mode("stairs", "Stairs", "catch", levels=levels, in_order=True, skips=1)]
"""


@pytest.fixture
def climber(plugin):
    plugin()
    plugin("stairs.py", STAIRS)
    user = Driver()
    user.choose("catch")
    user.click("mode stairs", "play")
    return user


def finish(user, score, won=True):
    user.round.model.score = score
    user.round.model.end(won)
    user.settle()
    user.wait(2)
    return user.text


def progress_in(user, game, mode):
    game = user.session.catalog.game(game)
    return Progress(user.session, game, user.session.catalog.mode(game, mode))


def win_world(user, number, milliseconds):
    user.start(Request("snake", "worlds", number))
    user.settle()
    return finish(user, milliseconds)


@pytest.mark.parametrize(
    ("score", "stars", "goal"),
    [(9, 1, ["Next star: 10"]), (10, 2, ["Next star: 20"]), (20, 3, [])],
)
def test_a_win_gives_stars_and_says_what_the_next_needs(climber, score, stars, goal):
    lines = finish(climber, score).splitlines()
    assert [line for line in lines if "star" in line] == goal
    assert progress_in(climber, "catch", "stairs").star_count == stars


def test_a_loss_gives_no_star_whatever_its_score(climber):
    finish(climber, 99, won=False)
    climber.click("again")
    finish(climber, 1)
    assert progress_in(climber, "catch", "stairs").star_count == 1


def test_a_player_may_skip_only_so_many_levels_in_a_row(climber):
    finish(climber, 0, won=False)
    climber.click("skip")
    assert climber.round.context.level == "b"
    assert "Skip" not in finish(climber, 0, won=False)


def test_play_goes_on_past_a_level_that_was_skipped(climber):
    finish(climber, 0, won=False)
    climber.click("skip")
    finish(climber, 1)
    assert progress_in(climber, "catch", "stairs").to_play().name == "c"


def test_wrong_stars_are_named(plugin):
    plugin()
    plugin("stairs.py", STAIRS, ("[10, 20]", "3"))
    assert "stars must be two scores" in " ".join(Driver().session.problems())


def test_stars_earn_a_look_which_its_player_keeps():
    user = Driver(viewport=UPRIGHT)
    assert "New look: Ocean!" in win_world(user, 1, 7000)
    assert "New look" not in win_world(user, 1, 6000)
    user.click("more", "looks", "look ocean", "look bee")
    user.app.close()
    later = Driver()
    later.play("snake")
    assert later.top.stage.look == "ocean"
    later.session.players.choose("Zoé")
    later.start(Request("snake"))
    assert later.top.stage.look == "grass"


def test_a_world_won_under_2_0_has_its_stars_and_stays_the_best_at_its_speed(borne_home):
    shutil.copytree(SAMPLES / "home-2", borne_home, dirs_exist_ok=True)
    user = Driver()
    user.session.players.choose("Zoé")
    progress = progress_in(user, "snake", "worlds")
    assert progress.stars(progress.levels[0]) == 3
    assert progress.best(progress.levels[0]) == "0:03.85"
    table = user.session.history.table_of(3)
    assert table_title(user.session.catalog, table) == "Worlds · First bites · Speed: Normal"
    user.start(Request("snake", "worlds", 1))
    assert user.top.live.best_to_beat() is None
    user.start(Request("snake", "worlds", 1, settings={"snake_worlds.speed": "normal"}))
    assert user.top.live.best_to_beat().score == 3857


def test_the_menu_offers_a_new_player_feast_but_a_bare_request_stays_classic():
    user = Driver()
    user.choose("snake")
    assert user.menu.card.mode.name == "feast"
    assert spec_of(user.session, "snake").mode_name == "classic"


def test_a_first_round_straight_into_the_edge_gets_advice_and_no_praise():
    user = Driver()
    user.start(Request("snake"))
    user.settle()
    assert "Be ready to turn" in " ".join(Drawing(user.round).texts)
    user.keys("Space")
    user.lose()
    assert "Turn before the edge!" in user.text
    assert "best" not in user.text
    later = Driver(session=user.session)
    later.choose("snake")
    assert later.menu.card.mode.name == "classic"  # they are no longer new
