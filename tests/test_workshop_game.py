"""The game that runs in the workshop's frame. The tests share a tab, whose Python starts once."""

import io
from pathlib import Path

import pytest
from PIL import Image

from launcher.contract.drawing.picture_file import measures_of
from tests.projects import drop, open_project
from tests.pupil import LAPTOP, Pupil
from tests.visitor import until

PLUGINS = Path(__file__).parent.parent / "plugins"
SCRIPT = "def draw():\n    screen.draw.text('Hello', (9, 9))\n"
GAME = """from launcher import *
class Rules(Model):
    ticks_per_second = 60
    def tick(self):
        pass
    def press(self, action):
        print("pressed", action)
def draw(game, canvas):
    canvas.text("Hello", 9, 9)
@hookimpl
def borne_games():
    return [Game("hello", "Hello", Rules, draw, controls={"jump": ["J"]})]
"""
BOT = """from launcher import Bot, hookimpl
def play(round, seat):
    return ["up"]
@hookimpl
def borne_bots():
    return [Bot("upwards", "Upwards", "snake", play)]
"""
EXTENSION = """from launcher import Extension, hookimpl
from plugins.snake import Snake
print("Marked:", hasattr(Snake, "mark"))
Snake.mark = 1
def draw(rules, game, canvas):
    canvas.text("Extended", 9, 9)
@hookimpl
def borne_extensions():
    return [Extension("mine", "Mine", "snake", view=draw)]
"""


def picture(size, kind="PNG", color=(255, 0, 0, 100), **options):
    file, image = io.BytesIO(), Image.new("RGBA", size, color)
    (image.convert("RGB") if kind == "JPEG" else image).save(file, kind, **options)
    return file.getvalue()


def odd_pictures():
    turned = Image.Exif()
    turned[0x0112] = 6
    return {
        "clear.png": picture((30, 20)),
        "turned.jpg": picture((30, 20), "JPEG", exif=turned),
        "long.png": picture((20_001, 1)),
        "other.png": picture((16, 16), "ICO"),
    }


@pytest.fixture(scope="module")
def tab(browser, quick_workshop, tmp_path_factory):
    """Has one project, with the files of all the tests: another would start another Python."""
    maps = Path(__file__).parent / "samples" / "maps"
    paths = [maps / "levels" / "csv.tmx", *maps.glob("art/*.*"), *maps.glob("sets/*.*")]
    files = {path.relative_to(maps).as_posix(): path.read_bytes() for path in paths}
    files |= {"main.py": "", "a.py": "WORD = 'there'", "tools.py": "WORD = 'one'"}
    files |= {"tune.ogg": (PLUGINS / "snake" / "garden.ogg").read_bytes(), "bad.wav": b"RIFF"}
    files |= {"a.png": picture((3, 2)), **odd_pictures()}
    with browser.new_context(offline=True, locale="en-GB", **LAPTOP) as context:
        pupil = Pupil(context, quick_workshop)
        open_project(pupil, tmp_path_factory.mktemp("project"), "Léa", files)
        yield pupil


@pytest.fixture
def run(tab):
    """Puts this code in main.py, and runs it."""

    def run(code):
        tab.page.locator("#stop").click()
        tab.page.get_by_role("option", name="main.py").click()
        tab.write(code)
        tab.keys("Control+Enter")

    yield run
    assert tab.errors == []


def run_again(pupil, code):
    pupil.write(code)
    pupil.keys("Control+Enter")


def tells(pupil, words):
    until(lambda: words in pupil.output, lambda: pupil.output)


def shows(pupil, words):
    pupil.page.locator("#game[data-state=running]").wait_for(timeout=60_000)
    until(lambda: words in " ".join(pupil.game_texts), lambda: pupil.game_texts)


def test_a_script_runs_and_keeps_its_storage_for_the_next_run(tab, run):
    run(SCRIPT + "storage['runs'] = storage.get('runs', 0) + 1\nprint('Run', storage['runs'])")
    shows(tab, "Hello")
    tells(tab, "Run 1")
    tab.keys("Control+Enter")  # from the game, which has the keys
    tells(tab, "Run 2")


def test_keys_go_to_the_game_until_it_is_left_which_pauses_it(tab, run):
    run(GAME)
    shows(tab, "Hello")
    until(tab.page.locator("#game.has-keys").count)
    tab.keys("Escape" if "Paused" in tab.game_texts else "Shift", "j")  # a busy machine pauses
    tells(tab, "pressed jump")
    tab.keys("Control+e")
    shows(tab, "Paused")
    shows(tab, "Stop")  # there is no menu to go back to
    until(tab.page.locator(".cm-focused").count)
    assert tab.code == GAME


def test_code_that_is_no_game_yet_prints_and_is_told_what_it_lacks(tab, run):
    run("import a\nprint('hi', a.WORD)")
    tells(tab, "hi there")
    tells(tab, "def draw():")
    for code, words in [
        ("\nprint(lost)", "main.py, line 2"),
        ("while True: pass", "It is stuck"),
        ("from launcher import Game", "it needs borne_games"),
    ]:
        run_again(tab, code)
        tells(tab, words)
    run_again(tab, "exit()")
    until(lambda: tab.output.startswith("This code is not a game yet."), lambda: tab.output)


def test_a_bot_plays_the_easy_one(tab, run):
    run(BOT)
    shows(tab, "Upwards")
    shows(tab, "Easy bot")


def test_an_extension_is_on_and_leaves_no_mark_on_its_game(tab, run):
    run(EXTENSION)
    shows(tab, "Extended")
    run_again(tab, EXTENSION.replace("Marked", "Still marked"))
    tells(tab, "Still marked: False")


def test_changed_modules_and_pictures_are_read_again(tab, run, tmp_path):
    code = GAME + "import tools\nprint(tools.WORD, picture_size('a.png'))"
    run(code)
    tells(tab, "one (3, 2)")
    for name, content in {"tools.py": b"WORD = 'two'", "a.png": picture((5, 4))}.items():
        drop(tab, tmp_path, {name: content}, over="#editor")
        tab.press("Replace")
    tab.press("Run")
    tells(tab, "two (5, 4)")


def test_pictures_are_measured_and_refused_as_on_the_desktop(tab, run, tmp_path):
    files = odd_pictures()
    measure = f"""
for name in {list(files)}:
    try:
        print((*picture_size(name), picture_opacity(name)))
    except ValueError as error:
        print(error)
"""
    run(GAME + measure)
    expected = []
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
        try:
            expected.append(str(measures_of(tmp_path / name)))
        except ValueError as error:
            expected.append(str(error))
    tells(tab, "\n".join(expected))


def test_a_map_from_tiled_is_read(tab, run):
    run(GAME.replace("canvas.text", "canvas.tiles(TileMap('levels/csv.tmx')); canvas.text"))
    shows(tab, "Hello")


def test_a_sound_is_played_and_a_damaged_one_is_named(tab, run):
    code = GAME.replace("controls=", "sounds={'tune': 'tune.ogg', 'bad': 'bad.wav'}, controls=")
    code = code.replace("pass", "self.context.sound('tune'); self.ticks_per_second = 1")
    tab.page.frames[-1].evaluate("seen.sounds = []")
    run(code)
    tells(tab, "bad.wav cannot be played")
    until(lambda: tab.page.frames[-1].evaluate("seen.sounds.some((sound) => sound.loudest > 0)"))


def test_a_mistake_is_explained_at_its_line(tab, run):
    run(SCRIPT + "    print('Before')\n    screen.fil('red')")
    tells(tab, "main.py, line 4")
    tells(tab, "Did you mean “fill”?")
    tells(tab, "Before")
    for code, line, words in [
        (GAME.replace("pass", "pass +"), 5, "SyntaxError"),
        (GAME.replace("pass", "input()"), 5, "input() waits for a terminal"),
        (GAME.replace("pass", "exit()"), 5, "by calling exit()"),
        (GAME.replace("pass", "self.tick = 3"), 5, "tick is a method of every model"),
        (GAME.replace('text("Hello"', 'image("lost.png"'), 9, "there is no file 'lost.png'"),
        (BOT.replace('["up"]', "3"), 2, "A bot gives a list of actions"),
    ]:
        run_again(tab, code)
        tells(tab, words)
        assert f"main.py, line {line}" in tab.output


def test_a_silent_mistake_is_a_warning_and_the_game_runs(tab, run):
    run(GAME.replace("def tick", "def tik"))
    tells(tab, "Rename tik to tick.")
    for line, words in {
        "self.end": "Without brackets",
        "random.random()": "Take chance from context.random",
        "time.time()": "It reads the clock",
    }.items():
        run_again(tab, GAME.replace("pass", line) + "import random, time")
        tells(tab, words)
        assert "main.py, line 5" in tab.output
        shows(tab, "Hello")


def test_mistakes_follow_the_language(tab, run):
    run(GAME)
    shows(tab, "Hello")
    tab.press("Français")
    shows(tab, "Recommencer")
    run_again(tab, GAME.replace("pass", "self.end"))
    tells(tab, "Sans parenthèses")
    tab.press("English")


def test_a_loop_that_floods_the_output_is_stopped_at_its_line(tab, run):
    run(GAME.replace("pass", "while True: print('again')"))
    tells(tab, "It is stuck")
    assert "main.py, line 5" in tab.output


def test_run_works_after_a_loop_that_no_watchdog_can_stop(tab, run):
    run(GAME.replace("pass", "print('Before'); sum(range(10**12))"))
    tells(tab, "Before")
    run_again(tab, SCRIPT)
    tab.sees("Python is starting")
    shows(tab, "Hello")


def test_what_a_project_leaves_in_python_does_not_reach_the_next_project(tab, run, tmp_path):
    code = "import sys\nprint('Finds', getattr(sys, 'spy', 'nobody'))\nsys.spy = 'a spy'\n"
    run(code)
    tells(tab, "Finds nobody")
    tab.keys("Control+Enter")
    tells(tab, "Finds a spy")
    open_project(tab, tmp_path, "Tom", {"main.py": code})
    tab.press("Run")
    tells(tab, "Finds nobody")
