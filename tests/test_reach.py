"""After "passes", `check` says what random play never reached."""

import shutil
import sys
from io import BytesIO

import pytest
from PIL import Image

from launcher import Session
from launcher.kit.check.conformance import check_part, parts_named
from launcher.kit.check.line_counter import SLOWS_CODE
from launcher.kit.check.reach import Reach
from tests.driver import CATCH, ROOT, borne
from tests.own_font import write_font
from tests.test_check import BROKEN, in_tick

CAVE = """\
from launcher import Game, Model, TileMap, hookimpl

def legend():
    return {"#": "wall.png"}

LEGEND = legend()

class Cave(Model):
    def __init__(self, context):
        super().__init__(context)
        self.level = 1
        self.load()

    def load(self):
        self.tiles = TileMap(f"level{self.level}.txt", legend=LEGEND)

    def press(self, action):
        self.score += 1
        if self.score == 10**6:
            self.level += 1
            self.load()
        if self.level == 3:
            self.end(won=True)

def draw_boss(canvas):
    canvas.image("boss.png", 0, 0)

def draw(game, canvas):
    canvas.image("wall.png", 0, 0)
    if game.level == 2: draw_boss(canvas)

@hookimpl
def borne_games():
    return [Game("cave", "Cave", Cave, draw, controls={"go": ["Space"]})]
"""
UNTRIED = [
    "No round came to its end.",
    "No round went further than level = 1.",
    "Never drawn or loaded: boss.png, level2.txt",
    "Code that never ran:",
    "  cave.py, line 20: self.level += 1",
    "  cave.py, line 23: self.end(won=True)",
    "  cave.py, line 25: def draw_boss",
]


def picture():
    file = BytesIO()
    Image.new("RGB", (8, 8)).save(file, "PNG")
    return file.getvalue()


FILES = {"wall.png": picture(), "boss.png": picture(), "level1.txt": b"##", "level2.txt": b"#"}


@pytest.fixture
def cave(plugin):
    def write(*changes):
        folder = plugin("cave.py", CAVE, *changes).parent
        for name, data in FILES.items():
            (folder / name).write_bytes(data)
        return folder

    return write


def checked(name):
    """Check without the workers. Give the findings, and what was not reached."""
    catalog = Session().catalog
    parts = parts_named(catalog, name)
    reach = Reach(catalog, catalog.plugin_of(parts[0]))
    findings = [found for part in parts for found in check_part(catalog, part, [], reach=reach)]
    return findings, reach.untried(parts, is_whole=True)


def test_what_was_not_reached_comes_after_passes(cave):
    cave()
    verdict, _heading, *lines = borne("check", "cave").splitlines()
    assert verdict == "cave passes."
    assert lines == [f"  {line}" for line in UNTRIED]


@pytest.mark.parametrize("data", [None, picture()[:40]], ids=["missing", "damaged"])
def test_a_picture_that_cannot_be_drawn_fails_though_it_is_never_reached(cave, data):
    boss = cave() / "boss.png"
    boss.write_bytes(data) if data else boss.unlink()
    (finding,), _untried = checked("cave")
    assert "boss.png" in finding.failure.reason
    assert finding.failure.line == 26


def test_of_two_fonts_the_one_that_was_never_used_is_named(cave):
    text = '    canvas.text("A", 0, 0, font="big.ttf" if game.over else "small.ttf")\n'
    folder = cave(("    if game.level == 2", text + "    if game.level == 2"))
    write_font(folder / "small.ttf")
    assert "big.ttf" in checked("cave")[0][0].failure.reason
    write_font(folder / "big.ttf")
    assert "Never drawn or loaded: big.ttf, boss.png, level2.txt" in checked("cave")[1]


def test_a_name_in_a_list_that_is_no_file_is_told_but_is_no_failure(cave):
    cave(("LEGEND = ", 'SPARE = ["bos.png", "hero" + ".png"]\nLEGEND = '))
    findings, untried = checked("cave")
    assert findings == []
    assert "Named in the code, but not found: bos.png" in untried


def test_a_game_that_only_ends_in_a_loss_is_told_that_it_was_never_won(cave):
    cave(("self.score += 1", "self.end()"))
    assert "No round was won." in checked("cave")[1]


def test_a_sound_that_was_never_played_is_named(cave):
    folder = cave(("controls=", 'sounds={"roar": "space.ogg"}, controls='))
    shutil.copy(ROOT / "examples/media/space.ogg", folder)
    assert "Sounds never played: roar" in checked("cave")[1]


def test_the_lines_of_a_bot_are_counted(plugin):
    bot = """
from launcher import Bot

def decide(round, seat):
    if round.score < 0:
        return ["left"]
    return []

@hookimpl
def borne_bots():
    return [Bot("idle", "Idle", "catch", decide)]
"""
    plugin("catch.py", CATCH + bot)
    findings, untried = checked("catch")
    assert findings == []
    assert 'return ["left"]' in "\n".join(untried)


@pytest.mark.parametrize(
    "source",
    [BROKEN["stuck"][0], in_tick("while True:\n            try: len([])\n            except: 0")],
    ids=["plain", "swallowed"],
)
def test_a_loop_is_still_stopped_while_lines_are_counted(plugin, monkeypatch, source):
    monkeypatch.setattr("launcher.rounds.time_limits.FRAME_SECONDS", 0.25)
    plugin("catch.py", source)
    trace = sys.gettrace()
    (finding,), _untried = checked("catch")
    assert finding.failure.hangs
    assert sys.gettrace() is trace


@pytest.mark.skipif(not SLOWS_CODE, reason="this Python counts lines at no cost")
def test_a_game_that_is_only_slow_while_its_lines_are_counted_passes(plugin):
    line = "if 'counting' in repr(sys.gettrace()): time.sleep(0.07)"
    plugin("catch.py", "import sys, time\n" + in_tick(line))
    findings, untried = checked("catch")
    assert findings == []
    assert "too slow" in untried[-1]
