"""Paths are shown as other programs see them, also by the Microsoft Store's Python."""

import json
import os
import sys

import pytest

from tests.driver import ROOT, run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses XDG folders and a link")

# The link stands for the Store's redirection, which `realpath` sees only if the folder exists.
AS_IN_THE_STORE = """
import os
from launcher.cli.main import main

resolve = os.path.realpath


def realpath(path, **options):
    top, name, _rest = str(path).partition("/borne")
    return resolve(path, **options) if os.path.exists(top + name) else os.path.abspath(path)


os.path.realpath = realpath
main()
"""


@pytest.fixture
def first_run(tmp_path):
    (tmp_path / "private").mkdir()
    (tmp_path / "AppData").symlink_to(tmp_path / "private")
    env = {name: value for name, value in os.environ.items() if name != "BORNE_HOME"}
    for kind in ("CONFIG", "DATA", "CACHE"):
        env[f"XDG_{kind}_HOME"] = str(tmp_path / "AppData")
    return lambda *words: run(sys.executable, "-c", AS_IN_THE_STORE, *words, env=env, cwd=ROOT)


def test_paths_prints_real_ones(first_run, tmp_path):
    places = json.loads(first_run("paths", "--json").stdout)
    private = str(tmp_path / "private")
    assert [path for path in places.values() if not path.startswith(private)] == []


@pytest.mark.parametrize("command", ["enable lives", "new game coins"])
def test_the_very_first_command_prints_real_paths(first_run, tmp_path, command):
    said = first_run(*command.split()).stdout
    assert str(tmp_path / "private") in said
    assert "AppData" not in said
