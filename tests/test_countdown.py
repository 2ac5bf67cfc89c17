"""A side key that is held in Tetris's countdown has already served its repeat delay."""

import pytest

import launcher
from plugins.tetris.versus import BREAK_TICKS
from tests.driver import Driver

TICK, COUNTDOWN = 1 / 60, 1.5  # seconds


def column(field):
    return min(x for x, _y in field.bloc.cases())


def sprint_with_left_held(seconds):
    """The round has just begun, and Left was down for the last seconds of its countdown."""
    user = Driver()
    user.choose("tetris")
    user.keys("2")
    user.wait(COUNTDOWN - seconds)
    user.down("Left")
    user.wait(seconds)
    return user


@pytest.mark.parametrize(("seconds", "ticks"), [(1, 1), (6 * TICK, 4), (TICK, 9)])
def test_the_time_held_is_taken_off_the_delay_of_ten_ticks(seconds, ticks):
    user = sprint_with_left_held(seconds)
    first = column(user.round.model)
    while column(user.round.model) == first:
        user.wait(TICK)
    assert user.round.ticks == ticks


def test_a_replay_has_the_same_charge():
    user = sprint_with_left_held(1)
    user.wait(3 * TICK)
    assert column(launcher.replay(user.round.record()).model) == column(user.round.model)


def test_the_charge_is_no_key_press():
    assert sprint_with_left_held(1).round.model.tally.keys == 1


def test_a_key_held_in_a_pause_is_not_charged():
    user = sprint_with_left_held(1)
    user.keys("Escape", "Escape")
    first = column(user.round.model)
    user.wait(5 * TICK)
    assert column(user.round.model) == first


def test_a_record_cannot_charge_a_key_in_the_middle_of_a_round():
    play = launcher.start("tetris", mode="sprint")
    play.tick()
    play.press("left")
    first = column(play.model)
    with pytest.warns(UserWarning, match="no control"):
        play.press("charge 60")
    play.tick(5)
    assert column(play.model) == first


@pytest.mark.parametrize(
    ("setup", "columns"), [(None, 1), ({"grid": None, "splits": []}, 0)], ids=["new", "of 2.0"]
)
def test_a_break_of_versus_charges_except_in_a_record_that_was_played_without(setup, columns):
    play = launcher.start("tetris", mode="versus", players=["Zoé", "Léo"], setup=setup)
    play.model.field_of(0).end()
    play.tick()
    play.press("left", 1)
    play.tick(BREAK_TICKS)
    first = column(play.model.field_of(1))
    play.tick()
    assert first - column(play.model.field_of(1)) == columns
