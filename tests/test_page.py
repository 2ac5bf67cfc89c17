"""Published pages, in Chromium. A page takes seconds to start, so each test goes a long way."""

import itertools
import json
import os
import time
from io import BytesIO

import pytest
from PIL import Image

import launcher
from launcher.contract.record import Press
from launcher.storage import folders
from launcher.storage.history.record_file import read_record
from tests.driver import CATCH, borne
from tests.packing import write_page
from tests.visitor import UPRIGHT_PHONE, Fingers, Visitor, until

A_PAD = """
window.pad = { index: 0, mapping: "standard", buttons: [{ value: 0 }], axes: [0, 0, 0, 0] };
navigator.getGamepads = () => (window.plugged ? [pad] : []);
"""
NEVER_LOOKS_FIRST = """ // at what another tab has stored
const listen = addEventListener;
window.addEventListener = (kind, act, captures) => captures === true || listen(kind, act);
"""
DRAG = """
    from msgspec import Struct
    from launcher import Game, Model, hookimpl

    class Settings(Struct, frozen=True):
        bonus: int = 0

    class Drag(Model):
        def pointer(self, x, y, button):
            self.start = x

        def pointer_up(self, x, y, button):
            self.score = round(x - self.start) + self.context.settings.bonus
            self.end()

    def draw(game, canvas):
        canvas.image(f"dot-{1}.png", 320, 240, 50, angle=30, center=True)

    @hookimpl
    def borne_games():
        return [Game("drag", "Drag", Drag, draw, settings=Settings)]
"""


@pytest.fixture(scope="module")
def bundled(tmp_path_factory):
    home = tmp_path_factory.mktemp("author")
    borne("publish", "-o", home / "all.html", env=os.environ | {"BORNE_HOME": str(home)})
    return home / "all.html"


def verified(visitor, folder):
    """The round that has just ended, exported from the page and played again here."""
    visitor.press("More", "Watch")
    record = read_record(visitor.download("Export", folder))
    visitor.keys("Escape", "Escape")
    visitor.press("Menu")
    assert launcher.replay(record).over
    return record


def actions(record):
    return {one.action for one in record.inputs if isinstance(one, Press)}


def play_until_the_end(visitor, moves):
    moves = itertools.cycle(moves)
    deadline = time.monotonic() + 60
    while not any(text.startswith("Play again") for text in visitor.look()):
        assert time.monotonic() < deadline, visitor.texts
        # Otherwise the last picture waits for the keys to stop.
        if "Start again" in visitor.texts or visitor.page.locator(".running").count():
            next(moves)()


def test_each_game_is_played_by_keys_and_a_reload_finds_the_save(device, bundled, tmp_path):
    visitor = Visitor(device(), bundled)
    visitor.keys("Enter")
    visitor.page.keyboard.type("é")
    play_until_the_end(
        visitor, [lambda one=one: visitor.keys(one) for one in "zkwqxjybfghvcdmpaeiou"]
    )
    assert verified(visitor, tmp_path).inputs[0].character == "é"

    visitor.press("Snake", "Play")
    visitor.keys("ArrowLeft")
    assert actions(verified(visitor, tmp_path)) == {"left"}

    visitor.press("Tetris", "Play")
    visitor.keys("ArrowUp", "Space", "Control+r")  # the last is the browser's, and starts nothing
    visitor.sees("0:04")
    visitor.keys("Escape")
    visitor.sees("Paused", resumes=False)
    sounds = visitor.page.evaluate("seen.sounds")
    assert {one["loops"] for one in sounds if one["loudest"] > 0.1} == {True, False}
    visitor.reload()
    visitor.press("Continue", "Resume")
    play_until_the_end(visitor, [lambda: visitor.keys("Space")])
    assert actions(verified(visitor, tmp_path)) == {"rotate_cw", "hard_drop"}
    assert set(visitor.requests) <= {"file:", "blob:", "data:"}
    assert visitor.errors == []


def test_each_game_is_played_by_touch_on_an_upright_phone(device, bundled, tmp_path):
    visitor = Visitor(device(UPRIGHT_PHONE), bundled)
    fingers = Fingers(visitor)
    assert visitor.page.evaluate("document.querySelector('canvas').height") == 2 * 640
    visitor.press("Pendu", "Play")
    letters = "ZKWQXJYBFGHVCDMPAEIOU"
    play_until_the_end(visitor, [lambda one=one: visitor.press(one) for one in letters])
    assert "letter z" in {action.lower() for action in actions(verified(visitor, tmp_path))}

    visitor.go_back()
    visitor.press("Snake", "Classic", "Play", "Tap to start")
    fingers.stroke(250, 300, -100, 0, seconds=0.1)
    play_until_the_end(visitor, [visitor.next_frame])
    assert actions(verified(visitor, tmp_path)) == {"left"}

    visitor.go_back()
    visitor.press("Tetris", "Play")
    visitor.touch("Turn left")
    play_until_the_end(visitor, [lambda: fingers.stroke(150, 100, 0, 90, seconds=0.06)])
    assert actions(verified(visitor, tmp_path)) == {"rotate_ccw", "soft_drop", "hard_drop"}
    assert visitor.errors == []


def test_a_pad_takes_a_seat_beside_a_bot_in_french_and_no_storage_is_said(device, bundled):
    refusal = "indexedDB.open = () => { throw new DOMException('no', 'SecurityError'); };"
    visitor = Visitor(device(locale="fr-FR"), bundled, A_PAD + refusal)
    visitor.sees("Ce navigateur ne garde rien")
    visitor.keys("ArrowDown", "4")
    visitor.press("Invité", "Robot facile")
    visitor.sees("Robot facile")
    visitor.page.evaluate(
        "plugged = pad.buttons[0].value = 1; dispatchEvent(new Event('gamepadconnected'))"
    )
    visitor.sees("Manette 1")
    visitor.press("Jouer")
    visitor.sees("Manche 1")
    visitor.page.evaluate("plugged = false")
    visitor.sees("est débranchée", resumes=False)
    assert visitor.errors == []


def test_two_tabs_lose_nothing(device, plugin, tmp_path):
    plugin("catch.py", CATCH, ('"Catch"', '"</title><b>Catch"'))
    borne("publish", "catch", "-o", page := tmp_path / "catch.html")
    context = device()
    tabs = [Visitor(context, page, NEVER_LOOKS_FIRST), Visitor(context, page)]
    assert tabs[0].page.title() == "</title><b>Catch"
    for tab, count in [(tabs[1], 1), (tabs[0], 1), (tabs[1], 3)]:
        tab.page.bring_to_front()
        tab.press("Play again (R)" if count > 1 else "Press Enter to start")
        tab.sees("Start again")
        tab.sees(f" of {count}")


def test_a_challenge_page_gives_a_file_that_the_desktop_ranks(device, tmp_path):
    (words := tmp_path / "mots.txt").write_text("cœur\n", "utf-8")
    file, page, handed = tmp_path / "defi.json", tmp_path / "defi.html", tmp_path / "rendus"
    borne("challenge", "pendu", file, "--set", f"words={words}", "--title", "Dictée 3")
    borne("publish", file, "-o", page)
    visitor = Visitor(device(), page)
    visitor.keys("Escape", "Enter")
    visitor.sees("What is your name?")
    visitor.page.keyboard.type("Léo\nzcoeur")
    visitor.download("Save my best result", handed)
    (first,) = json.loads(borne("results", file, handed, "--json"))["ranking"]
    assert (first["player"], first["score"]) == ("Léo", 5)


def test_a_drag_a_picture_and_the_authors_rules_come_along(device, plugin, tmp_path):
    source = plugin("drag.py", DRAG)
    Image.new("RGB", (2, 2), "#ff00ff").save(source.with_name("dot-1.png"))
    borne("plugins")
    (folders.plugin_settings() / "drag.toml").write_text("[drag]\nbonus = 1000\n")
    page = write_page(tmp_path / "drag.html", "drag")
    visitor = Visitor(device(), page)
    until(
        lambda: (
            Image.open(BytesIO(visitor.page.screenshot())).getpixel((480, 300))[:3] == (255, 0, 255)
        )
    )
    mouse = visitor.page.mouse
    mouse.move(200, 200)
    mouse.down()
    mouse.move(450, 200)
    mouse.up()
    visitor.sees("1200")  # 250 of the page's pixels are 200 of the game's
