"""Save as a page: the workshop makes a page in Chromium, which is then opened offline."""

import io
import json
import struct
import zipfile

import pytest
from PIL import Image

from launcher.cli.page_file import is_made_by
from tests.driver import ROOT, SAMPLES, borne
from tests.pupil import LAPTOP, Pupil
from tests.test_publish import files_in
from tests.visitor import Visitor, until

TITLE = "</title><!--Pyodide--><b>$x"
CAVE = f"""\
from launcher import Game, Model, TileMap, hookimpl

class Cave(Model):
    def __init__(self, context):
        super().__init__(context)
        self.tiles = TileMap("cave.tmx")

    def press(self, action):
        self.context.sound("beep")
        self.score = self.context.random.randint(1, 1000)
        self.end()

def keep(text):
    open("scores.txt", "w").write(text)

def draw(game, canvas):
    canvas.image("photo.jpg", 100, 100)
    canvas.text("In the cave", 20, 20)

@hookimpl
def borne_games():  # it has the name of a bundled game, which neither the frame nor its page holds
    keys, sounds = {{"go": ["Space"]}}, {{"beep": "beep.wav"}}
    return [Game("tetris", "{TITLE}", Cave, draw, controls=keys, sounds=sounds)]
"""
MAP = """\
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="1" height="1"
 tilewidth="8" tileheight="8" infinite="0" nextlayerid="2" nextobjectid="1">
<layer id="1" name="ground" width="1" height="1"><data encoding="csv">0</data></layer></map>
"""
SCRIPT = 'def draw():\n    screen.draw.text("Hello", (20, 20))\n'
PLAIN = """\
from launcher import Game, Model, hookimpl

@hookimpl
def borne_games():
    return [Game("plain", "Plain", Model, lambda game, canvas: None)]
"""
AUTHOR = b"Jeanne Dupont "


def photo():
    notes, file = Image.Exif(), io.BytesIO()
    notes[315] = AUTHOR.decode()
    Image.new("RGB", (40, 20), "red").save(file, "JPEG", exif=notes)
    return file.getvalue()


def signed_sound():
    parts = (SAMPLES / "pages" / "beep" / "adpcm.wav").read_bytes()[8:]
    parts += b"LIST" + struct.pack("<I", len(AUTHOR)) + AUTHOR
    return b"RIFF" + struct.pack("<I", len(parts)) + parts


def starter(path):
    code = (ROOT / "plugins" / path).read_text("utf-8")
    return code.replace("$name", "mine").replace("$title", "Mine")


@pytest.fixture(scope="module")
def pupil(browser, workshop_file):
    with browser.new_context(offline=True, locale="en-GB", **LAPTOP) as context:
        pupil = Pupil(context, workshop_file)
        pupil.page.set_default_timeout(90_000)
        yield pupil
        assert pupil.errors == []


def opened(pupil, folder, name, files):
    with zipfile.ZipFile(file := folder / f"{name}.zip", "w") as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    with pupil.page.expect_file_chooser() as chooser:
        pupil.page.get_by_role("button", name="Open").last.dispatch_event("click")
    chooser.value.set_files(file)
    until(lambda: name in pupil.page.locator("#project-bar").inner_text())
    return file


def rewritten(pupil, folder, code):
    """The tests share a project, since another would start another Python. It has a game's name."""
    if pupil.page.locator("#project-name").text_content() != "snake":
        opened(pupil, folder, "snake", {"main.py": ""})
    pupil.write(code)


def plugins_in(page):
    return {name.split("/")[1] for name in files_in(page) if name.startswith("plugins/")}


def test_a_saved_game_plays_and_its_record_replays_on_the_desktop(pupil, device, tmp_path):
    files = {"cave.py": CAVE, "cave.tmx": MAP, "photo.jpg": photo(), "beep.wav": signed_sound()}
    personal = {"marks.csv": "rank,player,score\n", "scores.txt": "Inès 12"}
    project = opened(pupil, tmp_path, "Léa", files | personal)
    page = pupil.download("Save as a page", tmp_path)
    pupil.sees("which may be personal: marks.csv, scores.txt")
    pupil.press("OK")
    held = files_in(page)
    assert is_made_by(page, "Borne")
    assert {name for name in held if "project/" in name} == {f"project/Léa/{one}" for one in files}
    assert [name for name in held if AUTHOR in held[name] or "workshop" in name] == []
    assert plugins_in(page) == set()
    assert b"ANSWERS" not in page.read_bytes()

    visitor = Visitor(device(), page)
    assert visitor.page.title() == TITLE
    assert '"store": "borne games tetris-own"' in page.read_text("utf-8")
    visitor.sees("In the cave")
    visitor.keys("Space")
    until(lambda: any(one["loudest"] > 0.1 for one in visitor.page.evaluate("seen.sounds")))
    visitor.press("More", "Watch")
    record = visitor.download("Export", tmp_path)
    assert "Verified" in borne("--plugin", project, "replay", record, "--verify")
    assert set(visitor.requests) <= {"file:", "blob:", "data:"}
    assert visitor.errors == []


def test_a_saved_script_has_the_plugin_that_runs_it(pupil, tmp_path):
    rewritten(pupil, tmp_path, SCRIPT)
    assert plugins_in(pupil.download("Save as a page", tmp_path)) == {"pygame_zero"}


def test_a_file_that_the_game_writes_stays_out_of_its_page(pupil, tmp_path):
    code = PLAIN + "open(__file__.replace('main.py', 'log.txt'), 'w').close()\n"
    rewritten(pupil, tmp_path, code)
    held = files_in(pupil.download("Save as a page", tmp_path))
    assert [name for name in held if "project/" in name] == ["project/snake/main.py"]


def test_a_saved_extension_is_on(pupil, tmp_path):
    rewritten(pupil, tmp_path, starter("snake/starter/extension.py.in"))
    edition = json.loads(files_in(pupil.download("Save as a page", tmp_path))["edition.json"])
    assert edition["rules"]["mine"]["enabled"]


def test_a_saved_bot_comes_with_its_game(pupil, tmp_path):
    rewritten(pupil, tmp_path, starter("snake_bots/starter/bot.py.in"))
    page = pupil.download("Save as a page", tmp_path)
    assert plugins_in(page) == {"snake", "snake_bots", "snake_modes"}


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("def draw(:\n", "main.py, line 1 — "),
        ("print('hi')\n", "This code is not a game yet."),
        ("import socket\n" + PLAIN, "snake_: It imports socket"),
        (SCRIPT + "def update():\n    1 / 0\n", "main.py, line 4 — "),
    ],
)
def test_a_project_that_fails_gives_its_mistake_and_no_page(pupil, tmp_path, code, told):
    rewritten(pupil, tmp_path, code)
    pupil.press("Save as a page")
    pupil.sees(f"No page is saved, since the game has a mistake: {told}")
    pupil.press("OK")
