"""What the menu shows of extensions: their icons, and the best that a switch hides."""

import pytest

from launcher import palette
from launcher.contract.drawing.colors import rgba
from launcher.kit.drawing import Drawing
from launcher.ui.toolkit.layout import Inset
from tests.driver import UPRIGHT, Driver, borne

HAT = """
from launcher import Extension, hookimpl

def draw_icon(canvas):
    canvas.circle(16, 16, 12, "orange")

@hookimpl
def borne_extensions():
    return [Extension("hat", "Hat", "catch", icon=draw_icon)]
"""
FAILS = ('canvas.circle(16, 16, 12, "orange")', "canvas.circle(16, 16, 1 / 0)")
QUICK = """
from msgspec import Struct
from launcher import Extension, Game, Model, hookimpl

class Settings(Struct, frozen=True):
    points: int = 42

class Quick(Model):
    def press(self, action):
        self.score = self.context.settings.points - 10 * len(self.context.extensions)
        self.end(won=False)

@hookimpl
def borne_games():
    controls = {"stop": ["Space"]}
    return [Game("quick", "Quick", Quick, lambda *_: None, controls=controls, settings=Settings)]

@hookimpl
def borne_extensions():
    return [Extension("fog", "Fog", "quick"), Extension("ice", "Ice", "quick")]
"""


def icons(user):
    insets = [shape for shape in user.picture.shapes if isinstance(shape, Inset)]
    return [inset.frame for inset in insets if inset.frame.width == 32]


def test_each_of_snakes_switches_shows_its_item():
    user = Driver(viewport=UPRIGHT)
    user.choose("snake")
    assert icons(user) == []
    user.click(*(["more"] if "more" in user.top.compose().buttons else []))
    user.wait(1)
    user.click("extensions")
    colors = [palette.RED, palette.BLUE, palette.VIOLET, palette.RED]
    assert [icon.shapes[0].color for icon in icons(user)] == [*map(rgba, colors)]


def test_any_extension_may_have_an_icon(plugin):
    plugin()
    plugin("hat.py", HAT)
    user = Driver()
    user.choose("catch")
    (icon,) = icons(user)
    assert Drawing(icon).has_color(16, 16, "orange")


def test_an_icon_that_fails_is_named_and_its_switch_still_works(plugin):
    plugin()
    plugin("hat.py", HAT, FAILS)
    user = Driver()
    user.choose("catch")
    user.click("extension hat")
    assert user.session.preferences.enabled(user.session.catalog.part("hat"))
    (problem,) = user.session.problems()
    assert "hat.py" in problem


@pytest.mark.parametrize(
    ("change", "words"),
    [(FAILS, "draws the icon"), (("icon=draw_icon", 'icon="hat.png"'), "draw_icon(canvas)")],
)
def test_check_finds_a_wrong_icon(plugin, change, words):
    plugin()
    plugin("hat.py", HAT, change)
    assert words in borne("check", "hat", status=1)


@pytest.fixture
def champion(plugin):
    """A player who has scored 42. Each extension costs them 10 points."""
    plugin("quick.py", QUICK)
    user = Driver()
    finish_a_round(user)
    return user


def finish_a_round(user):
    """Gives what the end screen says."""
    user.play("quick")
    user.keys("Space")
    user.lose()
    said = user.text
    user.keys("Escape")
    user.wait(1)
    return said


def test_the_card_says_which_switch_hides_a_best(champion):
    assert "Best: 42" in champion.text
    champion.click("extension fog")
    assert "Best without Fog: 42" in champion.text
    champion.click("extension ice")
    assert "Best without extensions: 42" in champion.text
    champion.click("extension fog", "extension ice")
    assert "Best: 42" in champion.text


def test_a_lower_score_with_the_switch_on_stands_beside_the_hidden_best(champion):
    champion.click("extension fog")
    assert "Best without Fog: 42" in finish_a_round(champion)
    assert "Best: 32 · Best without Fog: 42" in champion.text
    champion.click("extension fog")
    assert "Fog: " not in champion.text


def test_a_setting_hides_a_best_too(champion):
    champion.session.preferences.section(champion.session.catalog.part("quick")).save({"points": 5})
    assert "Best with other settings: 42" in finish_a_round(champion)


def test_the_key_bar_keeps_a_hidden_best_in_sight(champion):
    champion.click("extension fog", "play")
    assert "Other rules\n42" in champion.text
