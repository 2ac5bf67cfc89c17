"""A plugin may bring a new kind of game. The kind that is made up here is called a tally."""

import pytest

from launcher.contract.errors import UserError
from launcher.loading.discovery import discover
from launcher.loading.importing import GIVEN

TALLIES = """
from launcher import Game, Model, UserError, hookimpl

def add(number):
    if number < 0:
        raise UserError("A tally only goes up.")
    return number

@hookimpl
def borne_games_in(path):
    file = path / "main.py" if path.is_dir() else path
    if not (file.is_file() and file.read_text().startswith("# tally")):
        return None
    code = compile(file.read_text(), str(file), "exec")

    class Tally(Model):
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

    return [Game(path.stem, path.stem.title(), Tally, draw, folder=file.parent)]
"""
TALLY = "# tally\nstep = add(2)\n"


@pytest.fixture
def folder(tmp_path):
    """A plugin folder with the plugin that runs tallies."""
    folder = tmp_path / "plugins"
    folder.mkdir()
    (folder / "tallies.py").write_text(TALLIES)
    return folder


def test_a_plugin_with_only_that_hook_is_valid(folder):
    assert "tallies" in discover({folder: "folder"}).plugins


def test_a_script_in_a_plugin_folder_is_a_game(folder):
    (folder / "count.py").write_text(TALLY)
    assert "count" in discover({folder: "folder"}).games


def test_a_script_s_module_is_not_reported(folder):
    (folder / "count.py").write_text(TALLY + "import steps\n")
    (folder / "steps.py").write_text("1 / 0\n")
    assert discover({folder: "folder"}).failures == []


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
