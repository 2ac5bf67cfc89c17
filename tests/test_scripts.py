"""A plugin may bring a new kind of game. The kind that is made up here is called a tally."""

import pytest

from launcher import Session
from launcher.cli import publish
from launcher.contract.errors import UserError
from launcher.host.start import start_in
from launcher.kit.hand_ins.copies import hand_ins_at
from launcher.loading.discovery import discover
from launcher.loading.guard import PluginFailed, guard
from launcher.loading.importing import GIVEN
from launcher.loading.resolve import Request
from tests.command_line import Window, printed

TALLIES = """
from pathlib import Path
from launcher import Game, Model, UserError, hookimpl

FILES = ["images/*", "!best.txt"]

def add(number):
    if number < 0:
        raise UserError("A tally only goes up.")
    return number

@hookimpl
def borne_templates():
    return {"tally": Path(__file__).with_name("tally.in")}

@hookimpl
def borne_games_in(path):
    file = path / "main.py" if path.is_dir() else path
    if not (file.is_file() and file.read_text().startswith("# tally")):
        return None
    code = compile(file.read_text(), str(file), "exec")

    class Tally(Model):
        ticks_per_second = 10

        def __init__(self, context):
            super().__init__(context)
            self.score = 0

        def tick(self):
            names = {"add": add}
            exec(code, names)
            self.score += names["step"]
            self.over = self.score >= 30

    def draw(tally, canvas):
        canvas.text(str(tally.score), 100, 100)

    name = file.parent.name if file.name == "main.py" else file.stem
    return [Game(name, name.title(), Tally, draw, folder=file.parent, files=FILES)]
"""
TALLY = "# tally\nstep = add(2)\n"


@pytest.fixture
def folder(tmp_path):
    """A plugin folder with the plugin that runs tallies."""
    folder = tmp_path / "plugins"
    folder.mkdir()
    (folder / "tallies.py").write_text(TALLIES)
    return folder


def test_a_plugin_that_only_runs_scripts_is_valid(folder):
    assert "tallies" in discover({folder: "folder"}).plugins


def test_a_script_in_a_plugin_folder_is_a_game(folder):
    (folder / "count.py").write_text(TALLY)
    assert "count" in discover({folder: "folder"}).games


def test_a_script_s_module_is_not_reported(folder):
    (folder / "count.py").write_text(TALLY + "import steps\n")
    (folder / "steps.py").write_text("1 / 0\n")
    assert "steps" not in [plugin.name for plugin in discover({folder: "folder"}).found]


def test_a_folder_of_scripts_in_their_own_folders_is_loaded(folder):
    write_files(folder, {"all/count/main.py": TALLY})
    catalog = discover({folder: "folder"})
    assert "count" in catalog.games
    assert "all" not in [failure.plugin for failure in catalog.failures]


def test_what_nobody_answers_for_is_not_run(folder, tmp_path):
    program = tmp_path / "other.py"
    program.write_text("1 / 0\n")
    with pytest.raises(UserError, match="It registers nothing"):
        discover({folder: "folder", program: GIVEN}).plugin_at(program)


@pytest.mark.parametrize("source", ["folder", "hand-in", GIVEN])
def test_a_script_with_a_bundled_name_gets_its_own(folder, tmp_path, source):
    script = tmp_path / "work" / "snake.py"
    script.parent.mkdir()
    script.write_text(TALLY)
    catalog = discover({folder: "folder", script if source == GIVEN else script.parent: source})
    assert [game.name for game in catalog.games_at(script)] == ["snake-own"]
    assert catalog.plugins["snake"].source == "bundled"


def failure_of(folder, code):
    """Play a tally for one tick, and give its failure."""
    (folder / "count.py").write_text("# tally\n" + code)
    catalog = discover({folder: "folder"})
    if "count" not in catalog.games:
        return catalog.failures[-1]
    round = start_in(catalog, Request("count"))
    with pytest.raises(PluginFailed) as error, guard(catalog.plugins_of(round.spec), seconds=0.2):
        round.tick()
    return error.value.failure


@pytest.mark.parametrize("line", ["1 / 0", "add(-1)", "add('a')", "step = (", "while True: pass"])
def test_a_mistake_is_blamed_on_the_script_s_line(folder, line):
    failure = failure_of(folder, line + "\n")
    assert (failure.plugin, failure.file, failure.line) == ("count", str(folder / "count.py"), 2)


def test_a_stack_holds_only_the_script_s_calls(folder):
    stack = failure_of(folder, "add(-1)\n").stack
    assert [call.file for call in stack] == [str(folder / "count.py")]


def test_a_fault_outside_the_script_s_calls_is_its_runner_s(folder):
    assert failure_of(folder, "no_step = 1\n").plugin == "tallies"


def test_a_script_that_fails_is_not_called_a_plugin(folder):
    (folder / "count.py").write_text("# tally\n1 / 0\n")
    user = Window("--plugins-dir", folder, "play", "count")
    user.wait(5)
    assert "The program “count” has stopped" in user.text


def test_watch_starts_a_script_again_once_it_is_mended(folder, tmp_path):
    script = write_files(tmp_path, {"count.py": "# tally\nstep = (\n"}) / "count.py"
    user = Window("--plugins-dir", folder, "play", script, "--watch")
    assert "line 2" in user.text
    script.write_text(TALLY + "step = 1\n")
    user.wait(0.6)
    assert user.round.game.name == "count"


def test_a_script_is_switched_off_apart_from_its_bundled_namesake(folder):
    (folder / "snake.py").write_text(TALLY)
    printed("--plugins-dir", folder, "disable", "snake-own")
    session = Session([folder])
    assert not session.preferences.enabled(session.catalog.game("snake-own"))
    assert session.preferences.enabled(session.catalog.game("snake"))


def test_new_writes_the_kind_that_a_plugin_adds(folder, tmp_path):
    (folder / "tally.in").write_text(TALLY + "# $title\n")
    printed("--plugins-dir", folder, "new", "tally", "sheep", "--dir", tmp_path)
    assert (tmp_path / "sheep.py").read_text() == TALLY + "# Sheep\n"


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.fixture
def pupils(tmp_path):
    """A class: two loose scripts that share pictures, and a folder with a module and a draft."""
    files = {
        "Ada.py": TALLY + "import time\ndef update(): return time.time(), 'best.txt'\n",
        "snake.py": TALLY + "def never():\n    import pygame\n",
        "Images/a.txt": "picture",
        "best.txt": "Ada 99",
        "Tom/main.py": TALLY + "def never():\n    import steps\n",
        "Tom/steps.py": TALLY,
        "Tom/draft.py": "1 / 0\n",
        "Tom/images/deep/b.txt": "picture",
    }
    return write_files(tmp_path / "class", files)


def test_each_script_of_a_class_is_copied_with_its_files(folder, pupils):
    with hand_ins_at(pupils, discover({folder: "folder"})) as hand_ins:
        unused = {hand_in.label: [path.name for path in hand_in.unused] for hand_in in hand_ins}
        has_picture = (hand_ins[0].root / "Images/a.txt").exists()
    assert unused == {"Ada": [], "snake": [], "Tom": ["draft.py"]}
    assert has_picture


def test_check_only_plays_a_script(folder, pupils):
    said = printed("--plugins-dir", folder, "check", "--trusted", pupils / "Ada.py")
    assert said.endswith("Ada  passes\n")


def test_check_names_the_line_of_a_program_that_replays_otherwise(tmp_path):
    program = tmp_path / "order.py"
    program.write_text(
        "import pgzrun\nletters = dict.fromkeys('blacksmith').keys() - {'a'}\n"
        "def draw():\n    screen.draw.text(''.join(letters), (0, 0))\n"
    )
    said = printed("check", "--trusted", program, status=1)
    assert "order.py, line 4" in said
    assert "Take chance from random" in said


@pytest.fixture
def packed(monkeypatch):
    """The contents of each page that `publish` writes."""
    pages = []
    monkeypatch.setattr(publish, "html_of", lambda _title, page, _: pages.append(page) or b"")
    return pages


def test_a_class_of_scripts_is_published(folder, pupils, packed, tmp_path):
    printed("--plugins-dir", folder, "publish", "--trusted", pupils, "-o", tmp_path / "a.html")
    contents = packed[0].contents
    assert contents.games == ["Ada-ada", "Tom-tom", "snake-snake"]
    assert "hand-ins/tom/1/Tom/images/deep/b.txt" in contents.files
    assert not any(name.endswith("best.txt") for name in contents.files)


@pytest.mark.parametrize(("path", "game"), [("snake.py", "snake-own"), ("Tom/main.py", "Tom")])
def test_a_page_names_a_script_as_play_does(folder, pupils, packed, tmp_path, path, game):
    output = tmp_path / "a.html"
    printed("--plugins-dir", folder, "publish", "--trusted", pupils / path, "-o", output)
    assert packed[0].contents.games == [game]
