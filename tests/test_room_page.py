"""A visitor's page, in Chromium, against a real room on the loopback."""

import shutil
from typing import get_args

import pytest
from PIL import Image

from launcher import Session
from launcher.contract.translation import set_language
from launcher.loading.resolve import Request
from launcher.room import page
from launcher.room.messages import Reason
from tests.driver import EXAMPLES
from tests.own_font import write_font
from tests.room_page import OpenRoom
from tests.visitor import UPRIGHT_PHONE, Fingers

LOG = '''
from launcher import Game, Model, hookimpl, note

class Log(Model):
    """Shows what it is given."""

    said = "Said:"

    def press(self, action):
        self.said += " +" + action
        if action == "sing":
            self.context.sound(note("A4", 0.1))
            self.context.music("tune")
        if action == "end":
            self.end()

    def release(self, action):
        self.said += " -" + action

def draw(model, canvas):
    canvas.text(model.said, 10, 300, size=12)
    canvas.text("Far", canvas.width - 60, 30, action="far")
    canvas.text("A", 10, 100, size=100, font="bars.ttf", color="#00ff00")
    canvas.image("red.png", 200, 100, 80, 80)

@hookimpl
def borne_games():
    keys = {"left": ["Left"], "sing": ["S"], "end": ["E"]}
    return [Game("log", "Log", Log, draw, controls=keys, sounds={"tune": "tune.ogg"})]
'''
COUNT_PIXELS = """([red, green]) => {
  const canvas = document.querySelector("canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((value, at) => at % 4 === 0 && value === red && data[at + 1] === green).length;
}"""
HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def host():
    host = OpenRoom(Session())
    yield host
    host.room.close()


@pytest.fixture
def desk(device):
    return device(offline=False)


@pytest.fixture
def log(tmp_path):
    write_font(tmp_path / "log" / "bars.ttf")
    Image.new("RGB", (4, 4), "red").save(tmp_path / "log" / "red.png")
    shutil.copy(EXAMPLES / "media" / "space.ogg", tmp_path / "log" / "tune.ogg")
    (tmp_path / "log" / "__init__.py").write_text(LOG)
    return tmp_path / "log"


def test_the_page_is_under_200_kb():
    assert len(page.visitor_page()) < 200_000


def test_the_page_words_every_refusal():
    assert set(page._refusals()) == set(get_args(Reason))


def test_the_page_is_in_the_hosts_language():
    set_language("fr")
    assert "<h2>Rejoindre la partie</h2>" in page.visitor_page().decode()


def test_an_action_that_is_named_after_its_key_is_recalled_once(host, desk):
    host.play(EXAMPLES / "quiz")
    tab = host.tab(desk).join("Zoé")
    tab.sees("1 / 8")
    assert tab.page.text_content("#reminders") == "ABCD"


def test_a_visitor_plays_with_keys_and_the_mouse_under_a_path(host, desk, log):
    host.play(log)
    folder = host.server.url + "class/room/"
    tab = host.tab(desk, host.server.join_url.replace(host.server.url, folder)).join("Zoé")
    tab.sees("Said:")
    assert "Sing" in tab.page.inner_text("#reminders")
    tab.page.keyboard.press("ArrowLeft")
    tab.page.mouse.click(*tab.place_of("Far"))
    tab.sees("Said: +left -left +far")
    host.until(lambda: tab.page.evaluate(COUNT_PIXELS, [255, 0]) > 80 * 80 / 2)
    host.until(lambda: tab.page.evaluate(COUNT_PIXELS, [0, 255]) > 40 * 70 * 0.9)  # the font's bar
    tab.page.keyboard.press("s")
    host.until(lambda: len(tab.page.evaluate("seen.sounds")) == 2)
    sounds = tab.page.evaluate("seen.sounds")
    assert sorted(sound["loops"] for sound in sounds if sound["loudest"] > 0.1) == [False, True]
    tab.page.keyboard.press("e")
    tab.says("Game over")
    host.until(lambda: tab.page.keyboard.press("Enter") or "Said:" in tab.texts)
    assert all(url.startswith(folder) for url in tab.requests)
    assert tab.page.evaluate("seen.sockets[0].url").endswith("/class/room/socket")
    assert not tab.errors


def test_a_phone_has_the_games_buttons_and_the_rooms(host, device, log):
    host.play(log)
    tab = host.tab(device(UPRIGHT_PHONE, offline=False)).join("Zoé")
    tab.says("Pause")
    tab.page.get_by_role("button", name="Left").tap()
    tab.page.touchscreen.tap(*tab.place_of("Far"))
    tab.sees("Said: +left -left +far")
    tab.page.get_by_role("button", name="Pause").tap()
    tab.says("Resume")
    tab.page.get_by_role("button", name="Resume").tap()
    host.until(lambda: tab.visitor.table.round.running)
    assert not tab.errors


def test_a_keyboard_and_a_phone_type_in_pendu(host, desk, device):
    host.play(Request("pendu"), players=2)
    tabs = [
        host.tab(context).join("Zoé") for context in (desk, device(UPRIGHT_PHONE, offline=False))
    ]
    tabs[1].says("Pause")
    host.until(lambda: tabs[0].texts)
    tabs[0].page.keyboard.type("e")
    Fingers(tabs[1]).browser.send("Input.insertText", {"text": "é"})
    games = [tab.visitor.table.round.model for tab in tabs]
    host.until(lambda: all(game.found or game.misses for game in games))
    assert [[*game.found, *game.misses] for game in games] == [["e"], ["e"]]


def test_a_script_shows_its_pictures_and_plays_its_sounds(host, desk):
    host.play(EXAMPLES / "scripts" / "comets")
    tab = host.tab(desk).join("Zoé")
    tab.visitor.table.count = 0
    tab.visitor.table.resume()
    tab.says("Pause")
    tab.page.evaluate("seen.sounds.length = 0")
    host.until(lambda: tab.page.keyboard.press("Space") or tab.page.evaluate("seen.sounds"))
    assert tab.page.locator("#remark").is_hidden()
    assert not tab.errors


def test_a_visitor_comes_back_to_their_round(host, desk, log):
    host.play(log)
    tab = host.tab(desk).join("Zoé")
    tab.sees("Said:")
    tab.page.keyboard.down("ArrowLeft")
    tab.sees("+left")
    tab.page.evaluate("seen.sockets[0].close()")
    tab.says("The connection is lost")
    host.until(tab.page.locator("#lost").is_hidden)
    tab.sees("Said: +left -left")
    tab.page.reload()
    tab.sees("Said: +left -left")
    tab.page.close()
    reopened = host.tab(desk)
    reopened.enter("zoe")
    reopened.page.get_by_role("button", name="Continue as Zoé").click()
    reopened.sees("Said: +left -left")
    assert host.room.visitors == [tab.visitor]


def test_a_closed_tabs_seat_is_neither_shown_nor_given_to_the_next_person(host, desk):
    host.tab(desk).join("Inès").page.close()
    tab = host.tab(desk)
    tab.page.wait_for_timeout(300)  # the tabs' roll call
    assert "Inès" not in tab.page.inner_text("body")
    tab.enter("Inès")
    tab.says("Continue as Inès")
    tab.page.get_by_role("button", name="Join").click()
    tab.says("Inès 2")


def test_a_hidden_page_lets_go_of_its_keys_and_pauses(host, desk, log):
    host.play(log)
    tab = host.tab(desk).join("Zoé")
    tab.says("Pause")
    tab.page.keyboard.down("ArrowLeft")
    tab.page.evaluate(HIDE)
    tab.says("Paused")
    tab.sees("Said: +left -left")


def test_two_tabs_are_two_visitors_and_a_name_stays_text(host, desk):
    name = "<img src=x>$&"
    first = host.tab(desk).join(name)
    second = host.tab(desk).join(name)
    assert [tab.page.inner_text("#you") for tab in (first, second)] == [name, f"{name} 2"]
    assert first.page.locator("img").count() == 0
    first.page.evaluate("document.head.append(Object.assign(document.createElement('script'), "
                        "{ text: 'window.hasRun = true' }))")  # fmt: skip
    assert first.page.evaluate("window.hasRun") is None


def test_each_refusal_is_said_plainly(host, desk):
    tab = host.tab(desk, host.server.url)
    tab.enter("Zoé")
    tab.enter("AAA AAA")
    tab.says("That is not the code.")
    host.room.locked = True
    tab.enter(host.server.code.lower())
    tab.says("The room is locked.")
    host.room.locked = False
    tab.page.keyboard.press("Enter")
    tab.says("You are in.")
    host.room.remove(host.room.visitors[0])
    tab.says("The host has removed you")
    other = host.tab(desk).join("Léo")
    host.server.close()
    other.says("The room is closed.")
