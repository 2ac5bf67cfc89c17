"""Keyboard, mouse and pads. The pads are pyglet's own Controller objects, on no real device."""

import tomllib
from itertools import islice
from types import SimpleNamespace

import pytest
from pyglet.input.base import Controller, ControllerManager
from pyglet.math import Vec2

from launcher.contract.keys import is_pad
from launcher.contract.record import Press, Release
from launcher.host.bindings import pad_layout
from launcher.storage import folders
from launcher.ui.toolkit.focus import DIRECTIONS
from launcher.window.pads import Pads
from tests.driver import CATCH, EXAMPLES, SAMPLES, Driver
from tests.tour import tour


class Hub(ControllerManager):
    def __init__(self, user):
        self.pads = Pads(user.send, print)
        self.pads.follow(self)

    def get_controllers(self):
        return []

    def plug(self):
        pad = Controller(SimpleNamespace(get_controls=list, open=lambda *_: None), {})
        self.dispatch_event("on_connect", pad)
        return pad


def tap(pad, *names):
    for name in names:
        if name in DIRECTIONS:
            pad.dispatch_event("on_dpad_motion", pad, Vec2(*DIRECTIONS[name]))
            pad.dispatch_event("on_dpad_motion", pad, Vec2())
        else:
            pad.dispatch_event("on_button_press", pad, name)
            pad.dispatch_event("on_button_release", pad, name)


def moves(user):
    return [
        ("+" if isinstance(one, Press) else "-") + one.action
        for one in user.round.inputs
        if isinstance(one, Press | Release)
    ]


def stored_controls():
    stored = tomllib.loads((folders.plugin_settings() / "catch.toml").read_text())["catch"]
    return stored["controls"] | stored.get("player P1", {}).get("controls", {})


def test_an_action_is_released_with_the_last_key_that_holds_it(user):
    user.click("play")
    user.down("Left")
    user.down("Pad1:dpleft")
    user.up("Left")
    assert moves(user) == ["+left"]
    user.up("Pad1:dpleft")
    assert moves(user) == ["+left", "-left"]


def test_an_action_is_rebound_by_pressing_a_key_or_a_button(user):
    user.click("controls", "action left")
    user.keys("Q", "Enter", "Pad2:x")
    assert stored_controls()["left"] == ["Pad:x", "Q"]
    user.click("back", "play")
    user.keys("Left", "Q", "Pad1:x")
    assert moves(user) == ["+left", "-left"] * 2


def test_a_clash_is_explained_and_can_become_a_swap(user):
    user.click("controls", "action left")
    user.keys("Right")
    assert "→ is used for “Right”" in user.text and stored_controls()["left"] == ["Left"]
    user.keys("Right")
    assert [stored_controls()[action][0] for action in ("left", "right")] == ["Right", "Left"]
    user.click("reset")
    user.agree("Reset")
    assert stored_controls() == {"left": ["Left"], "right": ["Right"]}


def test_a_second_key_is_added_and_one_is_taken_away(user):
    user.click("controls", "add left")
    user.keys("Q")
    assert [key for key in stored_controls()["left"] if ":" not in key] == ["Left", "Q"]
    user.click("remove left")
    user.agree("←")
    user.click("back", "play")
    user.keys("Left", "Q")
    assert moves(user) == ["+left", "-left"]


def test_a_key_that_is_added_is_taken_from_the_action_that_had_it(user):
    user.click("controls", "add left")
    user.keys("Right", "Right")
    assert "Right" in stored_controls()["left"]
    assert stored_controls()["right"] == ["Pad:dpright"]


def test_a_clash_typed_in_the_file_is_reported(user):
    (folders.plugin_settings() / "catch.toml").write_text("[catch.controls]\nleft = 'right'")
    assert "Right is used for both left and right" in Driver().text


def test_a_game_that_names_only_keys_gets_a_pad_layout():
    layout = pad_layout(
        {"fire": ["Space"], "up": ["W"], "back": ["Left"], "bomb": ["B"], "map": ["M"]}
    )
    firsts = {action: keys[0][4:] for action, keys in layout.items()}
    assert firsts == {"up": "dpup", "back": "dpleft", "fire": "a", "bomb": "b", "map": "x"}


def test_a_pad_alone_goes_from_the_menu_through_a_round_to_its_replay(user):
    hub = Hub(user)
    pad = hub.plug()
    tap(pad, "Up", "Down", "a", "Left")
    pad.dispatch_event("on_stick_motion", pad, "leftstick", Vec2(0.9, 0.1))
    pad.dispatch_event("on_stick_motion", pad, "leftstick", Vec2(0.5, 0.1))
    assert moves(user) == ["+left", "-left", "+right"]
    tap(pad, "start")
    assert user.round.paused
    tap(pad, "a")
    user.lose()
    tap(pad, "Down", "Down", "Down", "a", "Down", "a")
    assert user.screen == "Replay"
    tap(pad, "b", "b", "b")
    assert user.screen == "Menu"


def test_a_game_may_name_each_pad_and_they_may_come_and_go():
    user = Driver(SAMPLES / "examples-1")
    hub = Hub(user)
    first, second = hub.plug(), hub.plug()
    user.play("pong")
    tap(second, "a", "Down")
    first.dispatch_event("on_dpad_motion", first, Vec2(0, 1))
    hub.dispatch_event("on_disconnect", first)
    assert user.round.paused
    tap(hub.plug(), "start", "Down")
    assert moves(user) == [
        sign + action for action in ("right_down", "left_up", "left_down") for sign in "+-"
    ]


def test_a_games_own_buttons_answer_to_mouse_keyboard_and_pad():
    user = Driver(EXAMPLES)
    user.play("minesweeper")
    user.click_at(80 + 45 * 1.25, 40 + 45 * 1.25, "right")
    user.keys("Right", "Right", "Backspace", "Pad1:dpdown", "Pad1:b", "Down", "Enter")
    assert moves(user)[::2] == ["+flag 0 0", "+flag 1 7", "+flag 1 6", "+open 1 5"]


def test_the_mouse_alone_plays_a_game_of_keys(user):
    user.click("play", "chip 1", "chip 2")
    assert moves(user) == ["+right", "-right"] and user.round.paused


def test_clicks_and_text_reach_only_a_model_that_wants_them(plugin):
    pointer = "    def pointer(self, *click):\n        self.hit = click\n\n"
    plugin("catch.py", CATCH, ("    def tick(", pointer + "    def tick("))
    user = Driver()
    user.play("catch")
    user.type("password")
    user.click_at(480, 340, "middle")
    assert user.round.model.hit == (320, 240, "middle") and len(user.round.inputs) == 1


def test_the_key_that_resumes_does_not_also_type():
    user = Driver()
    user.play("pendu")
    user.keys("Escape")
    user.down("Space")
    user.type(" ")
    assert user.round.running and user.round.inputs == []


@pytest.mark.parametrize(
    "arrows", [list(DIRECTIONS), [f"Pad1:dp{name.lower()}" for name in DIRECTIONS]]
)
def test_every_button_of_every_screen_is_within_reach_of_the_arrows(arrows):
    user = Driver(frame_seconds=0.2)
    for name in islice(tour(user), 15 if is_pad(arrows[0]) else None):  # a pad goes the same way
        screen, buttons = user.top, user.top.compose().buttons
        user.wait(1 if user.top.cooldown else 0)
        if name in ("controls-clash", "interrupted", "countdown", "pad-lost") or (
            user.screen == "Play" and user.round.running
        ):
            continue
        start, card = screen.compose().focus, user.menu.card
        mode = card.mode
        reached, frontier = {start}, [start]
        while frontier:
            here = frontier.pop()
            for arrow, (dx, _dy) in zip(arrows, DIRECTIONS.values(), strict=True):
                if not (dx and buttons[here].adjust):
                    screen.focus, user.menu.card, card.mode = here, card, mode
                    screen.key_down(arrow)
                    frontier += {screen.focus} - reached
                    reached.add(screen.focus)
        screen.focus, user.menu.card = start, card
        card.choose(mode)
        assert reached == {one for one in buttons if not buttons[one].mouse_only}, name
