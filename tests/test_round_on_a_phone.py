"""A round on a small or touch screen: its canvas, its start, its pause and its end."""

import pytest
from msgspec.structs import replace

from launcher import Extension, Game, Mode, Model, Session, UserError, start
from launcher.kit.check.conformance import check_part
from launcher.kit.drawing import Drawing
from launcher.loading import inspection
from launcher.ui import events
from launcher.ui.app import WINDOW_VIEWPORT
from launcher.ui.toolkit.layout import Inset
from tests.driver import SIDEWAYS, UPRIGHT, Driver

TOWER = """
from launcher import Game, Model, hookimpl

class Tower(Model):
    def press(self, action):
        self.score += 1

def draw(game, canvas):
    canvas.text("Tap" if canvas.touch else "Click", 20, 20)
    canvas.rect(0, canvas.height - 50, 50, 50, "gold", action="top")

@hookimpl
def borne_games():
    return [Game("tower", "Tower", Tower, draw, upright_size=(360, 600))]
"""


def nothing(*_subjects):
    pass


class Pointing(Model):
    def pointer(self, x, y, button):
        pass


TALL = Game("tall", "Tall", Model, nothing, upright_size=(360, 600))


def inset_of(user):
    return next(shape for shape in user.picture.shapes if isinstance(shape, Inset))


def test_the_canvas_its_words_and_its_buttons_follow_the_screen(plugin):
    plugin("tower.py", TOWER)
    user = Driver()
    user.play("tower")
    user.turn_to(UPRIGHT)
    screens = [(UPRIGHT, 600, "Tap"), (SIDEWAYS, 480, "Tap"), (WINDOW_VIEWPORT, 480, "Click")]
    for clicks, (viewport, height, word) in enumerate(screens, 1):
        user.turn_to(viewport)
        inset = inset_of(user)
        assert (inset.frame.height, Drawing(inset.frame).texts) == (height, [word])
        user.click_at(*inset.camera.outer(inset.frame.shapes[-1].box).center)
        assert user.round.score == clicks


@pytest.mark.parametrize(
    ("mode", "width"),
    [
        ({}, 360),
        ({"upright_size": (300, 500)}, 300),
        ({"view": nothing}, 640),
        ({"model": Pointing}, 640),
        ({"extensions": [Extension("old", "Old", "tall", view=nothing)]}, 640),
        ({"extensions": [Extension("new", "New", "tall", view=nothing, upright=True)]}, 360),
    ],
)
def test_a_round_stands_upright_only_if_all_its_parts_are_made_for_that(mode, width):
    round = start(TALL, mode=Mode("other", "Other", "tall", **mode))
    assert round.frame(upright=True).width == width


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"model": Pointing}, "takes a pointer"),
        ({"mouse": True}, "takes a pointer"),
        ({"upright_size": 360}, "upright_size= is wrong"),
    ],
)
def test_an_upright_size_that_cannot_work_is_refused(changes, words):
    with pytest.raises(UserError, match=words):
        inspection.check_part(replace(TALL, **changes))


@pytest.mark.parametrize("screen", ["canvas.touch", "canvas.height > canvas.width"])
def test_check_finds_a_view_that_fails_only_on_a_phone(plugin, screen):
    plugin("tower.py", TOWER, ("    canvas.text(", f"    assert not {screen}\n    canvas.text("))
    catalog = Session().catalog
    (finding,) = check_part(catalog, catalog.game("tower"))
    assert finding.failure.line == 9


def test_a_touch_screen_starts_with_a_tap_anywhere_and_has_no_key_bar():
    user = Driver()
    user.choose("snake")
    user.click("mode classic", "play")
    user.turn_to(UPRIGHT)
    assert "Tap to start" in user.text
    user.click_at(5, 500)
    assert user.round.running
    assert user.top.compose().buttons == {}
    assert inset_of(user).box_on_canvas.width == UPRIGHT.width


def test_pause_resumes_a_round_that_turning_the_phone_has_interrupted():
    user = Driver()
    user.play("tetris")
    user.turn_to(SIDEWAYS)
    user.look_away()
    assert "Tap Resume to go on" in user.text
    user.keys(user.output.touch.pause.key)
    assert user.round.running


def test_the_pause_shows_one_way_out_which_saves_and_the_rest_is_behind_more():
    user = Driver()
    user.play("tetris")
    user.wait(4)
    user.keys("Escape")
    assert list(user.top.compose().buttons) == ["resume", "again", "menu", "more"]
    user.click("more", "options", "back", "menu")
    assert len(user.session.history.saved("tetris", "P1")) == 1


def test_the_end_screen_has_four_buttons_and_waits_for_the_taps_to_stop():
    user = Driver()
    user.play("tetris")
    user.turn_to(UPRIGHT)
    user.round.model.end()
    user.settle()
    for _tap in range(4):
        user.wait(0.5)
        user.click_at(60, 100)  # where Play again will be
    assert user.screen == "End"
    user.wait(1)
    assert list(user.top.compose().buttons) == ["again", "hand over", "menu", "more"]


@pytest.mark.parametrize("viewport", [UPRIGHT, SIDEWAYS])
def test_a_small_end_screen_has_all_its_figures_behind_more(viewport):
    figures = {f"Lap {number}": f"{number} seconds" for number in range(1, 13)}
    user = Driver()
    user.play("tetris")
    user.turn_to(viewport)
    user.round.stats = lambda: figures
    user.round.model.end()
    user.settle()
    user.wait(2)
    user.click("more", "figures")
    read = user.text
    user.send(events.Scroll(1))
    read += user.text
    assert [lap for lap, time in figures.items() if f"{lap}: {time}" not in read] == []
