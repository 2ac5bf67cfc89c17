"""Fresh environments. These tests download the dependencies."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

import main
from launcher.cli.main import VERSION
from launcher.storage import folders
from tests.driver import ROOT, borne, run

SOURCES = ["launcher", "plugins", "docs", "main.py", "pyproject.toml", "README.md"]
PLAY_ALL = """
from launcher import Session
from launcher.ui.app import WINDOW_VIEWPORT, App
from launcher.kit.drawing import Drawing
app = App(Session())
menu = app.router.menu
for name in menu.games:
    menu.choose(name)
    print(Drawing(app.advance(0, WINDOW_VIEWPORT).picture).texts)
    menu.card.go()
    screen = type(app.stack.top).__name__
    print(name, screen, bool(app.advance(0, WINDOW_VIEWPORT).picture.shapes))
    app.stack.back()
"""


def new_python(folder, *options):
    subprocess.run([sys.executable, "-m", "venv", *options, folder], check=True)
    return folder / ("Scripts" if os.name == "nt" else "bin") / "python"


@pytest.fixture(autouse=True)
def _pip_compiles_nothing(monkeypatch):
    """That would be most of an installation's time."""
    monkeypatch.setenv("PIP_COMPILE", "0")


@pytest.fixture
def clone(tmp_path):
    clone = tmp_path / "mes jeux d'été"
    clone.mkdir()
    for name in SOURCES:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, clone / name)
    return clone


@pytest.fixture
def bare_python(tmp_path):
    return new_python(tmp_path / "bare", "--without-pip")


def test_the_wheel_and_a_packaged_plugin_work_in_a_fresh_environment(tmp_path, clone, in_french):
    borne("new", "game", "coins", "--package", "--dir", tmp_path / "mine")
    python = new_python(tmp_path / "fresh")
    done = run(python, "-m", "pip", "install", clone, tmp_path / "mine" / "coins")
    assert done.returncode == 0, done.stderr
    shutil.rmtree(clone)
    shutil.rmtree(tmp_path / "mine")
    said = run(python, "-X", "utf8", "-c", PLAY_ALL, cwd=tmp_path).stdout
    assert all(f"{game} Play True" in said for game in ("pendu", "snake", "tetris", "coins"))
    assert all(words in said for words in ("Jouer", "Une pomme après", "Ramassez le plus"))
    command = python.with_name("borne")
    assert run(command, "--version").stdout == f"Borne {VERSION}\n"
    assert len(list(tmp_path.rglob(f"borne-{VERSION}.dist-info"))) == 1
    assert run(command, "new", "game", "more", cwd=tmp_path).returncode == 0
    assert len(list(tmp_path.rglob("test_game.py.in"))) == 1
    assert json.loads(run(command, "plugins", "--json", cwd=tmp_path).stdout)["failures"] == []


def test_main_sets_itself_up_once_and_survives_a_move(tmp_path, clone, bare_python):
    (tmp_path / "mots.txt").write_text("un\ndeux")
    first = run(bare_python, clone / "main.py", "pendu", "words", "mots.txt", cwd=tmp_path)
    assert "Installing" in first.stderr and "Played: 2" in first.stdout
    moved = clone.rename(tmp_path / "ailleurs")
    second = run(bare_python, moved / "main.py", "play")
    assert second.returncode == 2 and "Installing" not in second.stderr


def test_main_adds_and_upgrades_libraries_in_a_checkout_that_was_set_up_before(clone, bare_python):
    today = (clone / "pyproject.toml").read_text("utf-8")
    older = re.sub(r' +"(miniaudio|pillow|python-calamine)>=.*\n', "", today)
    older = re.sub(r"beautifulsoup4>=[\d.]+", "beautifulsoup4>=4.13,<4.13.5", older)
    (clone / "pyproject.toml").write_text(older, "utf-8")
    assert run(bare_python, clone / "main.py", "paths").returncode == 0
    (clone / "pyproject.toml").write_text(today, "utf-8")
    workbook = clone / "plugins" / "pendu" / "tests" / "samples" / "table.xlsx"
    done = run(bare_python, clone / "main.py", "pendu", "words", workbook)
    assert "Installing" in done.stderr
    assert "Played: 3" in done.stdout
    folders.launcher_settings().write_text("")  # the older bs4 misreads an empty file
    assert run(bare_python, clone / "main.py", "paths").stderr == ""


def install_coins(tmp_path, clone, bare_python):
    """Set up the clone, and pip-install a plugin that needs a library. Its source is then gone."""
    borne("new", "game", "coins", "--package", "--dir", tmp_path / "mine")
    project = tmp_path / "mine" / "coins" / "pyproject.toml"
    text = project.read_text("utf-8")
    project.write_text(
        text.replace("[project]", '[project]\ndependencies = ["iniconfig"]'), "utf-8"
    )
    assert run(bare_python, clone / "main.py", "paths").returncode == 0
    python = clone / ".venv" / bare_python.parent.name / "python"
    assert run(python, "-m", "pip", "install", project.parent).returncode == 0
    shutil.rmtree(tmp_path / "mine")
    return python


@pytest.mark.skipif(os.name == "nt", reason="the layout of a venv")
def test_plugins_from_pip_outlive_the_python_of_the_venv(tmp_path, clone, bare_python):
    python = install_coins(tmp_path, clone, bare_python)
    python.unlink()
    python.symlink_to(tmp_path / "a Python that was removed")
    rebuilt = run(bare_python, clone / "main.py", "plugins")
    assert "coins" in rebuilt.stdout
    assert run(python, "-c", "import iniconfig").returncode == 0
    assert [path.name for path in clone.glob(".venv*")] == [".venv"]

    (library,) = (clone / ".venv" / "lib").iterdir()
    library.rename(library.with_name("python3.0"))  # as after an upgrade of the system's Python
    assert "Start Borne again" in run(bare_python, clone / "main.py", "plugins").stderr
    assert "coins" in run(bare_python, clone / "main.py", "plugins").stdout


def test_a_compiled_plugin_that_cannot_be_kept_is_named(tmp_path, capsys):
    details = tmp_path / "old" / "fast-1.0.dist-info"
    details.mkdir(parents=True)
    (details / "METADATA").write_text("Name: fast\nVersion: 1.0\n")
    (details / "WHEEL").write_text("Tag: cp311-cp311-win_amd64\n")
    (details / "entry_points.txt").write_text("[borne]\nfast = fast\n")
    main.copy_plugins(str(tmp_path / "old"), str(tmp_path / "new"))
    assert "fast was built for another Python. Install it again" in capsys.readouterr().err


def test_main_asks_for_a_64_bit_python_on_windows(clone, bare_python):
    code = (
        "import sys, main, tomllib, importlib.metadata\n"
        "sys.platform, sys.maxsize = 'win32', 2**31 - 1\n"
        "main.main()"
    )
    done = run(bare_python, "-c", code, cwd=clone)
    assert "Install a 64-bit Python" in done.stderr
    assert not (clone / ".venv").exists()


def test_main_can_be_told_not_to_set_up(clone, bare_python):
    done = run(bare_python, clone / "main.py", env=os.environ | {"BORNE_NO_SETUP": "1"})
    assert done.returncode == 1 and "pip install" in done.stderr and not (clone / ".venv").exists()


def test_main_never_deletes_a_venv_that_it_did_not_make(clone, bare_python):
    (clone / ".venv").mkdir()
    (clone / ".venv" / "mine.txt").touch()
    done = run(bare_python, clone / "main.py")
    assert done.returncode == 1 and "-m venv" in done.stderr and "Traceback" not in done.stderr
    assert (clone / ".venv" / "mine.txt").exists()


def test_a_library_that_is_too_old_or_too_new_does_not_count():
    wanted = ["pluggy>=1.0", "pluggy>=99", "pyglet>=1,<2", "absent>=1"]
    assert main.lacking(wanted) == wanted[1:]
