"""A page on an upright phone, in Chromium, with real touch events. The tests share one page."""

import os
import textwrap

import pytest

from tests.driver import borne
from tests.visitor import UPRIGHT_PHONE, Fingers, Visitor, until

# Each game writes what it has been given, after a colon.
GAMES = """
    from launcher import Game, Model, hookimpl

    ARROWS = {"left": ["Left"], "right": ["Right"], "up": ["Up"], "down": ["Down"]}
    BLOCKS = {"left": ["Left"], "right": ["Right"], "down": ["Down"], "turn": ["Up"]}
    BLOCKS |= {"slam": ["Space"], "keep": ["C"], "flip": ["A"], "unturn": ["Z"]}
    GESTURES = {"tap": "turn", "flick down": "slam", "flick up": "keep"}
    GESTURES |= {f"drag {way}": way for way in ("left", "right", "down")}

    class Log(Model):
        log = ""

        def press(self, action):
            self.log += f" {action}"
            if action == "finish":
                self.score = 4321
                self.end()

    class Words(Log):
        def type(self, character):
            self.log += character

        def press(self, action):
            self.log = self.log[:-1]

    class Paddle(Log):
        ticks_per_second = 30

        def tick(self):
            self.log = f" {round(self.context.mouse.x)}"

    class Drags(Log):
        def pointer(self, x, y, button):
            self.start = x

        def pointer_up(self, x, y, button):
            self.log += " moved" if x != self.start else " stayed"

    def draw(game, canvas):
        canvas.text(f"got:{game.log}", 10, 10, 12)

    def draw_cells(game, canvas):
        draw(game, canvas)
        canvas.text("cell", 100, 100, 40, action="open", secondary_action="flag")
        canvas.text("finish", 100, 180, 40, action="finish")

    @hookimpl
    def borne_games():
        size = 360, 240
        return [
            Game("maze", "Maze", Log, draw_cells, size, controls=ARROWS),
            Game("blocks", "Blocks", Log, draw, size, controls=BLOCKS, gestures=GESTURES,
                 labels={"turn": "Turn right", "unturn": "Turn left", "flip": "Half turn"}),
            Game("words", "Words", Words, draw, size, controls={"erase": ["Backspace"]}),
            Game("drags", "Drags", Drags, draw, size),
            Game("paddle", "Paddle", Paddle, draw, size, mouse=True),
        ]
"""
BUTTONS = """[...document.querySelectorAll(".keys button")].map((button) => {
  const { left, top, right, bottom, width, height } = button.getBoundingClientRect();
  return {
    side: Math.min(width, height),
    font: parseFloat(getComputedStyle(button).fontSize),
    isWhole: button.scrollWidth <= button.clientWidth && button.scrollHeight <= button.clientHeight,
    isInSight: left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight,
  };
})"""


@pytest.fixture(scope="module")
def phone(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("phone")
    (folder / "probes.py").write_text(textwrap.dedent(GAMES))
    page = folder / "probes.html"
    env = os.environ | {"BORNE_HOME": str(folder)}
    borne("publish", folder / "probes.py", "--no-trial", "-o", page, env=env)
    with browser.new_context(offline=True, locale="en-GB", **UPRIGHT_PHONE) as context:
        yield Visitor(context, page)


@pytest.fixture
def fingers(phone):
    """Afterwards, the phone's Back leads to the menu."""
    yield Fingers(phone)
    phone.page.set_viewport_size(UPRIGHT_PHONE["viewport"])
    while phone.page.evaluate("history.state"):
        phone.go_back()
    assert phone.errors == []


def play(phone, title):
    phone.press(title)
    until(lambda: phone.press_any("Play", "New round"), lambda: phone.texts)
    until(lambda: is_running(phone) or phone.press_any("Tap to start"), lambda: phone.texts)


def got(phone):
    """What the game on screen has been given."""
    phone.next_frame()
    return [text for text in phone.texts if text.startswith("got:")][-1][4:].split()


def is_running(phone):
    phone.next_frame()
    return phone.page.locator(".running").count() == 1


def test_taps_alone_lead_from_the_menu_to_a_score(phone, fingers):
    play(phone, "Maze")
    phone.press("finish")
    phone.sees("4321")
    phone.press("More", "Scores")
    phone.sees("4321")
    assert "Play again" not in phone.texts


def test_fingers_on_a_game_with_four_directions_and_a_right_click(phone, fingers):
    play(phone, "Maze")
    cell = phone.place_of("cell")
    fingers.stroke(200, 60, -150, 20)
    assert got(phone) == ["left"], "a swipe presses once"
    fingers.land(*cell)
    fingers.cancel()
    assert got(phone) == ["left"], "a cancelled touch does nothing"
    fingers.land(300, 300, finger=1)
    fingers.tap(*cell)
    fingers.lift(finger=1)
    assert got(phone) == ["left", "open"], "a resting finger blocks no tap"
    fingers.land(*cell)
    phone.sees("flag")
    fingers.lift()
    assert got(phone) == ["left", "open", "flag"], "a long press is only a right click"


def test_a_game_gets_the_gestures_that_it_declares(phone, fingers):
    play(phone, "Blocks")
    fingers.stroke(100, 200, 80, 15)
    assert got(phone) == ["right"] * 3
    fingers.stroke(100, 200, 15, 55)
    assert got(phone)[3:] == ["down"] * 2
    fingers.tap(100, 200)
    fingers.stroke(100, 300, 0, -90, seconds=0.06)
    assert got(phone)[5:] == ["turn", "keep"]
    fingers.stroke(100, 200, 20, 90, seconds=0.06)
    assert got(phone)[7:] == ["down"] * 3 + ["slam"]


def test_buttons_fit_a_finger_and_turning_the_phone_pauses(phone, fingers):
    play(phone, "Blocks")
    assert phone.page.locator("canvas").bounding_box()["height"] >= 530
    assert phone.page.get_by_text("Turn right").is_visible()
    for width, height in (360, 640), (390, 844), (844, 390), (640, 360):
        phone.page.set_viewport_size({"width": width, "height": height})
        buttons = phone.page.evaluate(BUTTONS)
        assert len(buttons) == 9
        assert min(button["side"] for button in buttons) >= 44
        assert min(button["font"] for button in buttons) >= 14
        assert all(button["isWhole"] for button in buttons)
        assert all(button["isInSight"] for button in buttons)
    until(lambda: not is_running(phone))
    phone.touch("Pause")
    assert is_running(phone), "Pause also resumes"


def test_back_pauses_then_leaves_the_round_and_only_then_the_page(phone, fingers):
    play(phone, "Blocks")
    phone.go_back()
    phone.sees("Resume", resumes=False)
    while phone.page.evaluate("history.state"):
        phone.go_back()
    phone.sees("Maze")
    assert phone.page.evaluate("navigation.currentEntry.index") == 0


def test_a_drag_beside_the_picture_moves_the_pointer_from_where_it_is(phone, fingers):
    play(phone, "Paddle")
    fingers.stroke(100, 100, 30, 0)
    fingers.stroke(200, 560, 30, 0)
    phone.sees("got: 240")


def test_a_drag_that_is_cancelled_or_taken_over_ends_where_it_began(phone, fingers):
    play(phone, "Drags")
    x, y = phone.place_of("got:")
    fingers.stroke(x, y, 100, 0)
    assert got(phone) == ["moved"]
    fingers.land(x, y)
    fingers.move(100, 0)
    fingers.cancel()
    assert got(phone) == ["moved", "stayed"]
    fingers.land(x, y)
    fingers.move(100, 0)
    fingers.land(x, y - 50, finger=1)
    assert got(phone) == ["moved", "stayed", "stayed"]
    fingers.cancel()


def test_a_game_takes_text_from_a_field_in_sight(phone, fingers):
    play(phone, "Words")
    field = phone.page.locator("#typing")
    field.tap()
    assert phone.page.evaluate("document.activeElement.inputMode") == "text"
    fingers.compose("c", "ch", "cha", "chay", "cha")
    assert got(phone) == ["cha"]
    phone.page.set_viewport_size({"width": 360, "height": 400})  # what the keyboard leaves
    box = field.bounding_box()
    assert 0 < box["y"] <= 400 - box["height"]
    fingers.commit("chèvre")  # the keyboard corrects the word
    assert got(phone) == ["chèvre"]
    phone.page.evaluate("document.execCommand('delete')")  # Android's Backspace sends no key
    assert got(phone) == ["chèvr"]


def test_a_name_is_typed_in_a_real_field(phone, fingers):
    phone.press(next(text for text in phone.texts if "P1" in text), "Add a player")
    field = phone.page.locator("input:focus")
    assert field.bounding_box()["height"] >= 44
    fingers.compose("z", "zo", "zoe")
    fingers.commit("Zoé ")
    fingers.compose("Lx")
    fingers.commit("Lx")
    phone.page.evaluate("document.execCommand('delete')")
    assert field.input_value() == "Zoé L"
    phone.keys("Enter")
    assert phone.page.locator("input").is_hidden()
    phone.sees("Zoé L")


def test_the_licences_open_from_the_first_screen_and_a_tap_closes_them(phone):
    licences, about = phone.page.locator("#licences"), phone.page.locator("#about")
    assert about.bounding_box()["height"] >= 44
    about.tap()
    assert licences.get_by_role("button", name="Close").bounding_box()["height"] >= 44
    licences.tap()
    until(licences.is_hidden)
