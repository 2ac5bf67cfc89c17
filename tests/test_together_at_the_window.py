"""The way "Together" with a host: the seats, the window's frames, the pause and the winners."""

import pytest

from launcher.loading.resolve import Request
from launcher.storage import folders
from launcher.ui.toolkit.layout import Inset
from tests.command_line import printed
from tests.driver import Driver
from tests.room_window import hosted
from tests.test_together import COUNT


@pytest.fixture
def user(plugin):
    plugin("count.py", COUNT)
    return Driver(frame_seconds=0.1)


def gather(user, *names, game="count", mode="usual"):
    fake = hosted(user, Request(game, mode))
    user.click("together")
    return [fake.join(name) for name in names]


def drawn(user):
    """The texts of the game's picture."""
    insets = [shape for shape in user.top.compose().canvas.shapes if isinstance(shape, Inset)]
    return "\n".join(inset.frame.shapes[0].text for inset in insets)


def seated(user):
    seating = user.app.stack.screens[1].room.activity.seating
    return [seating.name_of(seat.occupant) for seat in seating.seats]


@pytest.mark.parametrize(
    ("visitors", "seats"),
    [("", ["P1", "Adder"]), ("A", ["P1", "A"]), ("AB", ["A", "B"]), ("ABCD", list("ABC"))],
)
def test_visitors_sit_first_then_the_host_then_bots(user, visitors, seats):
    gather(user, *visitors)
    assert seated(user) == seats


def test_the_hosts_choices_stand_when_others_come_and_go(user):
    _a, _b, _c, d = gather(user, *"ABCD")
    user.click("who 0", "value player P1", "remove 2")
    d.leave()
    d.come_back()
    assert seated(user) == ["P1", "B"]
    assert "rotating in: A, C, D" in user.text


def test_the_window_shows_what_all_may_see_and_its_keys_play_no_visitors_seat(user):
    gather(user, "Zoé", "Léo")
    user.click("start")
    user.keys("Space")
    assert "public" in drawn(user)
    assert user.round.inputs == []


def test_the_host_plays_beside_a_visitor_sees_the_winner_and_starts_the_next_round(user):
    [zoe] = gather(user, "Zoé")
    user.click("start")
    assert "secret of P1" in drawn(user)
    user.keys("Space")
    zoe.press("Space")
    user.keys("Space")
    user.wait(1)
    assert "wins!" in user.text
    assert zoe.status.text == "P1 wins!"
    assert "P1 2 – Zoé 1" in printed("scores", "count")
    user.click("again")
    assert zoe.status.text == "Your turn"


def test_the_end_screen_saves_the_results_in_a_new_file_each_time(user):
    zoe, leo = gather(user, "Zoé", "Léo")
    user.click("start")
    for visitor in zoe, leo, zoe:
        visitor.press("Space")
    user.wait(1)
    for _time in range(2):
        user.click("more", "save")
        user.keys("Escape")
    tables = [file.read_text("utf-8-sig") for file in folders.exports().iterdir()]
    assert tables == ["Rank,Player,Score\n1,Zoé,2\n2,Léo,1\n"] * 2


def test_two_at_the_window_pass_the_screen_on_beside_a_visitor(user):
    [zoe] = gather(user, "Zoé")
    user.click("add", "value guest", "start", "take screen")
    user.keys("Space")
    assert "public" in drawn(user)
    zoe.press("Space")
    assert "secret" not in drawn(user)
    user.wait(1)
    user.click("take screen")
    assert "secret of Guest" in drawn(user)


def test_a_visitors_wins_follow_them_through_the_rotation(user):
    visitors = dict(zip("ABC", gather(user, *"ABC"), strict=True))
    user.click("remove 2", "start")
    for _round in range(4):
        round = user.round
        while not round.over:
            visitors[round.context.turn.name].press("Space")
        user.wait(1)
        wins = user.top.outcome._wins
        user.click("again")
    assert wins == [2, 1]


def test_the_hosts_pause_stops_everyone_but_looking_away_does_not(user):
    zoe, _leo = gather(user, "Zoé", "Léo", game="tetris", mode="versus")
    user.click("start")
    user.look_away()
    user.wait(4)
    user.keys("Escape")
    ticks = user.round.ticks
    user.wait(1)
    assert user.round.ticks == ticks > 0
    assert "paused" in zoe.status.text
    user.click("resume")
    user.wait(1)
    assert user.round.ticks > ticks


def test_a_seat_that_was_left_goes_to_a_bot_only_when_the_host_says_so(user):
    zoe, _leo = gather(user, "Zoé", "Léo")
    user.click("start")
    zoe.leave()
    user.wait(30)
    assert "Zoé has left" in user.text
    assert user.round.model.total == 0
    user.keys("Escape")
    user.click("stand in")
    user.wait(1)
    assert user.round.model.total == 1


def test_closing_the_window_in_a_round_leaves_no_save(user):
    gather(user, "Zoé")
    user.click("start")
    user.keys("Space")
    user.wait(10)
    user.keys("Escape")
    user.app.close()
    assert not user.session.history.saved("count", "P1")


@pytest.mark.parametrize("is_the_hosts_key", [True, False])
def test_a_game_that_fails_is_named_and_another_round_can_start(user, is_the_hosts_key):
    [zoe] = gather(user, "Zoé")
    user.click("start")
    user.keys("X" if is_the_hosts_key else "Space")
    zoe.press("X")
    user.wait(1)
    assert "ZeroDivisionError" in user.text
    user.keys("Escape")
    user.click("start")
    assert user.screen == "RoomPlay"
