"""Fresh environments. These tests download the dependencies."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.driver import ROOT, borne, run

SOURCES = ["launcher", "plugins", "main.py", "pyproject.toml", "README.md"]
PLAY_ALL = """
from launcher import Session
from launcher.ui.app import App
from launcher.kit.drawing import Drawing
app = App(Session())
menu = app.routes.menu
for name in menu.games:
    menu.choose(name)
    print(Drawing(app.advance(0).picture).texts)
    menu.card.go()
    print(name, type(app.stack.top).__name__, bool(app.advance(0).picture.shapes))
    app.stack.back()
"""


def new_python(folder, *options):
    subprocess.run([sys.executable, "-m", "venv", *options, folder], check=True)
    return folder / ("Scripts" if os.name == "nt" else "bin") / "python"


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
    assert all(words in said for words in ("Jouer", "Chaque seconde compte", "Ramassez le plus"))
    command = python.with_name("borne")
    assert run(command, "new", "game", "more", cwd=tmp_path).returncode == 0
    assert len(list(tmp_path.rglob("test_game.py.in"))) == 1
    assert json.loads(run(command, "plugins", "--json", cwd=tmp_path).stdout)["failures"] == []


def test_main_sets_itself_up_once_and_survives_a_move(tmp_path, clone, bare_python):
    (tmp_path / "mots.txt").write_text("un deux")
    first = run(bare_python, clone / "main.py", "pendu", "words", "mots.txt", cwd=tmp_path)
    assert "Installing" in first.stderr and "Played: 2" in first.stdout
    moved = clone.rename(tmp_path / "ailleurs")
    second = run(bare_python, moved / "main.py", "play")
    assert second.returncode == 2 and "Installing" not in second.stderr


def test_main_adds_what_is_new_to_a_checkout_that_1_0_has_set_up(tmp_path, clone, bare_python):
    today = (clone / "pyproject.toml").read_text("utf-8")
    older = re.sub(r' +"(miniaudio|pillow|python-calamine)>=.*\n', "", today)
    (clone / "pyproject.toml").write_text(older, "utf-8")
    assert run(bare_python, clone / "main.py", "paths").returncode == 0
    (clone / "pyproject.toml").write_text(today, "utf-8")
    workbook = clone / "plugins" / "pendu" / "tests" / "samples" / "table.xlsx"
    done = run(bare_python, clone / "main.py", "pendu", "words", workbook)
    assert "Installing" in done.stderr
    assert "Played: 3" in done.stdout
    assert "Installing" not in run(bare_python, clone / "main.py", "paths").stderr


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
    import main

    wanted = ["pluggy>=1.0", "pluggy>=99", "pyglet>=1,<2", "absent>=1"]
    assert main.lacking(wanted) == wanted[1:]
