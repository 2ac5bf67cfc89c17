"""The screens name the letters that are on the player's keys: WASD, or ZQSD on AZERTY."""

import shutil
import subprocess

import pytest
from msgspec.structs import replace

from launcher.contract.record import Occupant
from launcher.loading.resolve import Request
from launcher.ui.app import WINDOW_VIEWPORT
from tests.driver import Driver
from tests.packing import write_page
from tests.visitor import Visitor


def user_with(keyboard, game):
    user = Driver(viewport=replace(WINDOW_VIEWPORT, keyboard=keyboard))
    user.choose(game)
    return user


@pytest.mark.parametrize(
    ("keyboard", "up", "left"),
    [("qwerty", "W", "A"), ("azerty", "Z", "Q"), (None, "W / Z", "A / Q")],
)
def test_the_controls_have_the_keyboards_letters(keyboard, up, left):
    user = user_with(keyboard, "snake")
    user.click("controls")
    assert {f"↑ / {up}", f"← / {left}"} <= set(user.text.splitlines())


def test_a_key_that_the_player_adds_is_never_hidden():
    user = user_with("qwerty", "snake")
    user.click("controls", "action up")
    user.keys("W")
    user.click("add up")
    user.keys("Z")
    assert "W / Z" in user.text.splitlines()


@pytest.mark.parametrize(
    ("keyboard", "shown", "hidden"), [("qwerty", "ZA", "WQ"), ("azerty", "WQ", "ZA")]
)
def test_the_key_bar_has_the_keyboards_letters(keyboard, shown, hidden):
    user = user_with(keyboard, "tetris")
    user.play("tetris")
    assert set(shown + hidden) & set(user.text.splitlines()) == set(shown)


@pytest.mark.parametrize(("keyboard", "keys"), [("qwerty", "W  S  A  D"), ("azerty", "Z  S  Q  D")])
def test_who_shares_the_keyboard_sees_its_letters(keyboard, keys):
    user = user_with(keyboard, "snake")
    people = [Occupant("player", "Ada"), Occupant("player", "Léo")]
    user.start(Request("snake", "arena", seats=people))
    user.settle()
    assert keys in user.text.splitlines()


@pytest.mark.skipif(not shutil.which("setxkbmap"), reason="needs setxkbmap")
@pytest.mark.parametrize(
    ("name", "keyboard"), [("fr", "azerty"), ("ru", "qwerty"), ("us", "qwerty")]
)
def test_the_window_knows_the_layout_before_any_key(xvfb, name, keyboard):
    if xvfb is None:
        pytest.skip("needs Xvfb")
    from launcher.window.system_window import SystemWindow

    window = SystemWindow(visible=False)  # X11 forgets the layout when it has no window left
    try:
        subprocess.run(["setxkbmap", name], check=True)
        other = SystemWindow(visible=False)
        assert other.keyboard_layout() == keyboard
        other.close()
    finally:
        subprocess.run(["setxkbmap", "us"], check=True)
        window.close()


def test_a_page_asks_the_browser_for_the_layout_and_then_follows_the_keys(device, tmp_path):
    on_azerty = "navigator.keyboard.getLayoutMap = async () => new Map([['KeyW', 'z']]);"
    visitor = Visitor(device(), write_page(tmp_path / "snake.html", "snake", "tetris"), on_azerty)
    visitor.press("Controls")
    visitor.sees("↑ / Z")
    visitor.keys("w")  # from a QWERTY keyboard
    visitor.sees("↑ / W")
