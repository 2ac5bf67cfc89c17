"""What an output tells a touch screen, and the gestures that a game may declare."""

import pytest

from launcher import Game, Model, UserError
from launcher.loading.inspection import check_part
from launcher.loading.resolve import Request
from tests.driver import EXAMPLES, UPRIGHT, Driver


def playing(game, **request):
    user = Driver(EXAMPLES, viewport=UPRIGHT)
    user.start(Request(game, **request))
    user.settle()
    return user


@pytest.mark.parametrize(
    ("gestures", "message"),
    [
        ({"swipe lft": "jump"}, "no gesture “swipe lft”.*swipe left"),
        ({"tap": "jmp"}, "“jmp”, which is not in controls.*jump"),
        (["tap"], "gestures"),
        ({"tap": ["jump"]}, "gestures"),
    ],
)
def test_a_mistake_in_gestures_is_named(gestures, message):
    controls = {"jump": ["Space"]}
    game = Game(
        "hop", "Hop", Model, lambda game, canvas: None, controls=controls, gestures=gestures
    )
    with pytest.raises(UserError, match=message):
        check_part(game)


def test_a_game_with_four_directions_has_swipes_while_it_runs():
    user = playing("snake", mode="feast")
    ways = "Left", "Right", "Up", "Down"
    assert user.output.touch.gestures == {f"swipe {way.lower()}": way for way in ways}
    user.keys("Escape")
    assert user.output.touch.gestures == {}


def test_a_games_own_gestures_are_listed_until_the_first_move():
    user = playing("tetris", mode="marathon")
    assert "Flick ↓\nHard drop" in user.text
    user.keys("Left")
    assert "Flick ↓" not in user.text


def test_the_list_of_gestures_goes_by_itself_for_a_player_who_studies_a_puzzle():
    user = playing("tetris", mode="puzzles")
    assert "Flick ↓" in user.text
    user.wait(9)
    assert "Flick ↓" not in user.text


def test_the_pause_lists_a_games_own_gestures():
    user = playing("tetris", mode="marathon")
    user.keys("Escape")
    user.click("more", "gestures")
    assert "Tap: Turn right\nDrag ←: Left" in user.text


def test_a_game_with_two_directions_has_no_swipes():
    assert playing("catch").output.touch.gestures == {}


def test_an_action_that_the_game_draws_a_button_for_gets_no_other():
    (seat,) = playing("pendu").output.touch.seats
    assert "Hint" not in [key.label for key in seat.keys]


def test_a_finger_on_a_cell_of_minesweeper_waits_to_be_a_tap_or_a_long_press():
    touch = playing("minesweeper").output.touch
    assert len(touch.long_presses) > 50
    assert touch.held == []
