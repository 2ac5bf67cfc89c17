"""The menu on a small screen: first the games, then one game's card."""

import pytest

from launcher.storage import folders
from launcher.ui import events
from tests.driver import CATCH, SIDEWAYS, UPRIGHT, Driver
from tests.test_small_screens import faults_of

LABEL = "Anne-Charlotte de La Rochefoucauld {} · Attrape les pommes"
MANY_MODES = """
from launcher import Extension, Mode, hookimpl

@hookimpl
def borne_modes():
    return [Mode(f"m{n}", f"Mode {n}", game="snake") for n in range(12)]

@hookimpl
def borne_extensions():
    return [Extension(f"e{n}", f"Extension {n}", game="snake", rules=object) for n in range(9)]
"""
TALES = """
from launcher import Level, Mode, hookimpl

@hookimpl
def borne_modes():
    short = Level("short", "Short", description="Eat.")
    long = Level("long", "Long", description="Once upon a time. " * 15 + "The end.")
    return [Mode("tales", "Tales", game="snake", levels=[short, long], in_order=True)]
"""


def buttons(user, kind=""):
    return {name for name in user.top.compose().buttons if name.startswith(kind)}


def found_by_swiping(user, kind):
    """Give the buttons of this kind on the page in sight and on all that follow it."""
    found = set()
    while not buttons(user, kind) <= found:
        found |= buttons(user, kind)
        user.send(events.Scroll(1))
    return found


@pytest.mark.parametrize("viewport", [UPRIGHT, SIDEWAYS])
@pytest.mark.parametrize(("button", "screen"), [("play", "Play"), ("scores", "Scores")])
def test_play_and_the_scores_are_two_taps_away(viewport, button, screen):
    user = Driver(viewport=viewport)
    user.click("game tetris", button)
    assert user.screen == screen


def test_a_phones_back_goes_from_the_card_to_the_games_and_then_leaves_the_page():
    user = Driver(viewport=UPRIGHT)
    user.click("game snake")
    assert user.output.can_go_back
    user.send(events.Back())
    assert len(buttons(user, "game ")) == 3
    assert not user.output.can_go_back


def test_a_lone_game_needs_no_list():
    user = Driver(viewport=UPRIGHT)
    for name in ["pendu", "snake"]:
        user.session.preferences.section(user.session.catalog.game(name)).save({"enabled": False})
    user.menu.come_back()
    user.settle()
    assert {"play", "scores", "player", "options"} <= buttons(user)
    assert not user.output.can_go_back


def test_a_swipe_reaches_each_game_of_a_class_and_no_label_is_cut(fonts):
    folders.user_plugins().mkdir(parents=True, exist_ok=True)
    for n in range(22):
        code = CATCH.replace('"catch"', f'"catch{n}"').replace('"Catch"', repr(LABEL.format(n)))
        (folders.user_plugins() / f"catch{n}.py").write_text(code, "utf-8")
    user = Driver(viewport=UPRIGHT)
    assert list(faults_of(user, "menu", fonts)) == []
    assert len(found_by_swiping(user, "game ")) == 25


def test_a_swipe_reaches_each_of_many_modes_and_extensions(plugin, fonts):
    plugin("many.py", MANY_MODES)
    user = Driver(viewport=UPRIGHT)
    user.click("game snake")
    assert list(faults_of(user, "menu", fonts)) == []
    assert len(found_by_swiping(user, "mode ")) == 5 + 12
    user.click("more", "extensions")
    assert len(found_by_swiping(user, "extension ")) == 2 * (4 + 9)  # a switch and its dots


def test_a_card_offers_neither_keys_on_a_touch_screen_nor_settings_that_do_not_exist(plugin):
    plugin("catch.py", CATCH)
    user = Driver(viewport=UPRIGHT)
    user.click("game catch")
    assert buttons(user) == {"back", "play", "scores"}


def test_a_pad_can_be_rebound_on_a_touch_screen(plugin):
    plugin("catch.py", CATCH)
    user = Driver(viewport=UPRIGHT)
    user.send(events.PadChange("Pad1", True))
    user.click("game catch", "controls")
    assert user.screen == "Controls"


@pytest.mark.parametrize("viewport", [UPRIGHT, SIDEWAYS])
def test_three_dots_show_the_whole_of_a_levels_long_description(plugin, fonts, viewport):
    plugin("tales.py", TALES)
    user = Driver(viewport=viewport)
    user.click("game snake", "mode tales", "levels")
    assert "about" not in buttons(user)
    user.click("level long")  # it is locked, so it is only described
    faults = [fault for _viewport, fault in faults_of(user, "levels", fonts)]
    assert [fault for fault in faults if not fault.endswith("is cut")] == []
    user.click("about")
    assert user.screen == "Message"
    assert "The end." in user.text
