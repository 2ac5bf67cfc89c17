"""Two children play Tetris's versus at one keyboard: Zoé, who is quick, and a guest."""

import pytest

from launcher.storage import folders
from tests.driver import Driver


def at_the_seats():
    user = Driver()
    user.session.players.choose("Zoé")
    user.menu.come_back()
    user.choose("tetris")
    user.click("mode versus")
    user.play("tetris")
    return user


@pytest.fixture
def zoe():
    folders.plugin_settings().mkdir(parents=True, exist_ok=True)
    file = folders.plugin_settings() / "tetris.toml"
    file.write_text('[tetris."player Zoé"]\narr = 0\n', "utf-8")
    user = at_the_seats()
    yield user
    user.app.close()


def begin(user):
    user.click("start")
    user.keys("Enter")
    user.wait(4)


def rebind(user, seat, action, *keys):
    user.click(f"controls {seat}", f"action {action}")
    user.keys(*keys)
    user.click("back")


def pieces(user):
    return [field.pieces for field in user.round.model.fields]


def repeat_paces(user):
    return [field.settings.arr for field in user.round.model.fields]


def test_a_guest_does_not_get_the_hosts_handling(zoe):
    begin(zoe)
    assert repeat_paces(zoe) == [0, 33]


def test_a_seats_settings_change_only_that_seat(zoe):
    zoe.click("settings 1")
    zoe.top.focus = "field arr"
    zoe.keys("Right")
    zoe.click("back")
    begin(zoe)
    assert repeat_paces(zoe) == [0, 43]


def test_a_seat_rebinds_a_key_and_finds_it_again_another_day(zoe):
    rebind(zoe, 1, "hard_drop", "K")
    zoe.click("back")
    again = at_the_seats()
    begin(again)
    again.keys("K", "K", "Enter", "Space")
    assert pieces(again) == [1, 2]


def test_a_key_is_rebound_from_the_pause_for_the_round_under_way(zoe):
    begin(zoe)
    zoe.keys("Escape")
    zoe.click("more", "controls")
    rebind(zoe, 0, "hard_drop", "R")  # it would start the round again
    zoe.click("back", "resume")
    zoe.wait(4)
    zoe.down("R")
    zoe.wait(3)
    assert pieces(zoe) == [1, 0]


def test_against_a_bot_the_pause_has_the_guests_settings(zoe):
    zoe.click("who 0", "value bot easy")
    begin(zoe)
    zoe.keys("Escape")
    zoe.click("more", "settings")
    assert "0 goes to the wall · Guest" in zoe.text


def test_the_other_seats_key_is_refused(zoe):
    zoe.click("controls 1", "action hard_drop")
    zoe.keys("Space")
    assert "Zoé plays with Space" in zoe.text


def test_another_key_set_starts_from_its_own_keys(zoe):
    rebind(zoe, 1, "hard_drop", "K")
    zoe.top.focus = "device 1"
    zoe.keys("Right")
    begin(zoe)
    zoe.keys("K", "K", "U")
    assert pieces(zoe) == [0, 1]
