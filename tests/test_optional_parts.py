"""The launcher works with the rooms, the workshop and Pygame Zero deleted."""

import shutil
import sys

import pytest

from tests.driver import ROOT, run

PLAY = """
from tests.driver import Driver
from launcher.cli.window import new_app
user = Driver()
user.app = new_app(user.session)
user.settle()
user.choose("snake")
assert "Invite" not in user.text
user.keys("Enter", "Up")
user.wait(1)
print(sys.modules["launcher"].__file__, user.round.ticks > 0)
"""


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("copy")
    ignore = shutil.ignore_patterns("room", "workshop", "pygame_zero", "tests", "samples")
    for name in ("launcher", "plugins", "examples", "tests"):
        shutil.copytree(ROOT / name, folder / name, ignore=ignore)
    return folder


def borne(folder, *words):
    main = "from launcher.cli.main import main; main()"
    return run(sys.executable, "-c", main, *words, cwd=folder, timeout=120)


def test_the_menu_opens_and_a_game_is_played(copy):
    done = run(sys.executable, "-c", "import sys" + PLAY, cwd=copy, timeout=120)
    assert done.stdout == f"{copy / 'launcher' / '__init__.py'} True\n", done.stderr


def test_the_help_which_imports_every_command_is_shown(copy):
    assert "publish" in borne(copy, "--help").stdout


@pytest.mark.parametrize("command", ["new snake-bot mine", "publish snake --no-trial -o a.html"])
def test_files_are_still_written(copy, command):
    assert "Written" in borne(copy, *command.split()).stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["room", "snake", "--no-window", "--listen", "127.0.0.1"], "has no rooms."),
        (["workshop"], "has no workshop."),
    ],
)
def test_the_command_of_a_missing_part_says_so(copy, words, message):
    done = borne(copy, *words)
    assert (done.returncode, done.stderr) == (1, f"This copy of Borne {message}\n")
