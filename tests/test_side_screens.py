"""The screens of settings, seats, scores and replays, on a desk and on a phone."""

import pytest

from launcher.host.mode_settings import has_settings
from launcher.ui import events
from launcher.ui.destinations import ToMatches, ToOptions, ToScoresOfRound, ToSettings
from launcher.ui.toolkit.layout import Viewport
from tests.driver import CATCH, SIDEWAYS, UPRIGHT, Driver
from tests.driver import WINDOW_VIEWPORT as DESK

WITH_MODE = """
    from launcher import Mode, hookimpl
    @hookimpl
    def borne_modes():
        return [Mode("mine", "Mine", "tetris", first_settings=["dass"])]
"""


def go(user, destination):
    user.app.router.go(destination)
    user.settle()


def listed(user, game, mode):
    game = user.session.catalog.game(game)
    go(user, ToSettings(game, user.session.catalog.mode(game, mode)))
    return [row.field.name for row in user.top.rows]


def test_a_mode_lists_its_first_settings_above_the_rest_and_none_that_it_fixes():
    user = Driver()
    handling = ["das", "arr", "soft_drop", "ghost"]
    sprint = ["sprint_lines", *handling, "rules", "level", "grid", "speeds_up"]
    versus = [*handling, "level", "garbage_delay", "garbage_cap", "level_seconds"]
    assert listed(user, "tetris", "sprint") == sprint
    assert listed(user, "tetris", "versus") == versus
    assert listed(user, "tetris", "marathon") == ["rules", "level", "grid", *handling]


def test_there_are_settings_only_where_something_is_left_to_set(plugin):
    plugin("catch.py", CATCH)
    catalog = Driver().session.catalog
    snake = catalog.game("snake")
    assert not has_settings(catalog.game("catch"), None, None)
    assert has_settings(snake, catalog.mode(snake, "feast"), None)  # only the mode's own


def test_a_misspelt_first_setting_is_named(plugin):
    plugin("mine.py", WITH_MODE)
    assert "There is no setting “dass”" in "".join(Driver().session.problems())


@pytest.mark.parametrize(("viewport", "is_told"), [(DESK, True), (UPRIGHT, False)])
def test_only_a_keyboard_is_told_of_f11(viewport, is_told):
    user = Driver(viewport=viewport)
    go(user, ToOptions())
    assert ("F11" in user.text) == is_told


def at_the_arena(viewport):
    user = Driver()
    user.choose("snake")
    user.keys("4")
    user.turn_to(viewport)
    return user


@pytest.mark.parametrize("viewport", [DESK, UPRIGHT])
def test_a_seat_is_added_only_once_it_is_known_who_takes_it(viewport):
    user = at_the_arena(viewport)
    assert "What is your name?" in user.text
    user.click("add", "back", "add", "type", "back")
    assert "remove 0" not in user.top.compose().buttons
    user.click("add", "type")
    user.type("Léo")
    user.click("done", "add", "value bot easy", "start")
    assert [seat.name for seat in user.round.seats] == ["P1", "Guest", "Léo", "Easy bot"]


def test_seats_that_do_not_fit_are_paged_and_a_newcomer_is_in_sight():
    user = at_the_arena(DESK)
    user.turn_to(Viewport(640, 360, "window"))
    user.click("add", "value bot hard")
    assert "Hard bot" in user.text
    user.send(events.Scroll(-1))
    assert "Hard bot" not in user.text


def test_a_small_screen_shows_the_matches_or_their_tallies():
    user = at_the_arena(DESK)
    user.click("start")
    game = user.round.game
    user.round.model.end(winners=[0])
    user.wait(5)
    go(user, ToMatches(game))
    assert "P1 against Guest\nwon 1 · drawn 0 · lost 0" in user.text
    user.turn_to(UPRIGHT)
    assert "against" not in user.text
    user.click("other list")
    assert "P1 against Guest" in user.text


@pytest.fixture
def catcher(plugin):
    """Someone who has played Catch five times, each time for the same score."""
    plugin("catch.py", CATCH)
    user = Driver()
    for _round in range(5):
        user.play("catch")
        user.keys("Left")
        user.wait(0.5)
        game = user.round.game
        user.round.model.end()
        user.wait(2)
        user.app.stack.back_to_menu()
    history = user.session.history
    last = history.top(history.tables("catch")[0].id)[-1]
    user.turn_to(SIDEWAYS)
    go(user, ToScoresOfRound(game, last.id))
    return user


def test_scores_open_on_the_page_of_the_round_that_was_just_played(catcher):
    assert 4 in catcher.top.pages.shown()
    assert catcher.top.pages.number > 0


def test_the_time_line_follows_a_drag_and_the_replay_waits_for_its_end(catcher):
    catcher.click("round 0")
    replay, (line,) = catcher.top, catcher.output.touch.held
    catcher.send(events.MouseDown(line.right - 1, line.center[1], "left"))
    assert replay.position == replay.playback.length
    catcher.send(events.MouseMove(line.center[0], line.top + 100))
    catcher.wait(1)
    middle = replay.position
    assert middle == pytest.approx(replay.playback.length / 2, abs=1)
    catcher.send(events.MouseUp("left"))
    catcher.send(events.MouseMove(line.x, line.center[1]))
    catcher.wait(1)
    assert replay.position > middle
