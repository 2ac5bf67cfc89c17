"""Whose frames the window shows, and rounds with many seats."""

import pytest

from launcher.contract.record import GUEST, Occupant
from launcher.contract.seat import COLORS, MOST_SEATS
from launcher.kit.drawing import Drawing
from launcher.loading.resolve import Request
from launcher.ui.app import WINDOW_VIEWPORT

from .driver import EXAMPLES, UPRIGHT, Driver

ZOE, LEO, BOT = Occupant("player", "Zoé"), Occupant("player", "Léo"), Occupant("bot", "rex")
SECRETS = """
from launcher import Bot, Game, Model, hookimpl

class Secrets(Model):
    def __init__(self, context):
        super().__init__(context)
        context.turn = 0

    def press(self, action):
        seat, seats = self.context.seat, self.context.seats
        seat.score += 1 + seat.number
        self.context.turn = (seat.number + 1) % len(seats)
        if len(seats) > 3 and seat == seats[-1]:
            self.end(winners=[seat])

def draw(game, canvas):
    canvas.text("table", 10, 10)
    if canvas.seat is not None:
        canvas.text(f"secret {canvas.seat.number}", 10, 40)
        canvas.rect(0, 60, 640, 420, "red", action="tap")

@hookimpl
def borne_games():
    return [Game("secrets", "Secrets", Secrets, draw, players=(2, 40), controls={"go": ["Enter"]})]

@hookimpl
def borne_bots():
    return [Bot("rex", "Rex", "secrets", lambda round, seat: ["tap"])]
"""


@pytest.fixture
def seated(tmp_path):
    def seated(*seats, viewport=WINDOW_VIEWPORT):
        (tmp_path / "secrets_game.py").write_text(SECRETS)
        user = Driver(tmp_path, viewport=viewport)
        user.session.players.choose("Zoé")
        user.start(Request("secrets", seats=seats))
        user.settle()
        return user

    return seated


def shown(user):
    """The game's own texts that are on the screen."""
    insets = [shape.frame for shape in user.picture.shapes if hasattr(shape, "frame")]
    return [text for frame in insets for text in Drawing(frame).texts]


def test_one_person_gets_their_own_frames_even_on_a_bots_turn(seated):
    user = seated(BOT, ZOE)
    assert user.round.context.turn == 0
    assert shown(user) == ["table", "secret 1"]
    user.wait(2)
    assert user.round.context.turn == 1


def test_a_pads_b_pauses_while_the_screen_is_passed_on(seated):
    user = seated(ZOE, LEO)
    assert "Pass the screen to" in user.text
    user.keys("Pad1:b")
    assert "Paused" in user.text


@pytest.mark.parametrize("viewport", [WINDOW_VIEWPORT, UPRIGHT])
def test_nothing_is_shown_until_the_next_person_has_the_screen(seated, viewport):
    user = seated(ZOE, LEO, viewport=viewport)
    for number, name in enumerate(["Zoé", "Léo"]):
        assert f"Pass the screen to\n{name}" in user.text
        assert shown(user) == []
        user.wait(1)
        user.click("take screen")
        user.wait(1)
        assert shown(user) == ["table", f"secret {number}"]
        user.click_at(*viewport.stage.center)


def test_a_double_press_does_not_uncover_the_next_frame(seated):
    user = seated(ZOE, LEO)
    user.keys("Enter")
    user.keys("Enter", "Enter", "Enter")
    assert shown(user) == []
    assert [seat.score for seat in user.round.seats] == [1, 0]


def test_the_pause_shows_no_secret_and_the_screen_is_asked_for_after_it(seated):
    user = seated(ZOE, LEO)
    user.keys("Enter", "Escape")
    assert shown(user) == ["table"]
    user.keys("Escape")
    assert shown(user) == []


def test_a_saved_round_goes_on_with_the_screen_hidden(seated):
    user = seated(ZOE, LEO)
    user.keys("Enter")
    user.wait(60)
    user.keys("Enter", "Escape")
    user.click("menu")
    user.wait(1)
    user.choose("secrets")
    user.click("play")
    user.wait(1)
    assert shown(user) == ["table"]
    user.keys("Escape")
    assert "Pass the screen to\nLéo" in user.text


def test_a_bots_turn_between_two_people_shows_what_all_may_see(seated):
    user = seated(ZOE, BOT, LEO)
    user.keys("Enter", "Enter")
    assert shown(user) == ["table"]


def test_a_view_that_never_reads_the_seat_is_never_hidden():
    user = Driver(EXAMPLES)
    user.start(Request("connect_four", seats=[ZOE, LEO]))
    user.settle()
    assert user.round.running


def test_each_of_forty_seats_has_its_own_colour():
    assert len(set(COLORS)) == MOST_SEATS == 40


def test_five_people_are_told_that_they_need_a_room(seated):
    user = seated(ZOE, *[GUEST] * 4)
    assert user.screen == "Message"
    assert "need a room" in user.text


def test_bots_fill_the_seats_that_people_cannot(seated):
    user = seated()
    user.keys("Escape")
    user.click("menu")
    user.play("secrets")
    for _person in range(3):
        user.click("add", "value guest")
    assert "need a room" in user.text
    user.click("fill")
    user.click("start")
    assert user.round.spec.people == [0, 1, 2, 3]
    assert len(user.round.seats) == 40


def test_the_end_of_forty_seats_lists_the_best_and_the_person_at_the_window(seated):
    user = seated(ZOE, *[BOT] * 39)
    user.keys("Enter")
    user.wait(60)
    assert "1. Rex" in user.text
    assert "40. Zoé" in user.text
    assert len(user.top.outcome.standings()) == 40
    user.click("more", "scores")
    assert "Rex 40 – Rex 39 – Rex 38 – and 37 more" in user.text
