"""The host's screens of "Everyone at once"."""

import pytest

from launcher.contract.drawing.shapes import Text
from launcher.loading.resolve import Request
from launcher.room.everyone.contest import Limits
from launcher.room.screens.everyone import open_everyone
from launcher.room.screens.hosting import Hosting
from launcher.ui.toolkit.layout import Inset, Viewport
from tests.driver import Driver
from tests.fake_room import FakeRoom
from tests.test_room_everyone import plugins  # noqa: F401
from tests.test_small_screens import faults_of

PROJECTOR = Viewport.of(1024, 768, "window")


@pytest.fixture
def user(plugins):  # noqa: F811
    return Driver(plugins, viewport=PROJECTOR)


@pytest.fixture
def fake(user):
    fake = FakeRoom(user.session)
    open_everyone(Hosting(user.app.router, fake.room), Request("count"), Limits(), None)
    return fake


def test_the_host_sets_the_attempts_and_the_time_and_may_add_a_minute(user, fake):
    zoe = fake.join("Zoé")
    user.click("attempts 1", "time 1", "time 1")
    assert zoe.status.text == "Waiting for the host to start."
    user.click("start")
    user.wait(1)
    assert zoe.status.details[1:] == ["Attempt 1 of 1", "2:00 left"]
    user.click("time")
    assert "3:00 left" in user.text
    zoe.press("Down")
    assert not zoe.status.commands


def test_the_ranking_marks_who_came_late_if_attempts_are_limited(user, fake, fonts):
    fake.join("Zoé")
    user.click("attempts 1", "start")
    fake.wait(30)
    fake.join("Zoé")
    user.wait(1)
    assert "Zoé 2 (late)" in user.text
    assert "Zoé (late)" not in user.text
    assert list(faults_of(user, "ranking", fonts)) == []


def test_sixty_names_are_on_one_page_at_the_usual_size(user, fake, fonts):
    names = [f"Mohammed {number}" for number in range(59)] + ["Marie-Charlotte de la Tour"]
    for name in names:
        fake.join(name)
    user.click("start")
    texts = {text.text: text.size for text in user.picture.shapes if isinstance(text, Text)}
    assert [texts.get(name) for name in names[:-1]] == [17] * 59
    assert list(faults_of(user, "ranking", fonts)) == []


def test_choosing_a_name_shows_that_game_and_the_arrows_the_next(user, fake):
    zoe, leo = fake.join("Zoé"), fake.join("Léo")
    user.click("start")
    user.wait(1)
    zoe.press("Up")
    fake.wait(1)
    user.click("entrant Zoé")
    assert game_texts(user) == zoe.texts
    user.keys("Right")
    assert game_texts(user) == leo.texts


def test_escape_asks_before_it_stops_everyone_and_then_says_where_the_results_are(user, fake):
    zoe = fake.join("Zoé")
    user.click("start")
    zoe.press("Up")
    user.keys("Escape")
    assert zoe.status.commands == {"pause": "Pause"}
    user.agree("Stop")
    assert zoe.status.text == "Stopped · Score: 1"
    assert str(fake.room.activity.contest.folder.path) in user.text
    user.click("again", "start")
    assert zoe.status.commands == {"pause": "Pause"}


def game_texts(user):
    [inset] = [shape for shape in user.picture.shapes if isinstance(shape, Inset)]
    return [shape.text for shape in inset.frame.shapes]
