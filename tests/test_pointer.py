"""The mouse in a round: what a model gets, what is recorded, and playing with no mouse."""

import msgspec
import pytest
from pyglet.math import Vec2
from Xlib import X
from Xlib.ext import xtest

from launcher import Box, Game, Model, Record, Session, replay, start
from launcher.contract.drawing.colors import rgba
from launcher.contract.drawing.shapes import Polygon
from launcher.contract.record import Move, Pointer, PointerUp, Press
from launcher.ui import events
from launcher.ui.screens.round.game_buttons import LIGHT
from tests.driver import CATCH, Driver, borne
from tests.test_controls import Hub, tap
from tests.test_window import until

TRAIL = """
from launcher import Game, Model, hookimpl

class Trail(Model):
    ticks_per_second = 10

    def __init__(self, context):
        super().__init__(context)
        self.seen = []

    def tick(self):
        mouse = self.context.mouse
        self.seen.append((mouse.x, mouse.y, *mouse.down))
        self.score += round(mouse.x) + len(mouse.down)

    def pointer_up(self, x, y, button):
        self.seen.append(("up", x, y, button))

def draw(game, canvas):
    if canvas.mouse:
        canvas.circle(*canvas.mouse, 5, "red")
    with canvas.camera(1000, 1000, zoom=2):
        canvas.rect(1100, 1000, 20, 20, "blue", action="far")

@hookimpl
def borne_games():
    return [Game("trail", "Trail", Trail, draw, mouse=True)]
"""


def on_screen(x, y):
    return 80 + x * 1.25, 40 + y * 1.25


@pytest.fixture
def player(plugin):
    plugin("trail.py", TRAIL)
    user = Driver()
    user.play("trail")
    user.move = lambda x, y: user.send(events.MouseMove(*on_screen(x, y)))
    return user


def shapes(user):
    return next(one for one in user.picture.shapes if hasattr(one, "frame")).frame.shapes


def test_only_the_last_move_before_a_tick_is_recorded_and_only_if_there_is_one(player):
    for x in range(50):
        player.move(x, 7.3)
    player.wait(1)
    player.move(49, 7)
    assert player.round.inputs == [Move(0, 49, 7)]


def test_a_drag_goes_on_beyond_the_edge_and_replays_exactly(player):
    player.send(events.MouseDown(*on_screen(10, 20), "left"))
    player.wait(0.1)
    player.move(-50, 30)
    player.wait(0.1)
    player.send(events.MouseUp("left"))
    player.wait(0.1)
    seen = [(10, 20, "left"), (0, 30, "left"), ("up", 0, 30, "left"), (0, 30)]
    record = msgspec.json.decode(msgspec.json.encode(player.round.record()), type=Record)
    assert player.round.model.seen == seen
    assert replay(record, player.round.game).model.seen == seen


def test_a_pause_ends_a_drag_where_it_began_and_a_resumed_round_has_the_mouse_where_it_was(player):
    player.send(events.MouseDown(*on_screen(10, 20), "right"))
    player.move(70, 80)
    player.wait(4)
    player.keys("Escape")
    assert player.round.model.seen[-1] == ("up", 10, 20, "right")
    player.app.close()
    later = Driver()
    later.choose("trail")
    later.click("play")
    later.keys("Enter")
    later.wait(0.1)
    assert later.round.model.seen[-1] == (70, 80)


def test_the_view_sees_the_pointer_until_it_leaves(player):
    player.move(30, 40)
    assert shapes(player)[0].box.center == (30, 40)
    player.send(events.MouseLeave())
    assert len(shapes(player)) == 1


def test_a_button_under_a_camera_lights_up_and_is_pressed(player):
    player.move(510, 250)
    assert shapes(player)[-1].color != LIGHT
    player.move(550, 270)
    assert shapes(player)[-1].color == LIGHT
    player.click_at(*on_screen(550, 270))
    assert Press(0, "far") in player.round.inputs


def test_the_arrows_move_the_pointer_and_enter_drags(player):
    player.down("Enter")
    player.down("Left")
    player.wait(2)
    player.up("Left")
    player.up("Enter")
    assert player.round.inputs[0] == Pointer(0, 320, 240, "left")
    assert player.round.inputs[-1] == PointerUp(20, 0, 240, "left")


def test_a_pad_moves_the_pointer_and_clicks(player):
    hub = Hub(player)
    pad = hub.plug()
    pad.dispatch_event("on_stick_motion", pad, "rightstick", Vec2(0, 1))
    player.wait(2)
    pad.dispatch_event("on_stick_motion", pad, "rightstick", Vec2(0, -0.1))
    player.wait(2)
    tap(pad, "b")
    assert player.round.inputs[-1] == PointerUp(player.round.ticks, 320, 479, "right")


def test_a_game_that_does_not_ask_for_the_mouse_records_none_of_it(user):
    user.click("play")
    user.send(events.MouseMove(300, 300))
    user.click_at(310, 300)
    assert user.round.inputs == []
    with pytest.raises(ValueError, match=r"mouse=True"):
        user.round.context.mouse  # noqa: B018


def test_held_actions_come_in_one_order_and_a_copy_has_its_own():
    controls = {name: [name] for name in "ZYXA"}
    play = start(Game("keys", "Keys", Model, print, controls=controls))
    for action in controls:
        play.press(action)
    twin = play.copy()
    play.release("Y")
    assert (list(play.context.held), twin.context.held) == (["A", "X", "Z"], set(controls))


def test_an_unknown_action_in_a_test_gets_a_warning_and_a_buttons_does_not(player, recwarn):
    player.round.press("far 3")
    assert recwarn.list == []
    with pytest.warns(UserWarning, match="no control or button 'near'. It has: far"):
        player.round.press("near")


@pytest.mark.parametrize(("x", "overlaps"), [(-10, False), (-9, True), (9, True), (10, False)])
def test_boxes_that_only_touch_do_not_overlap(x, overlaps):
    box = Box(0, 0, 10, 10)
    assert [box.overlaps(other) for other in (Box(x, 0, 10, 10), Box(0, x, 10, 10))] == [
        overlaps
    ] * 2


@pytest.mark.parametrize(
    "change",
    [
        ("self.score +=", "self.score += 1 // (mouse.x > 0 or not mouse.down) +"),
        ('self.seen.append(("up"', 'self.seen.appand(("up"'),
        ("*canvas.mouse, 5", "canvas.mouse, 0, 5"),
    ],
)
def test_check_moves_and_drags_the_mouse(plugin, change):
    plugin("trail.py", TRAIL, change)
    assert "it fails in random play" in borne("check", "trail", status=1)


@pytest.mark.parametrize(
    ("name", "advice"),
    [("update", "def tick"), ("on_key_down", "def press"), ("on_mouse_move", "mouse=True")],
)
def test_check_says_what_to_write_for_another_engines_name(plugin, name, advice):
    method = f"    def {name}(self): pass\n\n    def tick("
    plugin("catch.py", CATCH, ("    def tick(", method))
    said = borne("check", "catch", status=1)
    assert f"Nothing calls {name}" in said
    assert advice in said
    plugin("catch.py", CATCH, ("    def tick(", method), ("self.y -= 1", f"self.{name}()"))
    assert "passes" in borne("check", "catch")


def test_a_real_drag_reaches_the_model(desk, plugin):
    plugin("trail.py", TRAIL, ('self.seen.append(("up", x, y, button))', "self.end()"))
    desk.open("play", "trail")
    desk.window.warp_pointer(205, 475)
    xtest.fake_input(desk.display, X.ButtonPress, 1)
    desk.window.warp_pointer(330, 350)
    until(lambda: desk.shows(330, 290, "red"))
    xtest.fake_input(desk.display, X.ButtonRelease, 1)
    until(lambda: not desk.shows(330, 290, "red"))
    desk.close()
    clicks = [one for one in Session().history.record(1).inputs if not isinstance(one, Move)]
    assert [n for one in clicks for n in (one.x, one.y)] == pytest.approx(
        [100, 100, 200, 200], abs=1
    )


FOR_TWO = ("mouse=True", "mouse=True, players=(2, 2)")


def two_players(plugin, *changes, pad=""):
    """Start Trail for two. They share the keyboard, unless the second one has a pad."""
    plugin("trail.py", TRAIL, FOR_TWO, *changes)
    user = Driver()
    user.play("trail")
    if pad:
        user.keys(f"{pad}:a")
    user.click("start")
    return user


def hold(user, *keys):
    for key in keys:
        user.down(key)
    user.wait(2)
    for key in keys:
        user.up(key)


def positions(round):
    return [(seat.mouse.x, seat.mouse.y) for seat in round.seats]


def clicks(user):
    return [
        (entry.seat, entry.x, entry.y, entry.button)
        for entry in user.round.inputs
        if isinstance(entry, Pointer)
    ]


def test_two_at_one_keyboard_each_steer_and_click_their_own_pointer(plugin):
    user = two_players(plugin)
    hold(user, "A", "Up")
    hold(user, "Space", "Enter", "Backspace")
    assert positions(user.round) == [(0, 240), (320, 479)]
    assert clicks(user) == [(0, 0, 240, "left"), (1, 320, 479, "left"), (1, 320, 479, "right")]
    assert positions(replay(user.round.record(), user.round.game)) == positions(user.round)


def test_the_mouse_belongs_to_the_first_seat_at_the_keyboard(plugin):
    user = two_players(plugin)
    user.click_at(*on_screen(10, 20))
    assert positions(user.round) == [(10, 20), (320, 240)]
    assert clicks(user) == [(0, 10, 20, "left")]


def test_a_pad_steers_and_clicks_only_the_pointer_of_its_seat(plugin):
    user = two_players(plugin, pad="Pad2")
    user.send(events.Aim(1, 0, "Pad2"))
    hold(user, "Pad2:dpdown", "Left")
    user.keys("Pad2:a")
    assert positions(user.round) == [(0, 240), (639, 0)]
    assert clicks(user) == [(1, 639, 0, "left")]


def test_a_seat_steers_with_its_spare_keys_if_the_game_has_taken_its_directions(plugin):
    user = two_players(plugin, ("mouse=True", 'mouse=True, controls={"jump": ["Up"]}'))
    hold(user, "W", "P")
    assert Press(0, "jump", 0) in user.round.inputs
    assert positions(user.round) == [(320, 240), (320, 479)]


def test_each_pointer_is_drawn_in_its_seats_colour(plugin):
    user = two_players(plugin)
    hold(user, "A")
    tips = {
        shape.color: shape.points[0] for shape in user.picture.shapes if isinstance(shape, Polygon)
    }
    first, second = (rgba(seat.color) for seat in user.round.seats)
    assert tips[first] == on_screen(0, 240)
    assert tips[second] == on_screen(320, 240)


def test_a_resumed_match_has_each_pointer_where_it_was(plugin):
    user = two_players(plugin)
    hold(user, "A", "Up")
    user.wait(2)
    user.app.close()
    later = Driver()
    later.choose("trail")
    later.click("play")
    later.keys("Escape", "Space", "Enter")
    assert clicks(later) == [(0, 0, 240, "left"), (1, 320, 479, "left")]


def test_those_who_take_turns_share_one_pointer(plugin):
    user = two_players(plugin, ("self.seen = []", "self.seen = []; context.turn = 1"))
    user.click_at(*on_screen(10, 20))
    user.keys("Space")
    assert clicks(user) == [(1, 10, 20, "left")] * 2
